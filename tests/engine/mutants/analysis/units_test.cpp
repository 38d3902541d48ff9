#include "engine/mutants/analysis/source_store.hpp"
#include "engine/support/error.hpp"
#include "tests/engine/mutants/analysis/snippets.hpp"
#include "tests/support/listener.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Units : public testing::Test {
protected:
  Units() { workspace.request.mutation.operators = {"arithmetic"}; }

  static std::vector<std::string> all_lines(const Analysis& analysis) {
    std::vector<std::string> lines;
    for (const AnalysedFile& file : analysis.files)
      for (std::string& line : mutated_lines(file)) lines.push_back(std::move(line));
    return lines;
  }

  Workspace workspace;
};

TEST_F(Units, AHeaderIsSearchedOnceAndTestsAreParsedOnlyForWhatNoSourceShows) {
  workspace.write("include/shared", "inline int shared(int n) { return n + 1; }");
  workspace.write("include/lone.hpp", "inline int lone(int n) { return n + 2; }");
  workspace.add("a.cpp", "#include <shared>", {"-Iinclude"});
  workspace.add("b.cpp", "#include <shared>", {"-Iinclude"});
  for (const std::string name : {"one", "two", "three"})
    workspace.add("tests/" + name + ".cpp",
                  "#include <shared>\n#include <lone.hpp>\nint t(int n) { return n + 3; }",
                  {"-isystem", "include", "-DNAME=" + name});
  const Analysis analysis = workspace.analyse();
  EXPECT_THAT(all_lines(analysis), ElementsAre(HasSubstr("n - 2"), HasSubstr("n - 1")));
  EXPECT_EQ(analysis.files_parsed, 3U);
}

/// Saves a file just as the parsing of a unit begins.
class SavingObserver final : public Observer {
public:
  explicit SavingObserver(std::function<void()> save) : save_(std::move(save)) {}
  void detail(const std::string& /*message*/) override { save_(); }

private:
  std::function<void()> save_;
};

TEST_F(Units, WhatIsParsedFromOtherBytesThanThoseHashedIsNeitherUsedNorCached) {
  workspace.request.cache_folder = workspace.root() / "cache";
  const std::string header = "inline int total(int a, int b) { return a + b; }";
  const std::string source = "#include \"logic.h\"\nint twice(int a) { return a * 2; }";
  workspace.add("a.cpp", source);
  for (const auto& [file, text] : {std::pair("logic.h", header), std::pair("a.cpp", source)})
    for (const bool is_removed : {false, true}) {
      workspace.write("logic.h", header);
      SavingObserver observer([&, path = workspace.root() / file, saved = "// a note\n" + text] {
        if (is_removed)
          fs::remove(path);
        else
          write_file(path, saved);
      });
      EXPECT_THAT([&] { analyse(workspace.request, observer); },
                  testing::ThrowsMessage<FileWasSaved>(HasSubstr(file)));
      workspace.write(file, text);
    }
  const Analysis analysis = workspace.analyse();
  EXPECT_EQ(analysis.files_parsed, 1U);
  EXPECT_THAT(all_lines(analysis), ElementsAre(HasSubstr("a / 2"), HasSubstr("a - b")));
}

TEST_F(Units, EmptyFilesAndDevicesAreNotTakenForSavedOnes) {
  workspace.write("empty.h", "");
  workspace.add("a.c", "#include \"empty.h\"\nint f(int n) { return n + 1; }", {"-include", "/dev/null"});
  EXPECT_THAT(all_lines(workspace.analyse()), ElementsAre(HasSubstr("n - 1")));
}

TEST(SourceStore, ALinkedFileIsOneSourceUnderTheNameThatIsWanted) {
  const TemporaryFolder folder;
  const Path real = folder.path() / "real.c";
  const Path link = folder.path() / "link.c";
  write_file(real, "int a;");
  fs::create_symlink(real, link);
  for (const Path& wanted : {real, link}) {
    SourceStore store([&](const Path& file) { return file == wanted; });
    const auto& source = store.get(link);
    EXPECT_EQ(&store.get(real), &source);
    EXPECT_EQ(source.path, wanted);
    EXPECT_TRUE(source.is_wanted);
  }
  SourceStore store([](const Path&) { return true; });
  EXPECT_EQ(store.get(folder.path() / "missing.c").path, folder.path() / "missing.c");
}

TEST(SourceStore, AFileTooLargeForClangIsRefusedUnread) {
  const TemporaryFolder folder;
  const Path file = folder.path() / "huge.c";
  write_file(file, "");
  fs::resize_file(file, std::uintmax_t{1} << 31U);
  SourceStore store([](const Path&) { return true; });
  EXPECT_THAT([&] { store.get(file); }, testing::ThrowsMessage<Error>(HasSubstr("huge.c has 2 GiB")));
}

