#include "adapters/cmake/shadow/object_reuse.hpp"
#include "adapters/frameworks/frameworks.hpp"
#include "tests/adapters/cmake/sample.hpp"

namespace cmutate::test {
namespace {

bool may_use_own_path(const Path& file, std::string_view text) {
  return cmake::may_use_own_path(file, text, known_frameworks());
}

std::uint64_t reused_after_building(Sample& sample) {
  sample.open();
  sample.build_copy();
  return sample.shadow->counts().reused;
}

TEST_P(EachGenerator, AReusedObjectIsCompiledOnceItsHeaderIsEdited) {
  Sample sample;
  sample.prepare(GetParam());
  sample.compile();
  EXPECT_EQ(reused_after_building(sample), 2U);
  EXPECT_THAT(sample.shadow->inputs_by_target().at("app"),
              testing::Contains(sample.source() / "include/answer.h"));

  // As the build of a single mutant does.
  write_file(sample.shadow->to_shadow(sample.source() / "include/answer.h"),
             "#ifdef __LINE__\n#define answer() 5\n#endif\n");
  write_file(sample.shadow->to_shadow(sample.source() / "answer.c"), "int unused;");
  EXPECT_EQ(sample.output(), "5");
  EXPECT_EQ(sample.shadow->counts().reused, 2U);
}

TEST_P(EachGenerator, AnObjectFromAnOlderCommandIsNotReused) {
  for (const bool user_configures : {false, true}) {
    Sample sample("target_compile_definitions(answer PRIVATE VALUE=1)");
    sample.replace("answer.c", "42", "VALUE");
    sample.prepare(GetParam());
    sample.compile();
    sample.replace("CMakeLists.txt", "VALUE=1", "VALUE=2");
    if (user_configures) must_run({"cmake", sample.build()});
    EXPECT_EQ(reused_after_building(sample), 1U);
    EXPECT_EQ(sample.output(), "2");
  }
}

TEST_P(InEachMode, NoObjectIsTakenThatCouldLeadIntoTheUsersTree) {
  Sample sample("configure_file(where.h.in where.h)\n"
                "foreach(name by_define by_header by_file by_message)\n"
                "  add_library(${name} ${name}.c)\n"
                "endforeach()\n"
                "target_compile_definitions(by_define PRIVATE DATA=\"${PROJECT_SOURCE_DIR}\")\n"
                "target_include_directories(by_header PRIVATE ${PROJECT_BINARY_DIR})");
  sample.write("where.h.in", "const char* data = \"@PROJECT_SOURCE_DIR@\";\n");
  sample.write("by_define.c", "const char* data = DATA;\n");
  sample.write("by_header.c", "#include \"where.h\"\n");
  sample.write("by_file.c", "const char* data = __FILE__;\n");
  sample.write("by_message.c", "#include <assert.h>\nvoid say(const char*, int);\n"
                               "void f(int x) { assert(x); say(__FILE__, __LINE__); }\n");
  sample.prepare();
  sample.compile();
  sample.open();
  sample.build_copy({"by_define", "by_header", "by_file"});
  EXPECT_EQ(sample.shadow->counts().reused, is_mounted() ? 3U : 0U);
  sample.build_copy({"by_message"});
  EXPECT_EQ(sample.shadow->counts().reused, is_mounted() ? 4U : 1U);
}

TEST_P(InEachMode, WhatWentIntoAPrecompiledHeaderCounts) {
  for (const Toolchain& toolchain : {gcc, clang}) {
    Sample sample("target_precompile_headers(answer PRIVATE early.h)");
    sample.write("early.h", "enum { early = 1 };\n");
    sample.replace("answer.c", "42", "early");
    sample.prepare({}, toolchain);
    sample.compile();
    EXPECT_EQ(reused_after_building(sample), 2U) << toolchain.name;
    sample.shadow->set_sources({{sample.source() / "early.h", "enum { early = 2 };\n"}});
    EXPECT_EQ(sample.output(), "2") << toolchain.name;
  }
}

TEST(Reuse, ObjectsThatTheUserBuildsLaterAreTakenToo) {
  Sample sample;
  sample.prepare();
  sample.open();
  sample.compile();
  EXPECT_EQ(reused_after_building(sample), 2U);
}

TEST(Reuse, WithoutShortcutsEverythingIsCompiled) {
  Sample sample;
  sample.prepare();
  sample.compile();
  sample.open({.name = "plain", .shortcuts = false});
  sample.build_copy();
  EXPECT_EQ(sample.shadow->counts().compiled, 2U);
}

TEST(OwnSourcePath, InAMessageDoesNotPreventReuse) {
  EXPECT_FALSE(may_use_own_path("/p/a.c", "#define CHECK(x) check(x, __FILE__, __LINE__)"));
  EXPECT_FALSE(may_use_own_path("/p/a.c", "log(__FILE__,\r\n    __LINE__);"));
  EXPECT_FALSE(may_use_own_path("/p/a.c", "// uses __FILE__"));
  EXPECT_FALSE(may_use_own_path("/p/test/gtest-1.11/googletest/include/gtest/gtest.h", "f(__FILE__);"));
}

TEST(OwnSourcePath, ThatMayLeadToFilesPreventsReuse) {
  EXPECT_TRUE(may_use_own_path("/p/a.cpp", "auto data = path(__FILE__).parent_path();\nf(__LINE__);"));
  EXPECT_TRUE(may_use_own_path("/p/a.cpp", "std::source_location::current()"));
  EXPECT_TRUE(may_use_own_path("/p/a.cpp", "snapshot(current_test_info()->file());"));
  EXPECT_TRUE(may_use_own_path("/p/googletest/test/gtest_unittest.cc", "open(__FILE__);"));
}

} // namespace
} // namespace cmutate::test
