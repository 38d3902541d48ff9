#include "engine/writer/driver_build.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/compiler_errors.hpp"
#include "engine/support/machine_flags.hpp"
#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"
#include "engine/writer/text/driver_text.hpp"

#include <fmt/core.h>

namespace cmutate::embedded {
std::string_view runtime_probes();
std::string_view driver_calls();
std::string_view driver_header();
std::string_view driver_exchange();
std::string_view driver_core();
std::string_view driver_coverage();
std::string_view driver_objects();
std::string_view driver_switches();
std::string_view driver_system_calls();
std::string_view driver_wrapped();
} // namespace cmutate::embedded

namespace cmutate::writer {
namespace {

/// Flags that the driver's own replace, or that would make more files or slow it down.
bool is_replaced(std::string_view flag) {
  return std::ranges::any_of(std::array{"-W", "-pedantic", "-O", "-g", "-flto", "-fsanitize", "-fno-sanitize",
                                        "--coverage", "-fprofile", "-ftest-coverage", "-fcoverage",
                                        "-fstack-protector", "-D_FORTIFY_SOURCE", "-fanalyzer"},
                             [&](const char* start) { return flag.starts_with(start); });
}

std::string wrapping_option() {
  std::string option = "-Wl";
  const Tokens tokens(embedded::driver_wrapped());
  for (TokenIndex at = 0; at < tokens.size(); ++at)
    if (tokens.is(at, {"OUTSIDE", "FAILS", "UNDEFINED", "FATAL", "BAD_ACCESS", "FREES", "ALLOCATES"}) &&
        !tokens.directive_around(at).is_valid())
      option += ",--wrap=" + std::string(tokens[at + 2]);
  return option;
}

std::set<std::size_t> rejected_functions(std::string_view output) {
  std::set<std::size_t> rejected;
  for (const CompilerError& error : read_compiler_errors(output))
    for (const ErrorLocation& location : error.locations)
      if (location.file.ends_with(generated_function_file) && location.line > 0)
        rejected.insert(location.line - 1);
  return rejected;
}

} // namespace

DriverBuilder::DriverBuilder(Workspace& workspace, SwitchedCode& code)
    : workspace_(workspace), code_(code), folder_(workspace.folder() / "build") {
  write_file(folder_ / "prelude.h", prelude());
  write_file(folder_ / "probes.h", embedded::runtime_probes());
  write_file(folder_ / "calls.h", embedded::driver_calls());
  write_file(folder_ / "driver.h", embedded::driver_header());
  write_file(folder_ / "exchange.h", embedded::driver_exchange());
  write_file(folder_ / "runtime.c",
             fmt::format("{}{}{}{}{}{}", embedded::driver_core(), embedded::driver_objects(),
                         embedded::driver_switches(), embedded::driver_coverage(),
                         embedded::driver_system_calls(), embedded::driver_wrapped()));
}

Command DriverBuilder::compile_command(const Compilation& compilation) const {
  Command command = workspace_.compiler_of(compilation);
  std::vector<std::string>& words = command.arguments;
  words.erase(std::remove_if(words.begin() + 1, words.end(), is_replaced), words.end());
  // A test that pins the time or the place of a build then fails its proof.
  words.insert(words.end(), {R"(-D__DATE__="Jan  1 1970")", R"(-D__TIME__="24:60:60")",
                             R"(-D__TIMESTAMP__="none")", "-fmacro-prefix-map=/=/elsewhere/"});
  words.insert(words.end(), {"-w", is_within(compilation.source, folder_) ? "-O0" : "-O1",
                             "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize=vptr",
                             "-fsanitize-coverage=trace-pc,trace-cmp", "-DCMUTATE_COMPILE_TIME_SWITCH=0",
                             "-Dmain=cmutate_program_main", "-include", folder_ / "prelude.h", "-x",
                             compilation.language == Language::c ? "c" : "c++", "-c",
                             workspace_.in_copy(compilation.source)});
  return command;
}

Command DriverBuilder::runtime_command(const Compilation& test, const Path& source) const {
  Command command{machine_flags(test.flags), folder_, test.compiler.environment};
  command.arguments.insert(command.arguments.begin(), test.compiler.program);
  command.arguments.insert(command.arguments.end(), {"-w", "-O2", "-std=gnu11", "-x", "c", "-c", source});
  return command;
}

std::string DriverBuilder::make(std::vector<Command> commands, std::vector<std::string>& outputs) {
  const std::map<Path, std::string> texts = code_.schemata().texts();
  Key of_texts("texts");
  for (const auto& [file, text] : texts) of_texts.add(file.native(), digest_of(text));
  std::vector<Command> missing;
  for (Command& command : commands) {
    const std::string output =
        folder_ / Key(of_texts.finish()).add("command", to_bytes(command.arguments)).finish();
    outputs.push_back(output);
    // A shell moves it into place, so that what is done stays if the time runs out.
    command.arguments.insert(command.arguments.begin(),
                             {"sh", "-c", R"("$@" -o "$0.new" 2>"$0.log" && mv "$0.new" "$0")", output});
    if (!fs::exists(output)) missing.push_back(std::move(command));
  }
  std::string errors;
  const std::vector<ProcessResult> results = workspace_.run(missing, texts, folder_);
  for (std::size_t index = 0; index < missing.size(); ++index)
    if (const Path log = missing[index].arguments[3] + ".log"; !results[index].succeeded())
      errors += (fs::exists(log) ? read_file(log) : results[index].output) + "The compiler " +
                describe_ending(results[index]) + ".\n";
  return workspace_.tree().shadow().to_user(errors);
}

Command DriverBuilder::link_command(const TestGroup& group, const std::vector<std::string>& objects) const {
  const Project& project = workspace_.project();
  const Compilation& test = group.files.front().compilation;
  const auto in_cxx = std::ranges::find(group.sources, Language::cxx, &Compilation::language);
  const Compiler& linker =
      test.language == Language::cxx || in_cxx == group.sources.end() ? test.compiler : in_cxx->compiler;
  Command command{machine_flags(test.flags), folder_, linker.environment};
  std::vector<std::string>& words = command.arguments;
  words.insert(words.begin(), linker.program);
  words.insert(words.end(), {"-fsanitize=address", "-no-pie",
                             "-Wl,--warn-unresolved-symbols,--allow-multiple-definition", wrapping_option()});
  words.insert(words.end(), objects.begin(), objects.end());
  words.emplace_back("-Wl,--start-group");
  for (const std::string& name : project.with_dependencies({test.target})) {
    const Target& target = *project.find_target(name);
    if ((target.kind == TargetKind::static_library || target.kind == TargetKind::shared_library) &&
        !target.artifacts.empty() && std::ranges::count(group.sources, name, &Compilation::target) == 0) {
      const Path library = workspace_.in_copy(target.artifacts.front());
      words.insert(words.end(), {library, "-Xlinker", "-rpath=" + library.parent_path().native()});
    }
  }
  for (const std::string& argument : project.find_target(test.target)->link_arguments)
    if (argument.starts_with("-l") || argument.starts_with("-L") || argument.starts_with("-stdlib") ||
        argument.starts_with("-Wl,-rpath") ||
        (argument.starts_with('/') && !is_within(argument, project.build_root)))
      words.push_back(workspace_.in_copy(argument));
  words.insert(words.end(), {"-Wl,--end-group", "-lm", "-pthread"});
  command.environment["LC_ALL"] = "C";
  return command;
}

Driver DriverBuilder::build(const TestGroup& group, const std::string& generated) {
  const TestFile& first = group.files.front();
  std::string text = first.layout.defines + "#include <stddef.h>\n#include <stdint.h>\n#include <stdio.h>\n";
  for (const Path& header : group.facts.headers)
    text += fmt::format("#include \"{}\"\n", workspace_.in_copy(header));
  Compilation own = first.compilation;
  own.source = folder_ / (digest_of(text + generated) + ".generated");
  write_file(own.source, text + generated);

  std::vector<Command> commands{runtime_command(own, folder_ / "runtime.c"), compile_command(own)};
  for (const Compilation& source : group.sources) commands.push_back(compile_command(source));
  std::vector<std::string> objects;
  std::string errors = make(commands, objects);
  while (!errors.empty() && code_.schemata().withdraw_blamed(errors)) errors = make(commands, objects = {});
  std::vector<std::string> program;
  if (errors.empty()) errors = make({link_command(group, objects)}, program);
  if (errors.empty())
    return {.program = program.front(),
            .lacks_functions = contains(read_file(program.front() + ".log"), "undefined reference")};
  workspace_.observer().detail("A driver does not build:\n" + std::string(lines_around_first_error(errors)));
  return {.rejected = rejected_functions(errors),
          .error = std::string(first_compiler_error(errors).value_or(trim(last_lines(errors, 3))))};
}

} // namespace cmutate::writer
