// `cmake --install` and the .deb: what they hold, and that it works with the checkout and npm gone.
#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

#include <set>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Path checkout() {
  return fs::canonical(repository_path("."));
}

void expect_files(const Path& prefix, const std::vector<Path>& files) {
  for (const Path& file : files) EXPECT_TRUE(fs::is_regular_file(prefix / file)) << file;
}

/// A short path such as /src occurs by chance, so each is looked for with the folders in it.
void expect_no_trace_of_the_build(const Path& prefix) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(prefix)) {
    if (!entry.is_regular_file()) continue;
    const std::string bytes = read_file(entry.path());
    for (const Path& folder : {checkout(), installation_prefix()})
      for (const char* inner : {"engine/", "adapters/", "plugin/", "cmake/", "bin/", "libexec/", "npm/"})
        EXPECT_EQ(bytes.find((folder / inner).string()), std::string::npos) << entry << " names " << folder;
  }
}

/// Mounts that put an empty folder or file over the checkout, the build folder, npm and node.
std::vector<BindMount> hiding_mounts(const Path& scratch) {
  fs::create_directories(scratch / "empty");
  write_file(scratch / "nothing", "");
  std::vector<BindMount> mounts = {{scratch / "empty", installation_prefix()},
                                   {scratch / "empty", checkout()}};
  for (const char* name : {"npm", "node"})
    if (const std::optional<Path> program = find_program(name))
      mounts.push_back({scratch / "nothing", fs::canonical(*program)});
  return mounts;
}

void expect_to_work_alone(const Path& prefix) {
  const TinyProject project("find_package(CMutate REQUIRED)\ncmutate_add_subject(calc MIN_SCORE 50)");
  project.add_test("unit");
  const ProcessResult result =
      run_tool({{"sh", "-ec", R"(if [ -e "$2/CMakeLists.txt" ] || npm --version; then exit 9; fi
                                 cmake -S source -B build -G Ninja -DCMAKE_PREFIX_PATH="$1"
                                 cmake --build build --target mutate)",
                 "sh", prefix, checkout()},
                project.root()},
               {.timeout = 300, .mounts = hiding_mounts(project.root())});
  ASSERT_TRUE(result.succeeded()) << describe_ending(result) << result.output;
  EXPECT_EQ(verdicts_by_function(load_results(reports_of(project) / "mutation-report.json")), usual_verdicts);
  const std::string page = read_file(reports_of(project) / "mutation-report.html");
  EXPECT_NE(page.find("mutation-test-report-app"), std::string::npos);
  EXPECT_NE(page.find(read_file(prefix / "share/doc/cmutate/NOTICE")), std::string::npos);
}

TEST(Installation, ByCMakeIsCompleteAndNeedsNeitherTheCheckoutNorNpm) {
  const TemporaryFolder folder;
  const Path prefix = folder.path() / "my prefix";
  must_run({CMUTATE_CMAKE, "--install", installation_prefix(), "--strip", "--prefix", prefix});
  expect_files(prefix / "share",
               {"man/man1/cmutate.1", "bash-completion/completions/cmutate", "zsh/site-functions/_cmutate",
                "fish/vendor_completions.d/cmutate.fish", "cmutate/cmutate.schema.json",
                "doc/cmutate/LICENSE", "doc/cmutate/NOTICE", "doc/cmutate/docs/installing.md"});
  expect_no_trace_of_the_build(prefix);
  if (!has_mount_namespaces()) GTEST_SKIP() << "only a mount namespace can hide the checkout";
  expect_to_work_alone(prefix);
}

TEST(Installation, TheDebianPackageNamesWhatItNeedsAndWorksUnpacked) {
  if (!find_program("dpkg-shlibdeps")) GTEST_SKIP() << "dpkg-dev is not installed";
  const TemporaryFolder folder;
  must_run({CMUTATE_CPACK, "--config", installation_prefix() / "CPackConfig.cmake", "-B", folder.path(), "-D",
            "CPACK_DEBIAN_FILE_NAME=cmutate.deb", "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=zstd"});
  const Path package = folder.path() / "cmutate.deb";
  EXPECT_EQ(must_run({"dpkg-deb", "--show", package}), "cmutate\t" + std::string(version()) + "\n");
  EXPECT_THAT(must_run({"dpkg-deb", "--field", package, "Depends"}),
              AllOf(HasSubstr("cmake (>= 3.20)"), HasSubstr("c-compiler"), HasSubstr("libclang-common-"),
                    HasSubstr("libclang1-"), HasSubstr("libllvm"), HasSubstr("libcurl"),
                    Not(HasSubstr("npm"))));

  must_run({"dpkg-deb", "--extract", package, folder.path() / "root"});
  const Path prefix = folder.path() / "root/usr";
  expect_files(prefix / "share",
               {"man/man1/cmutate.1.gz", "zsh/vendor-completions/_cmutate", "doc/cmutate/copyright"});
  EXPECT_FALSE(fs::exists(prefix / "share/man/man1/cmutate.1"));
  expect_no_trace_of_the_build(prefix);
  if (!has_mount_namespaces()) GTEST_SKIP() << "only a mount namespace can hide the checkout";
  expect_to_work_alone(prefix);
}

TEST(Notice, NamesEveryPackageThatTheViewerBundles) {
  const std::string notice = to_lower(read_file(repository_path("NOTICE")));
  // The bundler marks each module with its path, as in "#region ../node_modules/rxjs/dist/util.js".
  const std::string bundle =
      read_file(installation_prefix() / "npm/node_modules/mutation-testing-elements/dist/index.js");
  std::set<std::string_view> packages;
  for (const std::string_view line : split_lines(bundle)) {
    constexpr std::string_view folder = "node_modules/";
    if (!line.starts_with("//#region") || line.find(folder) == std::string_view::npos) continue;
    const std::string_view path = line.substr(line.rfind(folder) + folder.size());
    packages.insert(path.substr(0, path.find('/')));
  }
  EXPECT_THAT(packages, testing::Contains("rxjs"));
  for (const std::string_view package : packages) EXPECT_THAT(notice, HasSubstr(std::string(package)));
}

} // namespace
} // namespace cmutate::test
