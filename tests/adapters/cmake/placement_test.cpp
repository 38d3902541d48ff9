// Where a copy lies, what its commands call it, and what they still see beside it.
#include "engine/os/linux/host.hpp"
#include "engine/support/environment.hpp"
#include "tests/adapters/cmake/sample.hpp"

#include <cstdlib>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// Sets a variable while it lives.
class Variable {
public:
  Variable(const char* name, const std::string& value) : name_(name), before_(environment_variable(name)) {
    setenv(name, value.c_str(), 1);
  }
  ~Variable() { before_.empty() ? unsetenv(name_) : setenv(name_, before_.c_str(), 1); }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;

private:
  const char* name_;
  std::string before_;
};

/// Its program prints where it was compiled.
void print_own_place(const Sample& sample) {
  sample.write("main.c", "int printf(const char*, ...);\nint main(void) { printf(\"%s\", __FILE__); }\n");
}

class Mounted : public testing::Test {
protected:
  void SetUp() override {
    if (!has_mount_namespaces()) GTEST_SKIP() << "this machine allows no mount namespaces";
  }
};

TEST_F(Mounted, TheCopyHasTheUsersPathsAndIsRemadeWhenMountsComeOrGo) {
  Sample sample;
  print_own_place(sample);
  sample.prepare();
  const Path own = sample.source() / "main.c";
  sample.open();
  EXPECT_EQ(sample.output(), own);
  Path short_folder;
  {
    const Variable refusal("CMUTATE_NO_NAMESPACES", "1");
    sample.open();
    short_folder = sample.shadow->root();
    EXPECT_EQ(sample.output(), sample.shadow->to_shadow(own));
  }
  sample.open();
  EXPECT_EQ(sample.output(), own);
  EXPECT_TRUE(short_folder == sample.shadow->root() || !fs::exists(short_folder));
}

TEST_F(Mounted, WhatIsNamedButNotCopiedStaysInSightAndCannotBeChanged) {
  Sample sample("add_custom_target(step COMMAND own-tool)");
  write_script(sample.build() / "tools/bin/own-tool", "#!/bin/sh\necho tool\n");
  write_file(sample.build() / "data.bin", "data\n");
  write_file(sample.build() / "stale.txt", "");
  sample.write("deps/CMakeCache.txt", "");
  sample.write("deps/lib/part", "part\n");
  sample.write("check.sh", "cat '" + (sample.build() / "data.bin").string() + "' \"$DEPS/part\"\n");
  const Variable path("PATH", sample.build().string() + "/tools/bin:" + environment_variable("PATH"));
  const Variable deps("DEPS", sample.source() / "deps/lib");
  sample.prepare();
  sample.compile();
  const auto before = sample.snapshot();
  sample.open();
  sample.build_copy({"step"});
  EXPECT_EQ(sample.shell("own-tool; sh check.sh; ls ../build/stale.txt 2>/dev/null"), "tool\ndata\npart\n");
  EXPECT_THAT(sample.shell("LC_ALL=C; rm \"$DEPS/part\"; find ../build/cmutate -name main.c -delete"),
              HasSubstr("Read-only"));
  EXPECT_EQ(sample.snapshot(), before);
}

TEST_F(Mounted, ATemporaryFolderInTheBuildFolderIsTheRealOne) {
  Sample sample;
  sample.prepare();
  write_file(sample.build() / "tmp/note", "real");
  const Variable temporary("TMPDIR", sample.build() / "tmp");
  sample.open();
  EXPECT_EQ(sample.shell("cat \"$TMPDIR/note\""), "real");
}

TEST_P(InEachMode, ABuildThatWritesBesideItsFoldersLeavesTheUsersFilesAlone) {
  for (const char* escape :
       {"set_target_properties(app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/../bin)",
        "add_custom_command(TARGET app POST_BUILD COMMAND cp app ${CMAKE_BINARY_DIR}/../installed)",
        "add_custom_command(TARGET app POST_BUILD COMMAND cp app ../installed)",
        "file(APPEND ${CMAKE_BINARY_DIR}/../log x)"}) {
    Sample sample(escape);
    sample.prepare();
    sample.compile();
    const auto before = sample.snapshot();
    sample.open();
    sample.mutate("1");
    sample.build_copy();
    EXPECT_TRUE(sample.snapshot() == before) << escape;
  }
}

