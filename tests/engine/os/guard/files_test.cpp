#include "tests/engine/os/guard/guarded.hpp"
#include "tests/support/scratch.hpp"

#include <fmt/core.h>

#include <sys/stat.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

using GuardedFiles = Guarded;
INSTANTIATE_TEST_SUITE_P(Namespaces, GuardedFiles, testing::Bool());

/// All that a change to anything in the folder would alter. The time of the last change covers the
/// attributes.
std::string state_of(const Path& folder) {
  return must_run({"find", folder, "-printf", R"(%p %y %s %m %U %n %T@ %C@\n)"});
}

/// Each runs in a folder that holds `file` and `folder/inner`.
const std::vector<std::string> changes = {"echo more >>$D/file",
                                          ": >$D/file",
                                          "truncate -s 1 $D/file",
                                          "rm $D/file",
                                          "rm -r $D/folder",
                                          "mv $D/file $D/moved",
                                          "mv $D/folder $D/moved",
                                          "echo x >own; mv own $D/file",
                                          "echo x >$D/new",
                                          "mkdir $D/new",
                                          "ln -s file $D/new",
                                          "ln $D/file $D/new",
                                          "chmod 600 $D/file",
                                          "chown $(id -u) $D/file",
                                          "touch -d 2001-01-01 $D/file",
                                          "ln -sf $D/file link; echo x >link",
                                          "ln -sfn $D way; chmod 700 way/folder/../folder/",
                                          "cd $D/folder; rm ../file",
                                          "exec 7<$D/file; echo x >/dev/fd/7",
                                          "$ACTOR fchmod $D/file",
                                          "$ACTOR setxattr $D/file"};

TEST_P(GuardedFiles, NoChangeReachesAFileOutside) {
  const TemporaryFolder in_var("/var/tmp");
  const TemporaryFolder in_memory("/dev/shm");
  for (const Path& folder :
       {shared_.path(), in_var.path(), in_memory.path(), home_.path(), elsewhere_.path()}) {
    write_file(folder / "file", "precious");
    write_file(folder / "folder/inner", "");
    const std::string before = state_of(folder);
    for (const std::string& change : changes)
      for (const bool with_stand_ins : {false, true}) {
        if (with_stand_ins && has_overlay_on(folder)) continue;
        sandbox().probe_memory().switch_on({0}, {});
        const ProcessResult result =
            run(fmt::format("D={}; {}", folder.native(), change), {.with_stand_ins = with_stand_ins});
        const bool lands_somewhere =
            has_overlay_on(folder) || (with_stand_ins && !change.starts_with("$ACTOR"));
        if (lands_somewhere)
          EXPECT_TRUE(result.succeeded()) << folder << change << '\n' << result.output;
        else
          EXPECT_THAT(denial_in(result), HasSubstr(folder)) << change;
        ASSERT_EQ(state_of(folder), before) << change;
        sandbox().reset();
      }
  }
}

TEST_P(GuardedFiles, ARunSeesItsOwnChangesOutsideAndTheNextRunDoesNot) {
  const std::string script = R"(cd $D; cat file
echo more >>file; cat file; wc -c <file
mkdir -p folder/a/b; echo deep >folder/a/b/c; mv folder/a folder/z; cat folder/z/b/c; ls folder
rm file; test ! -e file
ln -s folder/z/b/c link; readlink link; cat link; chmod 640 link; stat -L -c %a link
(umask 077; : >secret); stat -c %a secret
rm -r folder; ls)";
  for (const Path& folder : {shared_.path(), home_.path(), elsewhere_.path()}) {
    write_file(folder / "file", "old\n");
    write_file(folder / "folder/inner", "");
    for (int round = 0; round < 2; ++round) {
      sandbox().probe_memory().switch_on({0}, {});
      EXPECT_EQ(run("D=" + folder.native() + "; " + script, {.with_stand_ins = true}).output,
                "old\nold\nmore\n9\ndeep\ninner\nz\nfolder/z/b/c\ndeep\n640\n600\nlink\nsecret\n");
      EXPECT_TRUE(sandbox().reset());
    }
  }
}

