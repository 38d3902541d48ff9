#include "engine/mutants/analysis/clang_command.hpp"

#include "engine/os/linux/tool.hpp"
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
                                                   "-m32",
                                                   "-m64",
                                                   "-fexceptions",
                                                   "-fno-exceptions",
                                                   "-frtti",
                                                   "-fno-rtti",
                                                   "-fsigned-char",
                                                   "-funsigned-char",
                                                   "-fshort-wchar",
                                                   "-fshort-enums",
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
  return whole.contains(flag) ||
         std::ranges::any_of(
             std::initializer_list<std::string_view>{
                 "-std=", "-stdlib=", "--sysroot=", "--target=", "--gcc-toolchain=", "-O", "-march=", "-msse",
                 "-mssse", "-mavx", "-mbmi", "-ftemplate-depth=", "-fconstexpr-depth="},
             begins);
}

bool moves_system_headers(std::string_view flag) {
  return flag.starts_with("-stdlib=") || flag.starts_with("--") || flag.starts_with("-nostdinc") ||
         flag == "-m32";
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

/// From a line such as "#define __cplusplus 201703L". A C compiler that defines neither follows C89.
std::string default_standard(std::string_view macros, Language language) {
  const std::string name = language == Language::cxx ? "#define __cplusplus " : "#define __STDC_VERSION__ ";
  const std::size_t found = macros.find(name);
  if (found == std::string_view::npos) return language == Language::cxx ? "gnu++17" : "gnu89";
  const std::string year(macros.substr(found + name.size() + 2, 2));
  if (language == Language::cxx) return "gnu++" + (year == "97" ? "98" : year);
  return "gnu" + year;
}

void add_search_folders(CompilerDefaults& defaults, std::string_view said) {
  bool in_list = false;
  for (const std::string_view line : split_lines(said)) {
    if (in_list && !line.starts_with(' ')) break;
    if (in_list)
      (contains(line, "/c++/") ? defaults.library_folders : defaults.other_folders)
          .push_back(normal_path(trim(line)));
    if (line.starts_with("#include <...>")) in_list = true;
  }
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
  all.insert(all.end(), options.begin(), options.end());
  all.insert(all.end(), defines.begin(), defines.end());
  for (const Path& folder : quote_folders) all.insert(all.end(), {"-iquote", folder});
  for (const Path& folder : folders) all.insert(all.end(), {"-I", folder});
  for (const Path& folder : system_folders)
    all.insert(all.end(), {own_folders.contains(folder) ? "-I" : "-isystem", folder});
  if (!defaults->library_folders.empty()) all.emplace_back("-nostdinc++");
  for (const Path& folder : defaults->library_folders) all.insert(all.end(), {"-isystem", folder});
  // The driver would take the project's precompiled header in this file's place.
  for (const Path& file : forced_includes) all.insert(all.end(), {"-Xclang", "-include", "-Xclang", file});
  return all;
}

ClangCommand CommandReader::read(const Compilation& compilation) {
  ClangCommand command{.compilation = &compilation};
  read_flags(command, compilation);
  command.defaults = &defaults_of(compilation, command.options);
  command.options.insert(command.options.begin(), "-std=" + command.defaults->standard);
  command.dialect.is_cxx = compilation.language == Language::cxx;
  // Before version 13, GCC's C23 has none of the new keywords, and code may use them as names.
  if (compilation.compiler.family == CompilerFamily::gcc &&
      std::atoi(compilation.compiler.version.c_str()) < 13)
    for (std::string& option : command.options)
      if (option == "-std=c2x" || option == "-std=gnu2x") option.replace(option.size() - 2, 2, "17");
  for (const std::string& option : command.options)
    if (option.starts_with("-std=") || option == "-ansi") command.dialect.year = year_of(option);
  return command;
}

const CompilerDefaults& CommandReader::defaults_of(const Compilation& compilation,
                                                   const std::vector<std::string>& options) {
  std::vector<std::string> arguments = {compilation.compiler.program};
  std::ranges::copy_if(options, std::back_inserter(arguments), moves_system_headers);
  arguments.insert(arguments.end(), {"-x", compilation.language == Language::cxx ? "c++" : "c", "-E", "-dM",
                                     "-v", "/dev/null"});
  const auto [entry, is_new] = defaults_.try_emplace(arguments);
  if (is_new) {
    Command command{.arguments = arguments, .environment = compilation.compiler.environment};
    command.environment["LC_ALL"] = "C";
    const ProcessResult result = run_tool(command, {.errors_apart = true});
    entry->second.standard = default_standard(result.output, compilation.language);
    add_search_folders(entry->second, result.errors);
  }
  return entry->second;
}

} // namespace cmutate
