#include "engine/select/lexical/lexical_targeting.hpp"

#include "engine/select/lexical/test_source.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/text.hpp"

#include <llvm/ADT/BitVector.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace cmutate {
namespace {

void sort_uniquely(std::vector<UnitIndex>& units) {
  std::ranges::sort(units);
  units.erase(std::ranges::unique(units).begin(), units.end());
}

void add_all(std::vector<UnitIndex>& units, const std::vector<UnitIndex>& more) {
  units.insert(units.end(), more.begin(), more.end());
}

void add_once(std::vector<std::size_t>& groups, std::size_t group) {
  if (groups.empty() || groups.back() != group) groups.push_back(group);
}

/// The function's own name and its class's: "total" and "Cart" for "shop::Cart<T>::total".
std::vector<std::string> identifiers_of(std::string_view function) {
  std::vector<std::string> names;
  int depth = 0;
  for (const Lexeme& token : lex(function)) {
    const std::string_view text = token.span.in(function);
    if (text == "<") ++depth;
    if (text == ">") --depth;
    if (text == ">>") depth -= 2;
    if (token.kind != LexemeKind::identifier || depth > 0) continue;
    names.emplace_back(text);
    if (text == "operator") break;
  }
  if (names.size() > 2) names.erase(names.begin(), names.end() - 2);
  std::erase(names, "operator");
  return names;
}

/// "src/price_list-inl.h" gives "pricelist".
std::string key_of_file(const std::string& file) {
  std::vector<std::string> words = words_of_name(Path(file).stem().native());
  if (words.size() > 1 && (words.back() == "inl" || words.back() == "impl")) words.pop_back();
  return join(words, "");
}

} // namespace

struct LexicalTargeting::File {
  std::string_view path;
  std::string_view text;
  TestSource source;
  /// For each case in the file, the units that run it.
  std::vector<Units> case_units;
  /// The units that may run any code in the file: the units of its programs whose case was not found in any
  /// source, such as unsplit tests. For a file without cases, all units of its programs.
  Units unplaced_units;
};

LexicalTargeting::LexicalTargeting(std::span<const TestUnit> units, const TestTexts& texts,
                                   const Settings& settings, const NameMatcher& matches,
                                   const TestFrameworks& frameworks)
    : unit_count_(units.size()), fallback_(settings.fallback) {
  for (const File& file : place_units(units, texts, frameworks)) index_file(file);
  for (UnitIndex index = 0; index < units.size(); ++index) {
    const TestUnit& unit = units[index];
    const std::size_t group = add_group({index});
    for (const std::string& name : {unit.test, unit.case_name, Path(unit.file).stem().string()})
      index_name(name, group);
    const auto matches_unit = [&](const std::string& pattern) {
      return matches(pattern, unit.test) || (!unit.case_name.empty() && matches(pattern, unit.case_name));
    };
    for (const auto& [glob, patterns] : settings.mappings)
      if (std::ranges::any_of(patterns, matches_unit)) mapped_[glob].push_back(index);
  }
}

std::vector<LexicalTargeting::File> LexicalTargeting::place_units(std::span<const TestUnit> units,
                                                                  const TestTexts& texts,
                                                                  const TestFrameworks& frameworks) {
  std::vector<File> files;
  std::map<std::string_view, std::size_t> positions;
  CaseIndex cases(frameworks);
  for (const auto& [path, text] : texts.by_file) {
    positions[path] = files.size();
    File& file = files.emplace_back(File{path, text, TestSource(text, frameworks)});
    file.case_units.resize(file.source.cases().size());
    cases.add(file.source);
  }
  std::vector<llvm::BitVector> programs;
  const auto add_file = [&](const std::string& path, llvm::BitVector& set) {
    if (const auto found = positions.find(path); found != positions.end()) set.set(found->second);
  };
  for (const std::vector<std::string>& paths : texts.programs) {
    programs.emplace_back(files.size());
    for (const std::string& path : paths) add_file(path, programs.back());
  }

  for (UnitIndex index = 0; index < units.size(); ++index) {
    const TestUnit& unit = units[index];
    const auto program = texts.program_by_test.find(unit.test);
    llvm::BitVector files_of_unit =
        program == texts.program_by_test.end() ? llvm::BitVector(files.size()) : programs[program->second];
    add_file(unit.file, files_of_unit);
    bool placed = false;
    for (const std::size_t file : cases.sources_of(unit.case_name)) {
      if (!files_of_unit.test(file)) continue;
      for (const std::size_t block : files[file].source.blocks_of(unit.case_name))
        files[file].case_units[block].push_back(index);
      placed = true;
    }
    for (const unsigned file : files_of_unit.set_bits())
      if (!placed || files[file].case_units.empty()) files[file].unplaced_units.push_back(index);
  }
  return files;
}

