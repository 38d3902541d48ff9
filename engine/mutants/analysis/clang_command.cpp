#include "engine/mutants/analysis/clang_command.hpp"

#include "engine/mutants/analysis/libclang.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/machine_flags.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <charconv>

namespace cmutate {
namespace {

/// Only these flags are passed to libclang: GCC's other flags may stop it, and some make it write files.
bool changes_language(std::string_view flag) {
  static const std::set<std::string_view> whole = {"-ansi",
                                                   "-pthread",
                                                   "-nostdinc",
                                                   "-nostdinc++",
                                                   "-trigraphs",
                                                   "-fexceptions",
                                                   "-fno-exceptions",
                                                   "-frtti",
                                                   "-fno-rtti",
                                                   "-fsigned-char",
                                                   "-funsigned-char",
                                                   "-fshort-wchar",
                                                   "-fshort-enums",
                                                   "-fno-short-enums",
                                                   "-fno-signed-char",
                                                   "-fno-unsigned-char",
                                                   "-fpack-struct",
                                                   "-fms-extensions",
                                                   "-fchar8_t",
                                                   "-fno-char8_t",
                                                   "-ffreestanding",
                                                   "-ffast-math",
                                                   "-fblocks",
                                                   "-fgnu89-inline",
                                                   "-fno-operator-names",
                                                   "-fno-access-control",
                                                   "-fPIC",
                                                   "-fpic",
                                                   "-maes",
                                                   "-mfma",
                                                   "-mpopcnt",
                                                   "-mpclmul",
                                                   "-mf16c",
                                                   "-msha"};
  const auto begins = [&](std::string_view prefix) { return flag.starts_with(prefix); };
  return whole.contains(flag) || std::ranges::any_of(
                                     std::initializer_list<std::string_view>{
                                         "-std=", "-stdlib=", "-O", "-fpack-struct=", "-msse", "-mssse",
                                         "-mavx", "-mbmi", "-ftemplate-depth=", "-fconstexpr-depth="},
                                     begins);
}

int year_of(std::string_view standard) {
  static const std::map<std::string_view, int> drafts = {{"0x", 2011}, {"1x", 2011}, {"1y", 2014},
                                                         {"1z", 2017}, {"2a", 2020}, {"2b", 2023},
                                                         {"2x", 2023}, {"2c", 2026}, {"9x", 1999}};
  const std::string_view ending =
      standard.substr(standard.size() - std::min<std::size_t>(standard.size(), 2));
  if (const auto draft = drafts.find(ending); draft != drafts.end()) return draft->second;
  int year = 89;
  std::from_chars(ending.data(), ending.data() + ending.size(), year);
  return year + (year >= 89 ? 1900 : 2000);
}

/// A forced include that is not in the compiler's working folder is looked for on the include path.
Path forced_include(const Path& file, const Path& directory) {
  const Path here = normal_path(file, directory);
  return fs::exists(here) ? here : file;
}

/// `-fsanitize=` takes a list, of which Clang may not know every name.
void add_language_option(ClangCommand& command, const std::string& flag) {
  constexpr std::string_view sanitize = "-fsanitize=";
  if (changes_language(flag)) command.options.push_back(flag);
  if (flag == "-fplan9-extensions") command.options.emplace_back("-fms-extensions");
  if (!flag.starts_with(sanitize)) return;
  for (const std::string_view name : split(std::string_view(flag).substr(sanitize.size()), ','))
    if (is_among(name, {"address", "thread"})) command.options.push_back(std::string(sanitize).append(name));
}

/// The preprocessor's own `-MD` and `-MMD` take a file, unlike the driver's.
void add_preprocessor_flags(std::vector<std::string>& flags, const std::vector<std::string>& wrapped) {
  for (std::size_t index = 0; index < wrapped.size(); ++index) {
    if (is_among(wrapped[index], {"-MD", "-MMD", "-MF", "-MT", "-MQ"}))
      ++index;
    else if (!wrapped[index].starts_with("-M") && wrapped[index] != "-P")
      flags.push_back(wrapped[index]);
  }
}

void read_flags(ClangCommand& command, const Compilation& compilation) {
  std::vector<std::string> flags = unwrapped_flags(compilation);
  std::erase(flags, "-Xclang");
  command.options = machine_flags(flags);
  for (std::size_t index = 0; index < flags.size(); ++index) {
    const std::string& flag = flags[index];
    const auto value_of = [&](std::string_view option) -> std::optional<std::string> {
      if (!flag.starts_with(option)) return std::nullopt;
      if (flag.size() > option.size()) return flag.substr(option.size());
      return ++index < flags.size() ? flags[index] : "";
    };
    const auto add_path = [&](std::string_view option, std::vector<Path>& paths) {
      const std::optional<std::string> value = value_of(option);
      if (value) paths.push_back(normal_path(*value, compilation.directory));
      return value.has_value();
    };
    if (value_of("-include-pch") || add_path("-I", command.folders) ||
        add_path("-iquote", command.quote_folders) || add_path("-isystem", command.system_folders) ||
        add_path("-idirafter", command.system_folders))
      continue;
    if (const auto file = flag.starts_with("-imacros") ? value_of("-imacros") : value_of("-include")) {
      command.forced_includes.push_back(forced_include(*file, compilation.directory));
    } else if (flag.starts_with("-D") || flag.starts_with("-U")) {
      const std::string option = flag.substr(0, 2);
      command.defines.push_back(option + value_of(option).value_or(""));
    } else if (flag == "-fopenmp") {
      // With OpenMP on, libclang hides the statements under its pragmas.
      command.defines.emplace_back("-D_OPENMP=201511");
    } else {
      add_language_option(command, flag);
    }
  }
}

/// GCC can turn on single features of C++20, which Clang has only with all the others.
void add_later_features(ClangCommand& command) {
  const auto turns_one_on = [](const std::string& flag) {
    return is_among(flag, {"-fconcepts", "-fconcepts-ts", "-fcoroutines"});
  };
  if (!command.dialect.is_cxx || command.dialect.year >= 2020 ||
      std::ranges::none_of(command.compilation->flags, turns_one_on))
    return;
  command.options.emplace_back("-std=gnu++20");
  if (std::ranges::count(command.options, "-fchar8_t") == 0) command.options.emplace_back("-fno-char8_t");
}

/// A relocatable archive brings Clang's built-in headers along, since its libclang would look elsewhere.
const std::vector<std::string>& bundled_header_arguments() {
  static const Path folder = installation_prefix() / "lib/cmutate/clang";
  static const std::vector<std::string> arguments =
      fs::exists(folder) ? std::vector<std::string>{"-resource-dir", folder} : std::vector<std::string>();
  return arguments;
}

} // namespace

std::vector<std::string> unwrapped_flags(const Compilation& compilation) {
  const std::vector<std::string>& given = compilation.flags;
  std::vector<std::string> flags;
  std::vector<std::string> wrapped;
  for (std::size_t index = 0; index < given.size(); ++index) {
    const std::string& flag = given[index];
    const bool has_next = index + 1 < given.size();
    if (flag.starts_with("-Wp,")) {
      for (const std::string_view word : split(std::string_view(flag).substr(4), ','))
        wrapped.emplace_back(word);
    } else if (flag == "-Xpreprocessor" && has_next) {
      wrapped.push_back(given[++index]);
    } else if (flag == "-Xclang" && has_next && given[index + 1] == "-include-pch") {
      index += 3;
    } else if (is_among(flag, {"-MF", "-MT", "-MQ", "-MJ"})) {
      ++index;
    } else if (!flag.starts_with("-M") && !flag.starts_with("-save-temps") && flag != "-P") {
      flags.push_back(flag);
    }
  }
  // Both compilers put these after all other flags.
  add_preprocessor_flags(flags, wrapped);
  return flags;
}

std::vector<std::string> ClangCommand::arguments(const std::set<Path>& own_folders) const {
  std::vector<std::string> all = {"-x", dialect.is_cxx ? "c++" : "c", "-Wno-everything", "-ferror-limit=0",
                                  "-fno-spell-checking"};
  for (const auto* part : {&bundled_header_arguments(), &defaults->target_arguments, &options, &defines})
    all.insert(all.end(), part->begin(), part->end());
  for (const Path& folder : quote_folders) all.insert(all.end(), {"-iquote", folder});
  for (const Path& folder : folders) all.insert(all.end(), {"-I", folder});
  for (const Path& folder : system_folders)
    all.insert(all.end(), {own_folders.contains(folder) ? "-I" : "-isystem", folder});
  if (!defaults->library_folders.empty()) all.emplace_back("-nostdinc++");
  for (const Path& folder : defaults->library_folders) all.insert(all.end(), {"-isystem", folder});
  // The driver would take the project's precompiled header in this file's place.
  for (const auto* files : {&forced_includes, &imported_sources})
    for (const Path& file : *files) all.insert(all.end(), {"-Xclang", "-include", "-Xclang", file});
  // This can stand wherever `export` can, and changes nothing.
  if (uses_modules) all.emplace_back(R"(-Dexport=extern "C++")");
  return all;
}

ClangCommand CommandReader::read(const Compilation& compilation) {
  ClangCommand command{.compilation = &compilation};
  read_flags(command, compilation);
  command.defaults = &defaults_of(compilation);
  command.options.insert(command.options.begin(), "-std=" + command.defaults->standard);
  command.dialect.is_cxx = compilation.language == Language::cxx;
  // Before version 13, GCC's C23 has none of the new keywords, and code may use them as names.
  if (compilation.compiler.family == CompilerFamily::gcc &&
      std::atoi(compilation.compiler.version.c_str()) < 13)
    for (std::string& option : command.options)
      if (option == "-std=c2x" || option == "-std=gnu2x") option.replace(option.size() - 2, 2, "17");
  for (const std::string& option : command.options)
    if (option.starts_with("-std=") || option == "-ansi") command.dialect.year = year_of(option);
  add_later_features(command);
  drop_unknown_options(command);
  return command;
}

const CompilerDefaults& CommandReader::defaults_of(const Compilation& compilation) {
  const auto [entry, is_new] = defaults_.try_emplace(question_for_defaults(compilation));
  if (is_new) entry->second = ask_for_defaults(compilation);
  return entry->second;
}

// The compiler itself decides each `#if`, so the macros that such an option would set are not missed.
void CommandReader::drop_unknown_options(ClangCommand& command) {
  std::vector<std::string> arguments = command.defaults->target_arguments;
  arguments.insert(arguments.end(), {"-Wno-everything", "-x", command.dialect.is_cxx ? "c++" : "c"});
  const auto accepts = [&](const std::vector<std::string>& options) {
    std::vector<std::string> all = arguments;
    all.insert(all.end(), options.begin(), options.end());
    const auto [entry, is_new] = accepted_.try_emplace(all);
    if (is_new) entry->second = accepts_arguments(all);
    return entry->second;
  };
  if (accepts(command.options)) return;
  std::vector<std::string> known;
  for (const std::string& option : command.options) {
    known.push_back(option);
    if (!accepts(known)) known.pop_back();
  }
  command.options = std::move(known);
}

} // namespace cmutate