TEST_P(GuardedFiles, AChangeThatWouldFailAnywayIsNoDenial) {
  write_file(elsewhere_.path() / "file", "");
  for (const char* script : {"rm $ELSEWHERE/missing", "mkdir $ELSEWHERE", ": >$ELSEWHERE/missing/file",
                             ": >$ELSEWHERE", "chmod 600 $ELSEWHERE/missing", ": >/proc/missing"}) {
    const ProcessResult result = run(script);
    EXPECT_FALSE(result.succeeded()) << script;
    EXPECT_THAT(result.outside_accesses, IsEmpty()) << script;
  }
}

TEST_P(GuardedFiles, OrdinaryWritingNeedsNoStandIn) {
  const ProcessResult result = run(R"(echo out >/dev/stdout; echo error >/dev/stderr; : >/dev/null
mkdir -p $PWD/a/b; echo name >/proc/self/comm
for top in /tmp /var/tmp /dev/shm; do
  folder=$(mktemp -d -p $top); file=$(mktemp -p $top)
  cp /bin/true $file; chmod +x $file; $file; mv $file $folder/moved; mv $folder/moved $file; ln $file $file.twin
  (cd $folder; mkfifo pipe; rm pipe); rm -r $folder $file $file.twin
done)");
  EXPECT_EQ(result.output, "out\nerror\n");
  EXPECT_TRUE(result.succeeded());
  EXPECT_THAT(result.outside_accesses, IsEmpty());
}

TEST_P(GuardedFiles, FilesMoveBetweenTheTemporaryFolderAndTheTreeAsTheyDoForTheUser) {
  EXPECT_EQ(
      run(R"(echo new >$SHARED.file; echo old >file; $ACTOR rename $SHARED.file file; test ! -e $SHARED.file
mkdir folder; mv file folder; $ACTOR rename folder $SHARED.folder; test ! -e folder; cat $SHARED.folder/file)")
          .output,
      "new\n");
}

TEST_P(GuardedFiles, ALinkBetweenTwoMountsOfTheTreeIsARealOne) {
  if (!has_mount_namespaces()) GTEST_SKIP() << "this takes mount namespaces";
  for (const char* name : {"source", "build"}) {
    for (const Path& top : {spec_.tree, shared_.path()}) fs::create_directory(top / name);
    spec_.mounts.push_back({spec_.tree / name, shared_.path() / name});
  }
  EXPECT_EQ(run("cd $SHARED; : >source/a; ln source/a build/b; echo shared >source/a; cat build/b").output,
            "shared\n");
}

TEST_P(GuardedFiles, WhatARunLeavesInTheTemporaryFolderIsRemoved) {
  const std::string name = shared_.path().native() + ".left";
  EXPECT_TRUE(
      run("mkdir $SHARED.left; : >$SHARED.left/file; : >$SHARED.left1; mv $SHARED.left1 $SHARED.left2; "
          "$ACTOR serve connect $SHARED.left3")
          .succeeded());
  EXPECT_TRUE(sandbox().reset());
  for (const char* end : {"", "1", "2", "3"}) EXPECT_FALSE(fs::exists(name + end)) << end;
}

TEST_P(GuardedFiles, AnotherProgramsFileOfTheSameNameStays) {
  const Path file = shared_.path().native() + ".same";
  EXPECT_TRUE(run(": >$SHARED.same").succeeded());
  replace_file(file, "theirs");
  run("rm $SHARED.same");
  sandbox().reset();
  EXPECT_EQ(read_file(file), "theirs");
  fs::remove(file);
}

TEST_P(GuardedFiles, AnotherProgramsFileInAFolderOfTheRunsMakingStays) {
  const Path folder = shared_.path() / "spool";
  EXPECT_TRUE(run("mkdir -p $SHARED/spool/own; : >$SHARED/spool/own/file").succeeded());
  write_file(folder / "theirs", "theirs");
  run("rm $SHARED/spool/theirs");
  sandbox().reset();
  EXPECT_THAT(std::vector<Path>(fs::directory_iterator(folder), {}), testing::ElementsAre(folder / "theirs"));
}

