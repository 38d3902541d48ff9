#include "engine/mutants/analysis/preprocessor.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <charconv>

namespace cmutate {
namespace {

/// The name in a line marker, which is quoted as in C.
std::string marker_name(std::string_view quoted) {
  std::string name;
  for (std::size_t at = 0; at < quoted.size(); ++at) {
    if (quoted[at] != '\\' || at + 1 == quoted.size()) {
      name += quoted[at];
      continue;
    }
    const std::string_view digits = quoted.substr(++at, 3);
    unsigned char code = 0;
    const bool is_octal =
        std::from_chars(digits.data(), digits.data() + digits.size(), code, 8).ptr - digits.data() == 3;
    name += is_octal ? static_cast<char>(code) : quoted[at];
    if (is_octal) at += 2;
  }
  return name;
}

/// `# 12 "file" 1` says that the next line is that line of the file. The 1 says that the file begins.
bool is_line_marker(std::string_view line) {
  return line.size() > 2 && line.starts_with("# ") && line[2] >= '0' && line[2] <= '9' &&
         line.find('"') != line.rfind('"');
}

constexpr std::string_view define_word = "#define ";

std::string_view defined_name(std::string_view line) {
  line.remove_prefix(define_word.size());
  return line.substr(0, line.find_first_of(" ("));
}

Preprocessed read_preprocessed(std::string_view output, const Path& directory,
                               std::span<const StoredSource* const> expected, SourceStore& store) {
  const std::unordered_set<const StoredSource*> own(expected.begin(), expected.end());
  Preprocessed result;
  PreprocessedFile* current = nullptr;
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(output)) {
    if (!is_line_marker(line)) {
      if (line.starts_with(define_word)) result.macros.emplace(defined_name(line));
      if (current != nullptr && !trim(line).empty()) current->lines.insert(number);
      ++number;
      continue;
    }
    const std::size_t opening = line.find('"');
    const std::size_t closing = line.rfind('"');
    std::from_chars(line.data() + 2, line.data() + opening, number);
    const StoredSource& file =
        store.get(directory / marker_name(line.substr(opening + 1, closing - opening - 1)));
    current = file.is_wanted || own.contains(&file) ? &result.files[&file] : nullptr;
    if (current != nullptr && line.substr(closing + 1).starts_with(" 1")) ++current->times_included;
  }
  return result;
}

bool may_set_macros(const std::string& flag) {
  const auto begins = [&](std::string_view start) { return flag.starts_with(start); };
  // These name files, and may differ from source to source.
  if (contains(flag, "prefix-map") || begins("-frandom-seed") || begins("-fmodule") || flag == "-mllvm")
    return false;
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"-f", "-m", "-O", "-std=", "-pthread", "-specs=", "--specs="},
      begins);
}

/// Each as "-DNAME=value".
std::set<std::string> predefined_macros(const Compilation& compilation, std::vector<std::string> flags) {
  const TemporaryFolder folder;
  flags.insert(flags.begin(), compilation.compiler.program);
  flags.insert(flags.end(),
               {"-x", compilation.language == Language::cxx ? "c++" : "c", "-E", "-dM", "/dev/null"});
  const ProcessResult result = run_tool(
      {.arguments = flags, .directory = folder.path(), .environment = compilation.compiler.environment},
      {.errors_apart = true});
  std::set<std::string> macros;
  for (const std::string_view line : split_lines(result.output)) {
    if (!line.starts_with(define_word)) continue;
    const std::string name(defined_name(line));
    macros.insert("-D" + name + "=" + std::string(trim(line.substr(define_word.size() + name.size()))));
  }
  return macros;
}

using CommandsByFlags = std::map<std::vector<std::string>, std::vector<ClangCommand*>>;

void keep_differing_macros(const CommandsByFlags& groups) {
  std::map<std::string, std::size_t> counts;
  for (const auto& [flags, commands] : groups) {
    const std::set<std::string> macros = predefined_macros(*commands.front()->compilation, flags);
    for (const std::string& macro : macros) ++counts[macro];
    commands.front()->flag_macros.assign(macros.begin(), macros.end());
  }
  for (const auto& [flags, commands] : groups) {
    std::erase_if(commands.front()->flag_macros,
                  [&](const std::string& macro) { return counts[macro] == groups.size(); });
    for (ClangCommand* command : std::span(commands).subspan(1))
      command->flag_macros = commands.front()->flag_macros;
  }
}

/// The compilation with these last arguments. The user's build folder lacks a folder that was added since
/// CMake last ran there, and then the command runs in `spare_folder`.
Command compiler_call(const Compilation& compilation, const std::vector<std::string>& last,
                      const Path& spare_folder) {
  std::vector<std::string> arguments = unwrapped_flags(compilation);
  arguments.insert(arguments.begin(), compilation.compiler.program);
  arguments.insert(arguments.end(),
                   {"-w", "-x", compilation.language == Language::cxx ? "c++" : "c", compilation.source});
  arguments.insert(arguments.end(), last.begin(), last.end());
  return {.arguments = std::move(arguments),
          .directory = fs::is_directory(compilation.directory) ? compilation.directory : spare_folder,
          .environment = compilation.compiler.environment};
}

} // namespace

bool compiler_accepts(const Compilation& compilation) {
  const TemporaryFolder folder;
  // Flags such as --coverage write files beside the output.
  return run_tool(compiler_call(compilation, {"-fsyntax-only", "-c", "-o", folder.path() / "output"},
                                folder.path()))
      .succeeded();
}

std::optional<Preprocessed> preprocess(const Compilation& compilation,
                                       std::span<const StoredSource* const> expected, SourceStore& store) {
  const TemporaryFolder folder;
  const Path output = folder.path() / "output";
  const Command command = compiler_call(compilation, {"-E", "-dD", "-dI", "-o", output}, folder.path());
  if (!run_tool(command).succeeded() || !fs::exists(output)) return std::nullopt;
  return read_preprocessed(read_file(output), command.directory, expected, store);
}

void find_flag_macros(std::vector<ClangCommand>& commands) {
  std::map<std::pair<Path, Language>, CommandsByFlags> by_compiler;
  for (ClangCommand& command : commands) {
    const Compilation& compilation = *command.compilation;
    std::vector<std::string> flags = unwrapped_flags(compilation);
    std::erase_if(flags, std::not_fn(may_set_macros));
    by_compiler[{compilation.compiler.program, compilation.language}][flags].push_back(&command);
  }
  for (const auto& [compiler, groups] : by_compiler)
    if (groups.size() > 1) keep_differing_macros(groups);
}

} // namespace cmutate
