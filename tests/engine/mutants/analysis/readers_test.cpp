#include "adapters/frameworks/frameworks.hpp"
#include "engine/mutants/analysis/readers.hpp"
#include "tests/engine/mutants/analysis/snippets.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

TEST(Readers, AreTheTargetsThatMayIncludeAFileOrStartAProgram) {
  Workspace workspace;
  workspace.write("sought.h", "");
  workspace.write("library/outer.h", "#include \"../sought.h\"\n");
  Project project{.source_root = workspace.root()};
  const auto add = [&](const std::string& name, std::string_view text, std::vector<std::string> flags = {}) {
    workspace.add(name + ".c", text, std::move(flags));
    project.compilations.push_back(workspace.request.compilations.back());
    project.compilations.back().target = name;
    project.targets.push_back(
        {.name = name, .kind = TargetKind::program, .sources = {workspace.root() / (name + ".c")}});
  };
  add("own", "");
  add("apart", "#include <stdio.h>\n#define INCLUDED 1\n");
  add("through_source", "#include \"own.c\"\n");
  add("under_if", "#if 0\n#include \"sought.h\"\n#endif\n");
  add("through_system_folder", "#include <outer.h>\n", {"-isystem", "library"});
  add("forced", "", {"-include", "sought.h"});
  add("computed", "#include NAME\n");
  add("generating", "");
  project.targets.back().sources.push_back(workspace.root() / "generated.h");
  add("after_step", "");
  project.targets.back().dependencies = {"step"};
  add("gtest-death-test", "execv(own)");
  project.targets.back().dependencies = {"apart"};
  project.targets.push_back({.name = "step", .sources = {workspace.root() / "step"}});

  EXPECT_THAT(
      targets_using(project, {workspace.root() / "own.c", workspace.root() / "sought.h"}, known_frameworks()),
      testing::UnorderedElementsAre("own", "through_source", "under_if", "through_system_folder", "forced",
                                    "computed", "generating", "after_step"));

  project = {.source_root = workspace.root()};
  add("starting", "#include \"helper.h\"\n");
  for (const char* code :
       {"system(a)", "popen(a)", "posix_spawnp", "execlp", "execv(a)", "QProcess", "boost/process"}) {
    workspace.write("helper.h", code);
    EXPECT_THAT(targets_using(project, {}, known_frameworks()), testing::ElementsAre("starting")) << code;
  }
}

} // namespace
} // namespace cmutate::test
