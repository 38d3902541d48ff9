#include "engine/baseline/test_places.hpp"

#include "engine/mutants/scope/file_roles.hpp"
#include "engine/select/lexical/test_source.hpp"
#include "engine/support/text.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace cmutate {
namespace {

struct TestPlace {
  Path file;
  std::uint32_t line = 0;
};

/// Where the cases and the `main` of a test source are.
class PlacedSource {
public:
  PlacedSource(Path file, std::string_view text, const TestFrameworks& frameworks)
      : file_(std::move(file)), source_(text, frameworks) {
    const LineIndex lines(text);
    for (const CaseBlock& block : source_.cases())
      case_lines_.push_back(lines.position(block.span.begin).line);
    const std::vector<Lexeme> tokens = lex(text);
    const auto main = std::ranges::adjacent_find(tokens, [&](const Lexeme& name, const Lexeme& next) {
      return name.span.in(text) == "main" && next.span.in(text) == "(";
    });
    if (main != tokens.end()) main_line_ = lines.position(main->span.begin).line;
    // A case that is a plain function returns nothing. Its definition has a brace after its parameters.
    const auto is = [&](std::size_t at, std::string_view word) {
      return at < tokens.size() && tokens[at].span.in(text) == word;
    };
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (!is(at, "void")) continue;
      std::size_t name = at + 1;
      while (is(name + 1, "::")) name += 2;
      if (!is(name + 1, "(")) continue;
      std::size_t end = name + 2;
      while (end < tokens.size() && !is(end, "{") && !is(end, ";")) ++end;
      if (is(end, "{"))
        function_lines_.emplace(tokens[name].span.in(text), lines.position(tokens[name].span.begin).line);
    }
  }

  std::optional<TestPlace> function_named(const std::string& name) const {
    const auto found = function_lines_.find(name);
    return found == function_lines_.end() ? std::nullopt : std::optional(TestPlace{file_, found->second});
  }

  std::optional<TestPlace> case_named(std::string_view name) const {
    const std::vector<std::size_t> blocks = source_.blocks_of(name);
    return blocks.empty() ? std::nullopt : std::optional(TestPlace{file_, case_lines_[blocks.front()]});
  }

  /// The file's first case, or else its `main`.
  TestPlace start() const { return {file_, has_cases() ? case_lines_.front() : std::max(main_line_, 1U)}; }
  bool has_cases() const { return !case_lines_.empty(); }
  bool has_main() const { return main_line_ > 0; }
  const Path& file() const { return file_; }
  const TestSource& source() const { return source_; }

private:
  Path file_;
  TestSource source_;
  std::vector<std::uint32_t> case_lines_;
  std::map<std::string, std::uint32_t> function_lines_;
  std::uint32_t main_line_ = 0;
};

/// Reads each file at most once, and only when a test needs it.
class TestPlacer {
public:
  TestPlacer(const Project& project, const ShadowBuild& shadow, const TestFrameworks& frameworks)
      : project_(project), shadow_(shadow), frameworks_(frameworks), roles_(project, frameworks) {
    for (const Target& target : project.targets)
      if (target.kind == TargetKind::program && !roles_.is_product(target))
        for (const Path& artifact : target.artifacts) test_programs_[artifact] = &target;
  }

  std::optional<TestPlace> place_of(const TestUnit& unit, const Command& command) {
    // The program may follow a wrapper, such as valgrind.
    for (const std::string& word : command.arguments) {
      const Path file = shadow_.to_user((command.directory / word).lexically_normal().native());
      if (const auto program = test_programs_.find(file); program != test_programs_.end()) {
        if (auto place = place_in(sources_of(*program->second), unit, command)) return place;
        break;
      }
      if (is_own_file(file) && is_script(file)) return TestPlace{file, 1};
    }
    return mention_in_build_scripts(unit.test);
  }

private:
  struct Sources {
    explicit Sources(const TestFrameworks& frameworks) : cases(frameworks) {}

    std::vector<const PlacedSource*> files;
    CaseIndex cases;
  };

