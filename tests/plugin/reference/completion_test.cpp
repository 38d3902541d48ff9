// Presses Tab in the real shells.
#include "engine/os/linux/tool.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

struct TabCase {
  std::string typed;
  /// The words after `cmutate` that the shell then holds, without the slash after a folder.
  std::string completed;
};

const std::vector<TabCase> tab_cases = {
    {"subj", "[subjects]"},
    {"hist", "[history]"},
    {"history sh", "[history][show]"},
    {"help veri", "[help][verify]"},
    {"--vers", "[--version]"},
    {"run --min-sc", "[run][--min-score]"},
    {"show --pa", "[show][--patch]"},
    {"run --pa", "[run][--pa]"},
    {"run --isolation re", "[run][--isolation][rebuild]"},
    {"run --format=j", "[run][--format=json]"},
    {"run --operators light,relational-b", "[run][--operators][light,relational-boundary]"},
    {"run --reporters=json,ht", "[run][--reporters=json,html]"},
    {"completion z", "[completion][zsh]"},
    {"compare prev", "[compare][previous]"},
    {"run --fail-fast my", "[run][--fail-fast][my file.c]"},
    {"run ns::f --config-file my\\ f", "[run][ns::f][--config-file][my file.c]"},
    {"run --config-file=my", "[run][--config-file=my file.c]"},
    {"run -B ou", "[run][-B][output]"},
    {"run --jobs my", "[run][--jobs][my]"},
    {"try 3fa -- cat my", "[try][3fa][--][cat][my file.c]"},
};

/// `note WORD...` adds a line to the file `noted`.
constexpr std::string_view note_program = R"(#!/bin/sh
shift
for word; do printf '[%s]' "${word%/}"; done >> noted
echo >> noted
)";

class Completion : public testing::Test {
protected:
  Completion() {
    write_file(home_.path() / "my file.c", "");
    write_file(home_.path() / "ours.txt", "");
    test::write_script(home_.path() / "output/note", note_program);
  }

  /// Keys that type each case, press Tab, go to the start of the line and have it noted.
  static std::string keys() {
    std::string text;
    for (const TabCase& each : tab_cases) text += "cmutate " + each.typed + "\t\001note \n";
    return text;
  }

  void write(const Path& file, std::string_view text) const { write_file(home_.path() / file, text); }

  void expect_completions(const std::vector<std::string>& shell) const {
    const std::string path = join(
        {{(installation_prefix() / "bin").string(), (home_.path() / "output").string(), std::getenv("PATH")}},
        ":");
    const ProcessResult result = run_tool(
        {shell, home_.path(), {{"PATH", path}, {"HOME", home_.path()}, {"TERM", "vt100"}}}, {.timeout = 120});
    ASSERT_TRUE(result.succeeded()) << result.output;
    std::string expected;
    for (const TabCase& each : tab_cases) expected += each.completed + "\n";
    EXPECT_EQ(read_file(home_.path() / "noted"), expected) << result.output;
  }

private:
  TemporaryFolder home_;
};

TEST_F(Completion, WorksInBash) {
  write("keys", "source <(cmutate completion bash)\n" + keys() + "exit\n");
  // In a session of its own, so that it does not reach for the terminal of whoever runs the tests.
  expect_completions({"setsid", "--wait", "sh", "-c", "exec bash --norc -i < keys"});
}

TEST_F(Completion, WorksInZshFromItsFunctionPath) {
  write(".zshrc",
        "fpath=(~/functions $fpath)\nautoload -U compinit\ncompinit -u -D\nbindkey -e\nPS1='ready>'\n");
  write("keys", keys());
  // Its line editor reads only from a terminal, and must be listening before the keys come.
  expect_completions({"zsh", "-fc", R"(
    mkdir functions && cmutate completion zsh > functions/_cmutate
    zmodload zsh/zpty && zpty shell zsh -d -i
    while IFS= read -r line; do zpty -r shell seen '*ready>*' && zpty -w shell $line && zpty -r shell seen $'*\r\n*'; done < keys
    zpty -r shell seen '*ready>*')"});
}

TEST_F(Completion, WorksInFish) {
  std::string script = R"(cmutate completion fish | source
function press_tab
    set -l offers (complete --do-complete "cmutate $argv[1]" | string split --fields 1 \t)
    echo $argv[1] | read --tokenize --list words
    test (count $offers) = 1; and set words[-1] $offers
    note cmutate $words
end
)";
  for (const TabCase& each : tab_cases) script += "press_tab '" + each.typed + "'\n";
  expect_completions({"fish", "--no-config", "-c", script});
}

} // namespace
} // namespace cmutate::test
