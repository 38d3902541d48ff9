#include "engine/mutants/analysis/planner.hpp"
#include "engine/support/text.hpp"

#include <gmock/gmock.h>

#include <deque>
#include <functional>

namespace cmutate::test {
namespace {

using testing::SizeIs;

using Options = std::vector<std::string>;

/// Files whose names start with "t" are tests, and not wanted.
class Planning : public testing::Test {
protected:
  Path write(const std::string& name, const std::string& text) const {
    write_file(folder.path() / name, text);
    return folder.path() / name;
  }

  ClangCommand& add(const std::string& name, const std::string& text) {
    compilations.push_back({.source = write(name, text), .directory = folder.path()});
    return commands.emplace_back(ClangCommand{.compilation = &compilations.back()});
  }

  /// The sources of each round. `fate` tells what a unit has read, or nothing if it has failed.
  std::string rounds(const std::function<std::optional<std::size_t>(const Unit&)>& fate =
                         [](const Unit& unit) { return unit.expected.size(); }) {
    Planner planner(commands, store);
    std::string text;
    for (std::vector<Unit> units; text.size() < 99 && !(units = planner.next_units()).empty(); text += ';')
      for (const Unit& unit : units) {
        text += " " + unit.command->compilation->source.string().substr(folder.path().string().size() + 1);
        UnitFindings findings;
        const std::optional<std::size_t> read = fate(unit);
        if (!read) findings.failure.emplace();
        for (const StoredSource* file : std::span(unit.expected).first(read.value_or(unit.expected.size())))
          findings.inputs.push_back({file->path});
        planner.record(unit, findings);
      }
    return text;
  }

  TemporaryFolder folder;
  SourceStore store{[](const Path& file) { return !file.filename().native().starts_with('t'); }};
  std::deque<Compilation> compilations;
  std::vector<ClangCommand> commands;
};

TEST_F(Planning, SourcesComeFirstAndThenWhatShowsMostForItsSize) {
  for (const char* header : {"a.h", "b.h", "c.h"}) write(header, "");
  add("t-small", "#include \"b.h\"\n#include \"c.h\"\n");
  add("t-large", "#include \"b.h\"\n#include \"c.h\"\n" + std::string(999, ' '));
  add("t-covered", "#include \"a.h\"\n");
  add("source", "#include \"a.h\"\n");
  EXPECT_EQ(rounds(), " t-small source;");
}

TEST_F(Planning, OnlyWhatWantedCodeCanTellMakesAnotherConfiguration) {
  const std::string text = "#if USED\n#endif\nMENTIONED";
  add("a", text);
  commands.push_back(commands[0]);
  for (const char* idle : {"-std=c99", "-fPIC", "-pthread", "-fexceptions"})
    commands[1].options.emplace_back(idle);
  commands[1].defines = {"-DUNUSED=1"};
  EXPECT_EQ(rounds(), " a;");
  const std::vector<std::function<void(ClangCommand&)>> changes = {
      [](ClangCommand& command) { command.options = {"-m32"}; },
      [](ClangCommand& command) { command.defines = {"-DUSED=1"}; },
      [](ClangCommand& command) { command.defines = {"-DMENTIONED(x)=1"}; },
      [](ClangCommand& command) { command.flag_macros = {"-DUSED=1"}; },
      [](ClangCommand& command) { command.dialect.is_cxx ^= true; }};
  for (const auto& change : changes) {
    change(commands[1] = commands[0]);
    EXPECT_EQ(rounds(), " a a;");
  }
}

TEST_F(Planning, ASourcesOwnDefinitionsCountIfAWantedHeaderTestsThem) {
  write("a.h", "#if A\n#elif B\n#endif\n#undef C\n#include \"t.h\"");
  write("t.h", "#if D\n#endif");
  for (const std::string line : {"define A", "define B", "define C", "define D", "undef A"})
    add("t " + line, "#" + line + "\n#include \"a.h\"");
  EXPECT_THAT(split(rounds(), 't'), SizeIs(4));
}

TEST_F(Planning, AHeaderThatWasNotReadIsTriedWithOtherUnitsButNotWithAll) {
  write("a.h", "");
  for (std::size_t size = 1; size < 6; ++size)
    add("t" + std::to_string(size), "#include \"a.h\"" + std::string(size, ' '));
  EXPECT_EQ(rounds([](const Unit&) { return std::nullopt; }), " t1; t2; t3;");
  EXPECT_EQ(rounds([](const Unit&) { return 1; }), " t1; t2; t3;");
}

} // namespace
} // namespace cmutate::test