void LexicalTargeting::index_file(const File& file) {
  const std::vector<CaseBlock>& cases = file.source.cases();
  const std::size_t first_case = groups_.size();
  // Code outside the cases, such as a helper, counts for all of the file's cases.
  Units served = file.unplaced_units;
  for (const Units& units : file.case_units) {
    add_group(units);
    add_all(served, units);
  }
  const std::size_t unplaced = add_group(file.unplaced_units);
  const std::size_t rest = add_group(std::move(served));
  index_name(Path(file.path).stem().native(), rest);

  const std::vector<Lexeme> tokens = lex(file.text);
  const auto spelling = [&](std::size_t at) {
    return at < tokens.size() ? tokens[at].span.in(file.text) : "";
  };
  std::size_t block = 0;
  bool in_include = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (spelling(at) == "#" || !tokens[at].in_directive)
      in_include = spelling(at) == "#" && spelling(at + 1) == "include";
    // Skip a name before `::`. It is usually a namespace, which every test mentions.
    const bool qualifies = spelling(at + 1) == "::" || spelling(at - 1) == "namespace";
    if (tokens[at].kind != LexemeKind::identifier || in_include || qualifies) continue;
    while (block < cases.size() && cases[block].span.end <= tokens[at].span.begin) ++block;
    const bool in_case = block < cases.size() && cases[block].span.contains(tokens[at].span);
    std::vector<std::size_t>& groups = by_identifier_[std::string(spelling(at))];
    if (groups.empty() || groups.back() < first_case) groups.push_back(unplaced);
    add_once(groups, in_case ? first_case + block : rest);
  }
}

/// Indexes the group under each short sequence of words in the name, so that "PriceListTest.Sums" is found
/// for "price_list.cpp".
void LexicalTargeting::index_name(std::string_view name, std::size_t group) {
  constexpr std::size_t longest_run = 5;
  const std::vector<std::string> words = words_of_name(name);
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string key;
    for (std::size_t last = first; last < std::min(words.size(), first + longest_run); ++last)
      add_once(by_name_[key += words[last]], group);
  }
}

std::size_t LexicalTargeting::add_group(Units units) {
  groups_.push_back(std::move(units));
  return groups_.size() - 1;
}

LexicalTargeting::Units
LexicalTargeting::units_in(const std::unordered_map<std::string, std::vector<std::size_t>>& index,
                           const std::vector<std::string>& keys) const {
  std::set<std::size_t> groups;
  for (const std::string& key : keys)
    if (const auto found = index.find(key); found != index.end())
      groups.insert(found->second.begin(), found->second.end());
  Units units;
  for (const std::size_t group : groups) add_all(units, groups_[group]);
  sort_uniquely(units);
  return units;
}

std::vector<UnitIndex> LexicalTargeting::mapped_to(const std::string& file) const {
  Units units;
  for (const auto& [glob, mapped] : mapped_)
    if (path_matches(glob, file)) add_all(units, mapped);
  sort_uniquely(units);
  return units;
}

LexicalChoice LexicalTargeting::choose(const std::string& file, std::string_view function) const {
  LexicalChoice choice{units_in(by_identifier_, identifiers_of(function)), "mention"};
  if (choice.units.empty()) choice = {units_in(by_name_, {key_of_file(file)}), "file name"};
  if (const Units mapped = mapped_to(file); !mapped.empty()) {
    choice.rule = choice.units.empty() ? "mapping" : choice.rule + " + mapping";
    add_all(choice.units, mapped);
    sort_uniquely(choice.units);
  }
  if (!choice.units.empty()) return choice;
  if (fallback_ == LexicalFallback::unresolved) return {{}, "unresolved"};
  Units all(unit_count_);
  std::iota(all.begin(), all.end(), 0);
  return {all, "fallback"};
}

std::vector<UnitIndex> LexicalTargeting::best_guess(const std::string& file,
                                                    std::span<const Function> functions) const {
  if (Units named = units_in(by_name_, {key_of_file(file)}); !named.empty()) return named;
  std::vector<std::string> identifiers;
  for (const Function& function : functions)
    std::ranges::move(identifiers_of(function.name), std::back_inserter(identifiers));
  return units_in(by_identifier_, identifiers);
}

} // namespace cmutate