  bool is_own_file(const Path& file) const {
    std::error_code unusable;
    return is_within(file, project_.source_root) && fs::is_regular_file(file, unusable) &&
           (project_.build_root == project_.source_root || !is_within(file, project_.build_root));
  }

  static bool is_script(const Path& file) {
    return llvm::is_contained({".sh", ".bash", ".py", ".pl", ".rb", ".lua", ".js", ".cmake"},
                              file.extension().native());
  }

  const Sources& sources_of(const Target& program) {
    const auto [known, is_new] = by_program_.try_emplace(&program, frameworks_);
    if (!is_new) return known->second;
    for (const Path& file : program.sources) {
      if (!is_own_file(file) || roles_.of(file).role == CodeRole::third_party) continue;
      if (!sources_.contains(file)) sources_.try_emplace(file, file, read_file(file), frameworks_);
      known->second.files.push_back(&sources_.at(file));
      known->second.cases.add(sources_.at(file).source());
    }
    return known->second;
  }

  static std::optional<TestPlace> place_in(const Sources& sources, const TestUnit& unit,
                                           const Command& command) {
    if (!unit.case_name.empty()) {
      const std::set<std::size_t> found = sources.cases.sources_of(unit.case_name);
      if (!found.empty()) return sources.files[*found.begin()]->case_named(unit.case_name);
      for (const PlacedSource* source : sources.files)
        if (std::optional<TestPlace> place = source->function_named(unit.case_name)) return place;
      return std::nullopt;
    }
    // One program may hold many tests, each in a file that its argument names.
    const auto fitness = [&](const PlacedSource* source) {
      const std::string stem = source->file().stem();
      return std::tuple(stem == unit.test || llvm::is_contained(command.arguments, stem), source->has_cases(),
                        source->has_main());
    };
    const auto best = std::ranges::max_element(sources.files, {}, fitness);
    return best == sources.files.end() ? std::nullopt : std::optional((*best)->start());
  }

  /// The last mention, since a test is often named after a program that is declared before it.
  std::optional<TestPlace> mention_in_build_scripts(const std::string& name) {
    if (last_mentions_.empty())
      for (const Path& script : project_.build_scripts)
        if (is_own_file(script)) index_words(script);
    const auto mention = last_mentions_.find(name);
    return mention == last_mentions_.end() ? std::nullopt : std::optional(mention->second);
  }

  void index_words(const Path& script) {
    const std::string text = read_file(script);
    std::uint32_t line = 0;
    for (const std::string_view code : split_lines(text)) {
      llvm::SmallVector<llvm::StringRef> words;
      llvm::SplitString(code.substr(0, code.find('#')), words, " \t()\"");
      ++line;
      for (const llvm::StringRef word : words) last_mentions_[word.str()] = {script, line};
    }
  }

  const Project& project_;
  const ShadowBuild& shadow_;
  const TestFrameworks& frameworks_;
  FileRoles roles_;
  std::map<Path, const Target*> test_programs_;
  std::map<Path, PlacedSource> sources_;
  std::map<const Target*, Sources> by_program_;
  std::map<std::string, TestPlace> last_mentions_;
};

} // namespace

std::vector<TestUnit> placed_tests(const Project& project, const ShadowBuild& shadow,
                                   const MeasuredTests& tests, const TestFrameworks& frameworks) {
  TestPlacer placer(project, shadow, frameworks);
  std::vector<TestUnit> units;
  for (const MeasuredUnit& measured : tests.baseline.units) {
    TestUnit& unit = units.emplace_back(measured.description);
    if (!unit.file.empty() && unit.case_name.empty()) continue;
    // A framework's line may come from a cached baseline, and the case may have moved since.
    if (const auto place = placer.place_of(unit, tests.list->tests()[measured.test].command);
        place && (unit.file.empty() || (place->line != 0 && project.relative(place->file) == unit.file))) {
      unit.file = project.relative(place->file);
      unit.line = place->line;
    }
  }
  return units;
}

} // namespace cmutate
