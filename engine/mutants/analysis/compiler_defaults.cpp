#include "engine/mutants/analysis/compiler_defaults.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/machine_flags.hpp"
#include "engine/support/text.hpp"

#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

namespace cmutate {
namespace {

bool moves_system_headers(std::string_view flag) {
  return flag.starts_with("-stdlib=") || flag.starts_with("-nostdinc") || flag.starts_with("--specs=") ||
         flag.starts_with("-specs=");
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

/// Empty if the compiler does not say.
std::string target_in(std::string_view said) {
  constexpr std::string_view label = "Target: ";
  for (const std::string_view line : split_lines(said))
    if (line.starts_with(label)) return llvm::Triple::normalize(trim(line.substr(label.size())));
  return {};
}

/// libclang has its own `stddef.h` and the like, and cannot parse all of GCC's.
bool holds_builtin_headers(const Path& folder) {
  static const llvm::Regex builtin("/(gcc|gcc-cross|clang)/(.+/)?[0-9][^/]*/include(-fixed)?$");
  return builtin.match(folder.native());
}

/// Compilers may differ in what the ABI leaves open. On Arm without a system, GCC's `int32_t` is a `long`.
void add_type_choices(std::vector<std::string>& arguments, std::string_view macros) {
  static const llvm::Regex integer_type("^#define (__U?INT[0-9A-Z_]*_TYPE__) (.*)$");
  for (const std::string_view line : split_lines(macros))
    if (llvm::SmallVector<llvm::StringRef> parts; integer_type.match(line, &parts))
      arguments.insert(arguments.end(),
                       {"-U" + parts[1].str(), "-D" + parts[1].str() + "=" + parts[2].str()});
  if (contains(macros, "#define __ARM_SIZEOF_MINIMAL_ENUM 1\n")) arguments.emplace_back("-fshort-enums");
}

void describe_target(CompilerDefaults& defaults, const std::string& name, std::string_view macros) {
  const llvm::Triple target(name);
  const llvm::Triple own(llvm::sys::getProcessTriple());
  if (name.empty() || (target.getArch() == own.getArch() && target.isOSLinux())) return;
  defaults.is_bare_metal = !target.isOSLinux();
  std::vector<std::string>& arguments = defaults.target_arguments;
  arguments = {"--target=" + name, "-nostdlibinc"};
  for (const Path& folder : defaults.other_folders)
    if (!holds_builtin_headers(folder)) arguments.insert(arguments.end(), {"-idirafter", folder});
  add_type_choices(arguments, macros);
}

} // namespace

std::vector<std::string> question_for_defaults(const Compilation& compilation) {
  std::vector<std::string> arguments = machine_flags(compilation.flags);
  arguments.insert(arguments.begin(), compilation.compiler.program);
  std::ranges::copy_if(compilation.flags, std::back_inserter(arguments), moves_system_headers);
  arguments.insert(arguments.end(), {"-x", compilation.language == Language::cxx ? "c++" : "c", "-E", "-dM",
                                     "-v", "/dev/null"});
  return arguments;
}

CompilerDefaults ask_for_defaults(const Compilation& compilation) {
  Command command{.arguments = question_for_defaults(compilation),
                  .directory = fs::is_directory(compilation.directory) ? compilation.directory : Path(),
                  .environment = compilation.compiler.environment};
  command.environment["LC_ALL"] = "C";
  const ProcessResult result = run_tool(command, {.errors_apart = true});
  CompilerDefaults defaults{.standard = default_standard(result.output, compilation.language)};
  add_search_folders(defaults, result.errors);
  describe_target(defaults, target_in(result.errors), result.output);
  return defaults;
}

} // namespace cmutate