TEST(Unmounted, TheCopysPathIsShortPrivateRemadeAndCleanedUp) {
  const Variable refusal("CMUTATE_NO_NAMESPACES", "1");
  Sample sample;
  Sample other;
  for (Sample* each : {&sample, &other}) {
    print_own_place(*each);
    each->prepare();
    each->open();
  }
  Path folder = sample.shadow->root();
  if (is_within(folder, sample.root())) GTEST_SKIP() << "neither /var/tmp nor /tmp can hold a build";
  EXPECT_LE(sample.output().size(), (sample.source() / "main.c").native().size());
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
  EXPECT_NE(folder, other.shadow->root());
  sample.open();
  EXPECT_EQ(sample.shadow->root(), folder);

  sample.shadow.reset();
  remove_tree(folder);
  sample.open();
  folder = sample.shadow->root();
  EXPECT_EQ(sample.output(), folder / "source/main.c");

  // Anyone could have put files into this one.
  fs::permissions(folder, fs::perms::all);
  sample.open();
  EXPECT_NE(sample.shadow->root(), folder);
  remove_tree(folder);

  folder = sample.shadow->root();
  remove_work_root(work_root({sample.source(), sample.build()}));
  EXPECT_FALSE(fs::exists(folder));
  EXPECT_TRUE(fs::exists(other.shadow->root()));

  remove_tree(other.build());
  sample.open();
  EXPECT_FALSE(fs::exists(other.shadow->root()));
}

TEST_P(InEachMode, ACopyForOtherMachinesLiesInTheWorkFolderAndNeedsNoMounts) {
  Sample sample;
  sample.prepare();
  sample.open({.name = "copy", .for_other_machines = true});
  const auto attached = attach_cmake_project({.build_dir = sample.build()})->open_shadow({.name = "copy"});
  EXPECT_THAT(attached->mounts(), IsEmpty());
  EXPECT_EQ(attached->as_seen(sample.source()), sample.system->work_folder() / "copy/source");
  EXPECT_EQ(sample.output(), "42");
}

TEST_P(EachGenerator, ADamagedFileOfTheCopyIsMadeAnew) {
  Sample sample;
  sample.prepare(GetParam());
  const ShadowOptions options = sample.with_runtime();
  const auto run = [&] {
    sample.open(options);
    sample.mutate("probe()");
    return sample.output();
  };
  ASSERT_EQ(run(), "7");
  const Path build = sample.shadow->to_shadow(sample.build());
  const Path configured = sample.system->work_folder() / "survey" / sample.build().relative_path();
  for (const Path& file :
       {build / (GetParam() == with_ninja ? "build.ninja" : "CMakeFiles/Makefile2"), build / "CMakeCache.txt",
        build / "app", build / "libanswer.a", sample.shadow->root() / ".cmutate/settings",
        sample.shadow->root() / ".cmutate/seal", configured / "compile_commands.json"}) {
    sample.shadow.reset();
    const std::uintmax_t size = fs::file_size(file);
    const auto time = fs::last_write_time(file);
    fs::resize_file(file, size / 8);
    fs::last_write_time(file, time);
    EXPECT_EQ(run(), "7") << file;
    EXPECT_TRUE(file.filename() == "seal" || fs::file_size(file) > size / 2) << file;
  }

  // As after a loss of power.
  sample.shadow.reset();
  fs::remove(sample.system->work_folder() / "copy/.cmutate/seal");
  for (const char* file : {"app", "CMakeFiles/app.dir/main.c.o", "CMakeCache.txt"})
    fs::resize_file(build / file, 0);
  EXPECT_EQ(run(), "7");
}

} // namespace
} // namespace cmutate::test