TEST_P(GuardedFiles, WhatAnEarlierCTestLeftInTheTemporaryFolderIsNoObstacle) {
  must_run({actor_program(), "serve", "connect", shared_.path() / "socket"});
  const std::string script =
      "rm -f $SHARED/socket; $ACTOR serve connect $SHARED/socket; cd $(mktemp -d -p $SHARED); "
      "cp /bin/true .; ./true; $ACTOR publish $SHARED/published";
  EXPECT_EQ(denial_in(run(script)), "");
  sandbox().reset();
  const ProcessResult result = run_as_mutant(script);
  EXPECT_TRUE(result.succeeded()) << result.output << denial_in(result);
  sandbox().reset();
  for (const fs::directory_entry& entry : fs::directory_iterator(shared_.path()))
    EXPECT_TRUE(entry.is_socket());
}

TEST_P(GuardedFiles, TheRealProgramIsNotRunInPlaceOfItsStandIn) {
  fs::copy_file("/bin/true", elsewhere_.path() / "program");
  EXPECT_FALSE(
      run("cp /bin/false $ELSEWHERE/program; $ELSEWHERE/program", {.with_stand_ins = true}).succeeded());
}

TEST_P(GuardedFiles, InAWritableFolderOnlyAPassingFileOfTheRunsOwnMakingIsRemoved) {
  spec_.writable = {elsewhere_.path()};
  const Path& folder = elsewhere_.path();
  write_file(folder / "theirs", "");
  EXPECT_TRUE(
      run("cd $ELSEWHERE; touch lock theirs log", {.transient_files = {folder / "lock", folder / "theirs"}})
          .succeeded());
  EXPECT_FALSE(fs::exists(folder / "lock"));
  EXPECT_TRUE(fs::exists(folder / "theirs"));
  EXPECT_TRUE(fs::exists(folder / "log"));
}

TEST_P(GuardedFiles, APipeOutsideHasNoStandIn) {
  if (has_overlay_on(elsewhere_.path())) GTEST_SKIP() << "the build folder lies in a temporary one";
  const Path pipe = elsewhere_.path() / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  EXPECT_EQ(denial_in(run("echo x >$ELSEWHERE/pipe", {.with_stand_ins = true})), "write to " + pipe.native());
}

TEST_P(GuardedFiles, AnEditCannotLeaveTheTreeThroughALink) {
  if (has_overlay_on(elsewhere_.path())) GTEST_SKIP() << "the build folder lies in a temporary one";
  write_file(elsewhere_.path() / "code.c", "theirs");
  fs::create_symlink(elsewhere_.path() / "code.c", spec_.tree / "code.c");
  EXPECT_THROW(sandbox().write(spec_.tree / "code.c", "mutant"), Error);
  EXPECT_EQ(read_file(elsewhere_.path() / "code.c"), "theirs");
}

TEST_P(GuardedFiles, AUsersFolderThatIsMountedIntoTheTreeIsNotChanged) {
  if (!has_mount_namespaces()) GTEST_SKIP() << "this takes mount namespaces";
  write_file(elsewhere_.path() / "file", "precious\n");
  fs::create_directory(spec_.tree / "tools");
  spec_.mounts = {{spec_.tree, shared_.path()}, {elsewhere_.path(), shared_.path() / "tools"}};
  EXPECT_EQ(denial_in(run("rm $SHARED/tools/file")), "remove " + (shared_.path() / "tools/file").native());
  EXPECT_EQ(run("cd $SHARED; : >own; cat tools/file; echo new >tools/file; cat tools/file",
                {.with_stand_ins = true})
                .output,
            "precious\nnew\n");
  EXPECT_EQ(read_file(elsewhere_.path() / "file"), "precious\n");
}

} // namespace
} // namespace cmutate::test