TEST_F(Units, AFileIsSearchedUnderEachSetOfDefinesThatItCanSee) {
  const std::string code =
      "int f(int n) {\n#ifdef FINE\nn = n + 1;\n#else\nn = n + 2;\n#endif\nreturn n + 3;\n}";
  workspace.add("a.c", code, {"-DFINE"});
  workspace.add("a.c", code);
  workspace.add("a.c", code, {"-DUNRELATED"});
  const Analysis analysis = workspace.analyse();
  EXPECT_THAT(all_lines(analysis), ElementsAre("n = n - 1;", "n = n - 2;", "return n - 3;"));
  EXPECT_EQ(analysis.files_parsed, 2U);
}

TEST_F(Units, AHeaderIsSearchedWhereASourceTurnsOnItsImplementation) {
  workspace.write("library.h", "#ifdef IMPLEMENTATION\nint f(int n) { return n + 1; }\n#endif\n");
  workspace.add("a.c", "#include \"library.h\"\n");
  workspace.add("tests/t.c", "#define IMPLEMENTATION\n#include \"../library.h\"\n");
  EXPECT_THAT(all_lines(workspace.analyse()), ElementsAre(HasSubstr("n - 1")));
}

TEST_F(Units, AHeaderThatAnIfKeepsFromOneUnitIsFoundInAnother) {
  workspace.write("rare.h", "int f(int n) { return n + 1; }");
  workspace.add("a.c", "#if 0\n#include \"rare.h\"\n#endif\n");
  workspace.add("tests/t.c", "#include \"../rare.h\"\n");
  EXPECT_THAT(all_lines(workspace.analyse()), ElementsAre(HasSubstr("n - 1")));
}

TEST_F(Units, UnityFilesAndPrecompiledHeadersAreSeenThrough) {
  const std::string root = workspace.root();
  workspace.write("common.hpp", "inline int next(int n) { return n + 1; }");
  workspace.write("member.cpp", "int f(int n) { return next(n) + 2; }");
  workspace.write("tests/pch.hxx", "#pragma GCC system_header\n#include \"" + root + "/common.hpp\"\n");
  workspace.write("tests/pch.hxx.gch", "not for libclang");
  workspace.add("tests/unity.cxx",
                "#include \"" + root + "/member.cpp\"\n#include \"" + root + "/tests/to_generate.cpp\"\n",
                {"-Winvalid-pch", "-include", root + "/tests/pch.hxx", "-fno-such-option"});
  EXPECT_THAT(all_lines(workspace.analyse()), ElementsAre(HasSubstr("n - 1"), HasSubstr("- 2")));
}

TEST_F(Units, OnlyTheBranchesThatGccTakesAreMutated) {
  workspace.write(
      "config.h",
      "#ifdef __clang__\n#define CLANG 1\n#endif\n#define ASSUME __has_builtin(__builtin_assume)\n");
  workspace.add("a.c", R"(#include "config.h"
    int f(int n) {
    #if CLANG
      n = n + 1;
    #elif __GNUC__ >= 5
      n = n + 2;
    #endif
    #if ASSUME
      n = n + 3;
    #endif
      return n;
    })");
  EXPECT_THAT(all_lines(workspace.analyse()), ElementsAre("n = n - 2;"));
}

TEST_F(Units, AHeaderOfBothLanguagesGetsEditsThatAreValidC) {
  workspace.request.mutation.operators = {"return-value"};
  workspace.write("both.h", "static inline int* same(int* p) { return p; }");
  workspace.add("a.c", "#include \"both.h\"");
  workspace.add("b.cpp", "#include \"both.h\"");
  EXPECT_THAT(all_lines(workspace.analyse()), ElementsAre(HasSubstr("return 0;")));
}

TEST_F(Units, AFileThatDoesNotParseCostsThatFileAlone) {
  workspace.add("good.c", "int f(int n) { return n + 1; }");
  workspace.add("bad.c", "int g(int n) { return n + unknown; }");
  workspace.add("early.c", "#include \"generated.h\"");
  const Analysis analysis = workspace.analyse();
  EXPECT_THAT(all_lines(analysis), ElementsAre(HasSubstr("n - 1")));
  ASSERT_EQ(analysis.failures.size(), 2U);
  for (const ParseFailure& failure : analysis.failures) {
    EXPECT_EQ(failure.missing_include, failure.source.filename() == "early.c");
    EXPECT_THAT(failure.first_diagnostic, HasSubstr(failure.missing_include ? "generated.h" : "unknown"));
  }
}

TEST_F(Units, TheCacheSparesAllButWhatReadsAChangedFileOrIsDamaged) {
  const Path cache = workspace.request.cache_folder = workspace.root() / "tests/cache";
  workspace.write("tests/type.h", "typedef int T;");
  workspace.add("a.c", "#include \"tests/type.h\"\nlong f(T a, T b) { return a - b; }");
  workspace.add("b.c", "int g(int n) { return /* d\xE9j\xE0 */ n + \"\xE9\"[0]; }");
  const Analysis first = workspace.analyse();
  const Analysis second = workspace.analyse();
  EXPECT_EQ(second.files_parsed, 0U);
  EXPECT_EQ(schemata_of_all(second).texts(), schemata_of_all(first).texts());

  workspace.write("tests/type.h", "typedef int*T;");
  const Analysis changed = workspace.analyse();
  EXPECT_EQ(changed.files_parsed, 1U);
  EXPECT_THAT(changed.files.at(0).source.mutants, IsEmpty());

  for (const auto& entry : fs::directory_iterator(cache)) fs::resize_file(entry, fs::file_size(entry) / 2);
  const Analysis redone = workspace.analyse();
  EXPECT_EQ(redone.files_parsed, 2U);
  EXPECT_EQ(all_lines(redone), all_lines(changed));
}

