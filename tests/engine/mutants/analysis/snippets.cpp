#include "tests/engine/mutants/analysis/snippets.hpp"

#include "engine/build/schemata/constant_evaluation.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <numeric>

namespace cmutate::test {
namespace {

constexpr double patience_seconds = 300;

constexpr std::string_view snippet_declarations = R"(#ifdef __cplusplus
extern "C" {
#endif
void run(void);
void note(long);
extern int argument;
#ifdef __cplusplus
}
#endif
)";

ProcessResult run_script(const std::string& script, const Path& folder) {
  write_file(folder / "script.sh", script);
  return run_tool({.arguments = {"sh", "script.sh"}, .directory = folder}, {.timeout = patience_seconds});
}

Analysis analyse_cleanly(const Workspace& workspace) {
  Analysis analysis = workspace.analyse();
  if (!analysis.failures.empty()) throw Error(analysis.failures[0].first_diagnostic);
  return analysis;
}

Analysis prepare(Workspace& workspace, const Path& file, std::string_view code,
                 std::vector<std::string> flags, const std::string& operators) {
  workspace.write("tests/snippet.h", snippet_declarations);
  flags.insert(flags.end(), {"-include", "tests/snippet.h"});
  workspace.add(file, code, std::move(flags));
  workspace.request.mutation.operators = {operators};
  return analyse_cleanly(workspace);
}

} // namespace

Workspace::Workspace(Toolchain toolchain) : toolchain_(std::move(toolchain)) {
  request.source_root = root();
  request.wanted = [root = root()](const Path& file) {
    return is_within(file, root) && !is_within(file, root / "tests");
  };
}

void Workspace::write(const Path& file, std::string_view text) const {
  write_file(root() / file, text);
}

void Workspace::add(const Path& file, std::string_view text, std::vector<std::string> flags) {
  write(file, text);
  const bool is_c = file.extension() == ".c";
  const CompilerFamily family = toolchain_.name == "gcc" ? CompilerFamily::gcc : CompilerFamily::clang;
  request.compilations.push_back({.source = root() / file,
                                  .directory = root(),
                                  .language = is_c ? Language::c : Language::cxx,
                                  .compiler = {is_c ? toolchain_.c : toolchain_.cxx, family, "12.2.0"},
                                  .flags = std::move(flags)});
}

Analysis Workspace::analyse() const {
  Observer silent;
  return cmutate::analyse(request, silent);
}

std::vector<std::string> mutated_lines(const AnalysedFile& file) {
  std::vector<std::string> lines;
  for (std::size_t index = 0; index < file.switches.size(); ++index) {
    const Mutant& mutant = file.source.mutants[index];
    const std::string text = file.source.mutated_text(mutant);
    const LineIndex mutated(text);
    std::string mark = file.switches[index] ? "" : "[rebuild] ";
    if (mutant.exemption) mark = "[" + mutant.exemption->reason + "] ";
    lines.push_back(mark + std::string(trim(mutated.line_text(mutated.position(mutant.span.begin).line))));
  }
  return lines;
}

std::vector<std::string> mutated_lines(const std::string& operators, std::string_view code, const Path& file,
                                       std::vector<std::string> flags) {
  Workspace workspace;
  workspace.add(file, code, std::move(flags));
  workspace.request.mutation.operators = {operators};
  return mutated_lines(analyse_cleanly(workspace).files.at(0));
}

Schemata schemata_of_all(const Analysis& analysis, const Path& state_file) {
  std::vector<Choice> choices;
  for (const AnalysedFile& file : analysis.files) {
    choices.push_back({std::vector<std::uint32_t>(file.switches.size())});
    std::iota(choices.back().mutants.begin(), choices.back().mutants.end(), 0);
  }
  return {analysis.files, choices, state_file};
}

