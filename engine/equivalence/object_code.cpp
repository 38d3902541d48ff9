#include "engine/equivalence/object_code.hpp"

#include "engine/model/preset.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/shell.hpp"

#include <algorithm>

namespace cmutate {
namespace {

constexpr double most_compile_seconds = 1800;

/// What would put positions, paths or unfinished code into the object.
bool spoils_comparison(const std::string& flag) {
  return flag.starts_with("-g") || flag.starts_with("-flto") || flag.starts_with("-fprofile") ||
         flag.starts_with("-fcoverage") || flag == "--coverage" || flag == "-ftest-coverage";
}

std::vector<std::string> comparing_flags(const Compilation& compilation) {
  std::vector<std::string> flags = compilation.flags;
  // Clang's precompiled header suits only the flags that it was made with. Its text is included as well.
  if (const auto header = std::ranges::find(flags, "-include-pch");
      header != flags.end() && header != flags.begin())
    flags.erase(header - 1, std::min(header + 3, flags.end()));
  std::erase_if(flags, spoils_comparison);
  const auto level = std::ranges::find_if(flags.rbegin(), flags.rend(),
                                          [](const std::string& flag) { return flag.starts_with("-O"); });
  if (level == flags.rend() || *level == "-O0") flags.insert(flags.end(), {"-O2", "-U__OPTIMIZE__"});
  // Overflow, aliasing, endless loops and unset variables keep their plain meaning, allocations and calls of
  // the library stay, and so does a crash whose result nobody uses.
  flags.insert(flags.end(),
               {"-w", "-fwrapv", "-fno-strict-aliasing", "-fno-delete-null-pointer-checks",
                "-fno-finite-loops", "-ftrivial-auto-var-init=pattern", "-fno-builtin",
                "-fsanitize=null,integer-divide-by-zero,shift,bounds", "-fsanitize-undefined-trap-on-error"});
  if (compilation.compiler.family == CompilerFamily::gcc)
    flags.insert(flags.end(),
                 {"-fno-aggressive-loop-optimizations", "-fno-allocation-dce", "-fno-lifetime-dse"});
  return flags;
}

} // namespace

ObjectCompiler::ObjectCompiler(Compilation compilation) : compilation_(std::move(compilation)) {
  compilation_.flags = comparing_flags(compilation_);
}

std::optional<std::string> ObjectCompiler::code_digest(std::string_view text) const {
  return output_digest(text, {"-c"});
}

std::optional<std::string> ObjectCompiler::input_digest(std::string_view text) const {
  const std::optional<std::string> preprocessed = output_digest(text, {"-E", "-P"});
  if (!preprocessed) return std::nullopt;
  return Key("object-input/1")
      .add("compiler", compilation_.compiler.program.native())
      .add("version", compilation_.compiler.version)
      .add("flags", shell_join(compilation_.flags))
      .add("environment", environment_key(compilation_.compiler.environment))
      .add("text", text)
      .add("preprocessed", *preprocessed)
      .finish();
}

std::optional<std::string> ObjectCompiler::output_digest(std::string_view text,
                                                         const std::vector<std::string>& mode) const {
  const TemporaryFolder folder;
  const Path source = folder.path() / "source" / compilation_.source.filename();
  const Path output = folder.path() / "output";
  write_file(source, text);
  Command command{.arguments = {compilation_.compiler.program, "-iquote", compilation_.source.parent_path(),
                                "-x", compilation_.language == Language::c ? "c" : "c++"},
                  .directory = compilation_.directory,
                  .environment = compilation_.compiler.environment};
  command.environment["SOURCE_DATE_EPOCH"] = "0";
  std::vector<std::string>& words = command.arguments;
  words.insert(words.end(), compilation_.flags.begin(), compilation_.flags.end());
  words.insert(words.end(), mode.begin(), mode.end());
  words.insert(words.end(), {"-ffile-prefix-map=" + folder.path().native() + "=.", source, "-o", output});
  if (!run_tool(command, {.timeout = most_compile_seconds}).succeeded()) return std::nullopt;
  return digest_of(read_file(output));
}

} // namespace cmutate
