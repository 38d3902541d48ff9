#include "engine/os/linux/tool.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"
#include "plugin/cli/command_line.hpp"
#include "plugin/reference/generated_files.hpp"
#include "plugin/reference/manual.hpp"
#include "plugin/settings/layered_settings.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// The words after `cmutate`, up to where the shell takes over again.
std::vector<std::string> call_in(const std::string& example) {
  const std::string call = example.substr(example.find("cmutate "));
  const std::vector<std::string> words = shell_split(call.substr(0, call.find_first_of("|)#><")));
  return {words.begin() + 1, words.end()};
}

void check_example(const std::vector<CliCommand>& commands, const std::string& example) {
  const std::vector<std::string> words = call_in(example);
  const CliCommand* command = find_command(commands, words);
  if (command == nullptr) throw std::runtime_error("no such command");
  const Arguments arguments = parse_arguments(*command, std::span(words).subspan(command->name_words()));
  LayeredSettings("/build").apply_options(arguments.settings, "/", "example");
}

ProcessResult typeset(const std::vector<ManualSection>& sections) {
  const TemporaryFolder folder;
  write_file(folder.path() / "page.1", manual_as_roff(sections));
  return run_tool({{"groff", "-man", "-ww", "-Tutf8", "-P-cbou", folder.path() / "page.1"}},
                  {.errors_apart = true});
}

TEST(GeneratedFiles, AreCurrent) {
  for (const auto& [file, text] : generated_files(repository_path(".")))
    EXPECT_EQ(read_file(repository_path(file)), text) << file << ": build the target update-references";
}

TEST(Help, EveryCommandHasExamplesThatTheProgramAccepts) {
  const std::vector<CliCommand> commands = all_commands();
  std::vector<std::string> examples = first_examples();
  for (const CliCommand& command : commands) {
    EXPECT_THAT(command.examples, testing::Contains(HasSubstr("cmutate " + command.name)));
    examples.insert(examples.end(), command.examples.begin(), command.examples.end());
  }
  for (const std::string& example : examples) EXPECT_NO_THROW(check_example(commands, example)) << example;
}

TEST(Help, ShowsEveryOptionAndFitsEightyColumnsButForTheExamples) {
  for (const CliCommand& command : all_commands()) {
    const std::string help = help_of(command);
    for (const HelpEntry& option : help_entries(options_of(command)))
      EXPECT_THAT(help, HasSubstr("\n  " + option.term));
    for (const std::string_view line : split_lines(std::string_view(help).substr(0, help.find("Examples:"))))
      EXPECT_LE(line.size(), 80U) << line;
  }
}

TEST(Help, GivesTheDefaultsAndChoicesOfSettings) {
  EXPECT_THAT(run_options({"--min-score"}).at(0).help, testing::EndsWith("(default: 60)"));
  EXPECT_THAT(run_options({"--reporters"}).at(0).help,
              AllOf(HasSubstr("one or more of"), HasSubstr("(default: terminal,json,html)")));
}

TEST(ManualPage, TypesetsWithoutAWarningAndHoldsEveryCommandOptionAndExample) {
  const ProcessResult page = typeset(manual_sections(all_commands()));
  EXPECT_EQ(page.errors, "");
  for (const CliCommand& command : all_commands()) {
    EXPECT_THAT(page.output, HasSubstr(usage_of(command)));
    for (const HelpEntry& option : help_entries(options_of(command)))
      EXPECT_THAT(page.output, HasSubstr(option.term));
    for (const std::string& example : command.examples) EXPECT_THAT(page.output, HasSubstr(example));
  }
}

TEST(ManualPage, MarkupInTheTableStaysText) {
  const std::vector<ManualSection> sections = {
      {.title = "Odd", .paragraphs = {".so \\fB 'x' ^~"}, .entries = {{"a|b", "<build> * `<c>*`"}}}};
  EXPECT_THAT(typeset(sections).output, HasSubstr(".so \\fB 'x' ^~"));
  EXPECT_THAT(manual_as_markdown(sections), HasSubstr("| `a\\|b` | \\<build> \\* `<c>*` |"));
}

} // namespace
} // namespace cmutate::test