SnippetProgram::SnippetProgram(const Toolchain& toolchain, const Path& file, std::string_view code,
                               std::vector<std::string> flags, const std::string& operators)
    : workspace_(toolchain), analysis_(prepare(workspace_, file, code, std::move(flags), operators)),
      schemata_(schemata_of_all(analysis_)) {
  const Path root = workspace_.root();
  workspace_.write("prelude.h", prelude());
  must_run({toolchain.c, "-c", repository_path("tests/engine/mutants/analysis/stand_in_runtime.c"), "-o",
            "runtime.o"},
           root);
  ConstantEvaluation evaluation;
  while (true) {
    workspace_.write(file, code);
    for (const auto& [path, text] : schemata_.texts()) write_file(path, text);
    const ProcessResult built =
        run_script(compile_command(root / file) + " -g -include prelude.h runtime.o -o switched", root);
    if (built.succeeded()) break;
    if (evaluation.allow_blamed(schemata_, built.output)) continue;
    if (!schemata_.withdraw_blamed(built.output)) throw Error(built.output);
    ++failed_builds_;
  }
}

std::string SnippetProgram::compile_command(const std::string& source) const {
  const Compilation& compilation = workspace_.request.compilations.at(0);
  std::vector<std::string> words = {compilation.compiler.program, "-w", source};
  words.insert(words.end(), compilation.flags.begin(), compilation.flags.end());
  return shell_join(words);
}

std::vector<std::string> SnippetProgram::run_each(const std::vector<std::string>& commands) const {
  std::string script;
  for (const std::string& command : commands) script += command + "; echo\n";
  const std::string output = run_script(script, workspace_.root()).output;
  std::vector<std::string> results;
  for (const std::string_view line : split_lines(output)) results.emplace_back(trim(line));
  results.resize(commands.size());
  return results;
}

std::string SnippetProgram::run_original(int argument) const {
  return run_each({fmt::format("ARGUMENT={} ./switched", argument)}).front();
}

std::vector<std::string> SnippetProgram::run_switched(const std::vector<std::size_t>& mutants,
                                                      int argument) const {
  std::vector<std::string> commands;
  for (const std::size_t mutant : mutants) {
    const std::optional<SwitchSlots> slots = schemata_.slots(0, mutant);
    commands.push_back(slots ? fmt::format("ARGUMENT={} MUTANT={} GATE={} ./switched", argument,
                                           slots->mutant, slots->gate.value_or(slots->mutant))
                             : "true");
  }
  return run_each(commands);
}

/// Each edit is compiled alone with `run` renamed, and all are linked into one program.
std::vector<std::string> SnippetProgram::run_edited(const std::vector<std::size_t>& mutants) const {
  const SourceFile& source = file().source;
  std::string script;
  std::string declarations = "#include <stdio.h>\n";
  std::string cases;
  std::vector<std::string> commands;
  for (std::size_t index = 0; index <= mutants.size(); ++index) {
    const std::string name = fmt::format("edit{}{}", index, source.path.extension().string());
    workspace_.write(name, index < mutants.size() ? source.mutated_text(source.mutants.at(mutants[index]))
                                                  : source.text);
    script += fmt::format("{} -c -Drun=run{}\n", compile_command(name), index);
    declarations += fmt::format("void run{}(void) __attribute__((weak));\n", index);
    cases +=
        fmt::format("  if (argument == {0}) {{ if (run{0}) run{0}(); else printf(\"misfit\"); }}\n", index);
    commands.push_back(fmt::format("ARGUMENT={} ./edited", index));
  }
  workspace_.write("chooser.c",
                   fmt::format("{}extern int argument;\nvoid run(void) {{\n{}}}\n", declarations, cases));
  const std::string compiler = workspace_.request.compilations.at(0).compiler.program;
  const ProcessResult built =
      run_script(script + compiler + " edit*.o runtime.o -x c chooser.c -o edited", workspace_.root());
  if (!built.succeeded()) throw Error(built.output);
  return run_each(commands);
}

std::set<std::size_t> SnippetProgram::infected() const {
  const std::string report = run_each({"MAP=1 ./switched"}).front();
  std::set<std::size_t> mutants;
  for (std::size_t mutant = 0; mutant < file().switches.size(); ++mutant)
    if (const auto slots = schemata_.slots(0, mutant);
        slots && report.find(fmt::format("<{}>", slots->mutant)) != std::string::npos)
      mutants.insert(mutant);
  return mutants;
}

} // namespace cmutate::test