TEST_F(Units, TheCacheDropsWhatNoRunHasUsedForThirtyDays) {
  const Path cache = workspace.request.cache_folder = workspace.root() / "tests/cache";
  workspace.add("a.c", "int f(int n) { return n + 1; }");
  workspace.add("b.c", "int g(int n) { return n + 2; }");
  workspace.analyse();
  workspace.request.compilations.pop_back();
  const auto entries_after = [&](int days) {
    for (const auto& entry : fs::directory_iterator(cache))
      fs::last_write_time(entry, entry.last_write_time() - std::chrono::days(days));
    EXPECT_EQ(workspace.analyse().files_parsed, 0U);
    return std::distance(fs::directory_iterator(cache), {});
  };
  EXPECT_EQ(entries_after(29), 2);
  EXPECT_EQ(entries_after(2), 1);
  EXPECT_EQ(entries_after(31), 1);
}

TEST_F(Units, TheCacheSparesNothingUnderOtherSettingsFlagsOrCompilers) {
  workspace.request.cache_folder = workspace.root() / "tests/cache";
  workspace.write("late/a.h", "");
  workspace.add("a.c", "#include <a.h>\nint f(int n) { return n + 1; }", {"-Iearly", "-Ilate"});
  MutationSettings& mutation = workspace.request.mutation;
  Compilation& compilation = workspace.request.compilations[0];
  const std::vector<std::function<void()>> changes = {
      [&] { mutation.operators.emplace_back("equality"); },
      [&] { mutation.ignore_noise = !mutation.ignore_noise; },
      [&] { mutation.skip_raw_strings = !mutation.skip_raw_strings; },
      [&] { mutation.ignore_calls = {"log"}; },
      [&] { compilation.flags.emplace_back("-DMORE"); },
      [&] { compilation.compiler.version = "12.3.0"; },
      [&] { workspace.write("early/a.h", ""); },
      [&] { workspace.request.wanted = [](const Path& file) { return file.extension() == ".c"; }; }};
  workspace.analyse();
  for (std::size_t index = 0; index < changes.size(); ++index) {
    changes[index]();
    EXPECT_EQ(workspace.analyse().files_parsed, 1U) << index;
  }
  EXPECT_EQ(workspace.analyse().files_parsed, 0U);
}

TEST_F(Units, TheCacheKeepsAFailureUnlessAFileWasMissing) {
  workspace.request.cache_folder = workspace.root() / "tests/cache";
  workspace.add("bad.c", "int g(int n) { return n + unknown; }");
  workspace.add("early.c", "#define NAME \"generated.h\"\n#include NAME\nint f(int n) { return n + 1; }");
  EXPECT_THAT(workspace.analyse().failures, SizeIs(2));
  workspace.write("generated.h", "");
  const Analysis analysis = workspace.analyse();
  EXPECT_EQ(analysis.files_parsed, 1U);
  EXPECT_THAT(analysis.failures, ElementsAre(Field(&ParseFailure::first_diagnostic, HasSubstr("unknown"))));
  EXPECT_THAT(all_lines(analysis), ElementsAre(HasSubstr("n - 1")));
}

TEST_F(Units, AFileThatFailsUnderTwoSetsOfDefinesIsNamedOnce) {
  const std::string code = "#if FINE\n#endif\nint n = unknown;";
  workspace.add("bad.c", code, {"-DFINE"});
  workspace.add("bad.c", code);
  const Analysis analysis = workspace.analyse();
  EXPECT_EQ(analysis.files_parsed, 2U);
  EXPECT_THAT(analysis.failures, SizeIs(1));
}

TEST_F(Units, AnErrorInASystemHeaderCostsNothing) {
  workspace.write("tests/system/odd.h", "unknown odd;");
  workspace.add("a.cpp", "#include <odd.h>\nint f(int n) { return n + 1; }", {"-isystem", "tests/system"});
  EXPECT_THAT(all_lines(workspace.analyse()), ElementsAre(HasSubstr("n - 1")));
}

TEST_F(Units, AreCountedAsTheyAreParsedAndListedEvenWithoutCode) {
  workspace.add("empty.c", "");
  Listener listener;
  EXPECT_THAT(analyse(workspace.request, listener).files, SizeIs(1));
  EXPECT_THAT(listener.activities, ElementsAre("Finding mutants 1"));
  EXPECT_THAT(listener.steps, SizeIs(1));
  EXPECT_THAT(listener.details, ElementsAre("parsing " + (workspace.root() / "empty.c").string()));
}

} // namespace
} // namespace cmutate::test
