#include "engine/equivalence/object_code.hpp"
#include "engine/mutants/inventory/inventory.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/run/run.hpp"
#include "engine/support/error.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/run/run_fixture.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::SizeIs;
using testing::StartsWith;

class FindMutants : public RunFixture {
protected:
  FindMutants() {
    compile("a.c", "int f(int n) { return n + 1 && n; }\n");
    request.settings.mutation.operators = {"arithmetic"};
  }

  void compile(const std::string& name, const std::string& text) {
    scratch.write(name, text);
    described.compilations.push_back({scratch.source() / name,
                                      scratch.source(),
                                      Language::c,
                                      {find_program("gcc").value_or("")},
                                      {},
                                      name});
    described.targets.push_back({.name = name,
                                 .kind = TargetKind::static_library,
                                 .source_directory = scratch.source(),
                                 .sources = {scratch.source() / name}});
  }

  /// Each as its operator and its subjects.
  Texts described_entries(const std::vector<ScopedMutant>& entries) const {
    Texts all;
    for (const ScopedMutant& entry : entries)
      all.push_back(inventory.mutant_of(entry).operator_name + ":" + join(entry.subjects, ","));
    return all;
  }
};

TEST_F(FindMutants, EachSubjectGetsTheMutantsOfItsOwnOperators) {
  described.subjects = {{.name = "sums", .files = {"a.c"}}, {.name = "logic", .files = {"a.c"}}};
  request.subject_settings = {{"sums", request.settings},
                              {"logic", {.mutation = {.operators = {"logical"}}}}};
  inventory = find_mutants(request, tools, listener);
  EXPECT_THAT(described_entries(inventory.in_scope), ElementsAre("arithmetic:sums", "logical:logic"));
  EXPECT_THAT(settings_in_use(request, inventory), SizeIs(2));
  EXPECT_THAT(settings_in_use(request, {}), ElementsAre(&request.settings));
  request.settings.scope.subjects = {"logic"};
  inventory = find_mutants(request, tools, listener);
  EXPECT_THAT(described_entries(inventory.in_scope), ElementsAre("logical:logic"));
}

TEST_F(FindMutants, WhatAnEarlierReportHasBeyondTheScopeIsFoundAgain) {
  compile("b.c", "int g(int n) { return n - 1 || n; }\n");
  request.settings.mutation.operators = {"logical"};
  Results stored = list_mutants(request, tools, listener);
  EXPECT_EQ(stored.work.files_parsed, 2U);
  EXPECT_EQ(stored.work.phases.at(0).name, "analysis");
  stored.files.at(1).mutants.at(0).subjects = {"dropped"};
  stored.files.at(0).mutants.push_back({.id = "gone", .operator_name = "retired"});
  request.settings.mutation.operators = {"arithmetic"};
  request.settings.scope.selectors = {"a.c"};
  inventory = find_mutants(request, tools, listener, &stored);
  EXPECT_THAT(described_entries(inventory.in_scope), ElementsAre("arithmetic:"));
  EXPECT_THAT(described_entries(inventory.earlier), ElementsAre("logical:", "logical:"));
}

TEST_F(FindMutants, WhatIsLeftOutIsTold) {
  compile("broken.c", "int g(int n) { return n + ; }\n");
  compile("vendor/v.c", "int v;\n");
  request.settings.mutation.ignore_patterns = {"return"};
  request.settings.scope.shard = Shard();
  const Results results = list_chosen_tests(request, tools, listener);
  EXPECT_EQ(results.files.at(0).mutants.at(0).status.verdict, Verdict::ignored);
  EXPECT_THAT(results.warnings, ElementsAre(StartsWith("broken.c is not mutated")));
  EXPECT_THAT(listener.notes, ElementsAre(StartsWith("Left out: "), StartsWith("Shard 1/1")));
}

TEST_F(FindMutants, EveryCompiledFileWithoutMutantsIsNamedWithTheReason) {
  compile("broken.c", "int g(int n) { return n + ; }\n");
  compile("empty.c", "int e;\n");
  compile("old.c", "int o(int n) { return n + 1; }\n");
  compile("vendor/v.c", "int v;\n");
  described.targets[0].sources.push_back(scratch.source() / "fast.S");
  request.settings.excludes = {"old.c", "gone.c, a.c", "**/*.cc"};
  const Results results = list_mutants(request, tools, listener);
  EXPECT_EQ(results.left_out, (std::map<std::string, std::string>{{"broken.c", "Clang cannot parse it"},
                                                                  {"empty.c", "nothing to mutate"},
                                                                  {"fast.S", "not C or C++"},
                                                                  {"old.c", "excluded by the settings"},
                                                                  {"vendor/v.c", "third-party"}}));
  EXPECT_THAT(results.warnings,
              ElementsAre("'gone.c, a.c' in `excludes` matches no file",
                          "'**/*.cc' in `excludes` matches no file", StartsWith("broken.c")));
}

TEST_F(FindMutants, OnlyAScopeThatTheUserNamesMayBeEmpty) {
  const auto refuses = [](const std::string& cause) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(cause));
  };
  const auto find = [&] { return find_mutants(request, tools, listener); };
  request.settings.mutation.operators = {"equality"};
  EXPECT_THAT(find, refuses("the operators find nothing"));
  request.settings.excludes = {"a.c"};
  EXPECT_THAT(find, refuses("left out: a.c (excluded by the settings)"));
  request.settings.scope.selectors = {"a.c"};
  EXPECT_THAT(find().in_scope, SizeIs(0));
}

TEST_F(FindMutants, NoUnitIsParsedAgainForAnotherScope) {
  scratch.write("a.h", "#define NEXT(n) ((n) + 1)\n");
  scratch.write("b.h", "int g(int);\n");
  compile("b.c", "#include \"a.h\"\n#include \"b.h\"\nint g(int n) { return NEXT(n) * 2; }\n");
  compile("a2.c", "#include \"a.h\"\n#include \"b.h\"\n");
  described.subjects = {{.name = "a", .files = {"a*"}}, {.name = "b", .files = {"b*"}}};
  request.subject_settings = {{"a", request.settings}, {"b", {.mutation = {.operators = {"light"}}}}};
  request.settings.scope.subjects = {"b"};
  const std::uint64_t parsed_first = list_mutants(request, tools, listener).work.files_parsed;
  EXPECT_LT(parsed_first, 3U);
  request.settings.scope.subjects = {};
  const Results whole = list_mutants(request, tools, listener);
  EXPECT_EQ(parsed_first + whole.work.files_parsed, 3U);
  request.settings.scope.subjects = {"a"};
  for (const Results* earlier : std::initializer_list<const Results*>{&whole, nullptr}) {
    inventory = find_mutants(request, tools, listener, earlier);
    EXPECT_EQ(inventory.files_parsed, 0U);
    // The macro's mutant is not in scope, because only the other subject uses the macro.
    EXPECT_THAT(described_entries(inventory.in_scope), ElementsAre("arithmetic:a"));
  }
}

TEST(ObjectCompiler, IsGivenFlagsThatKeepProgramsApartAndPositionsOut) {
  const TemporaryFolder folder;
  write_script(folder.path() / "cc",
               "#!/bin/sh\necho \"$SOURCE_DATE_EPOCH $*\" >words\nfor last; do :; done\necho >$last\n");
  const auto words = [&](const Texts& flags, Language language, CompilerFamily family) {
    ObjectCompiler({"/s/a.c", folder.path(), language, {folder.path() / "cc", family}, flags})
        .code_digest("");
    const std::string all = read_file(folder.path() / "words");
    return all.substr(0, all.find(" -ffile-prefix-map"));
  };
  const std::string plain =
      " -w -fwrapv -fno-strict-aliasing -fno-delete-null-pointer-checks -fno-finite-loops "
      "-ftrivial-auto-var-init=pattern "
      "-fno-builtin -fsanitize=null,integer-divide-by-zero,shift,bounds -fsanitize-undefined-trap-on-error";
  EXPECT_EQ(words(shell_split("-Os -Xclang -include-pch -Xclang p -DA -g -flto -fprofile-arcs "
                              "-fcoverage-mapping --coverage -ftest-coverage"),
                  Language::cxx, CompilerFamily::clang),
            "0 -iquote /s -x c++ -Os -DA" + plain + " -c");
  EXPECT_EQ(words({"-O3", "-O0"}, Language::c, CompilerFamily::gcc),
            "0 -iquote /s -x c -O3 -O0 -O2 -U__OPTIMIZE__" + plain +
                " -fno-aggressive-loop-optimizations -fno-allocation-dce -fno-lifetime-dse -c");
}

TEST(ObjectCompiler, TellsCodeFromText) {
  const ObjectCompiler compiler({.source = "a.c", .language = Language::c, .compiler = {"gcc"}});
  const std::string text = "const char* f(int n) { return __FILE__ + n * 1; }";
  const std::string alike = "const char* f(int n) { return __FILE__ + n / 1; }";
  const std::string code = compiler.code_digest(text).value();
  EXPECT_EQ(compiler.code_digest(alike), code);
  EXPECT_NE(compiler.code_digest("int n;"), code);
  EXPECT_NE(compiler.input_digest(text + "// more").value(), compiler.input_digest(text));
  EXPECT_EQ(compiler.input_digest("#error"), std::nullopt);
}

} // namespace
} // namespace cmutate::test
