#include "tests/adapters/cmake/sample.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/environment.hpp"

#include <cstdlib>

namespace cmutate::test {
namespace {

/// A build folder in which C has been enabled, and nothing else has happened.
const ScratchProject& probed_with(const Toolchain& toolchain) {
  static std::map<std::string, ScratchProject> probed;
  const auto [entry, is_new] = probed.try_emplace(toolchain.name);
  if (is_new) {
    entry->second.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(probe C)\n");
    // Plain `ar` and `ranlib` load every installed linker plugin, which can take longer than the compiler.
    entry->second.configure(toolchain, {"-DCMAKE_AR=" + find_program("gcc-ar").value().native(),
                                        "-DCMAKE_RANLIB=" + find_program("true").value().native()});
  }
  return entry->second;
}

/// A folder with libprobe.so and probe.o, which are compiled only once.
const Path& compiled_runtimes() {
  static const TemporaryFolder folder;
  if (fs::is_empty(folder.path())) {
    write_file(folder.path() / "probe.c", "int probe(void) { return VALUE; }\n");
    must_run({"gcc", "-DVALUE=7", "-shared", "-fPIC", "probe.c", "-o", "libprobe.so"}, folder.path());
    must_run({"gcc", "-DVALUE=8", "-c", "probe.c"}, folder.path());
  }
  return folder.path();
}

} // namespace

Sample::Sample(const std::string& more) {
  setenv("XDG_CACHE_HOME", (root() / "cache").c_str(), 1);
  write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\n"
                          "project(sample C)\n"
                          "add_library(answer answer.c)\n"
                          "target_include_directories(answer PUBLIC include)\n"
                          "add_executable(app main.c)\n"
                          "target_link_libraries(app PRIVATE answer)\n" +
                              more + "\n");
  write("include/answer.h", "int answer(void);\n");
  write("answer.c", "#include \"answer.h\"\nint answer(void) { return 42; }\n");
  write("main.c", "#include \"answer.h\"\n"
                  "int printf(const char*, ...);\n"
                  "int main(void) { printf(\"%d\", answer()); return 0; }\n");
}

Sample::~Sample() {
  shadow.reset();
  remove_work_root(work_root({source_root, build_root}));
}

void Sample::prepare(const std::vector<std::string>& arguments, const Toolchain& toolchain) {
  const Path probed = probed_with(toolchain).build() / "CMakeFiles";
  for (const auto& entry : fs::recursive_directory_iterator(probed))
    if (entry.path().extension() == ".cmake")
      write_file(build_root / "CMakeFiles" / entry.path().lexically_relative(probed), read_file(entry));
  std::vector<std::string> command = {"env",
                                      "CMAKE_GENERATOR=Ninja",
                                      "cmake",
                                      "-S",
                                      source_root,
                                      "-B",
                                      build_root,
                                      "-DCMAKE_BUILD_TYPE=Debug",
                                      "-DCMAKE_PLATFORM_INFO_INITIALIZED=1",
                                      "-DCMAKE_EXECUTABLE_FORMAT=ELF",
                                      "-DCMAKE_RULE_MESSAGES=OFF", // Make starts CMake to print each message
                                      "-DCMAKE_TARGET_MESSAGES=OFF"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  must_run(command);
}

void Sample::open_project() {
  static Observer observer;
  system = open_cmake_project({.build_dir = build_root, .configuration = configuration}, observer);
}

void Sample::open(const ShadowOptions& options) {
  shadow.reset();
  open_project();
  shadow = system->open_shadow(options);
}

ProcessResult Sample::try_build(const std::vector<std::string>& targets) const {
  return run_tool(shadow->build_command(targets, 2), {.mounts = shadow->mounts()});
}

void Sample::build_copy(const std::vector<std::string>& targets) const {
  if (const ProcessResult result = try_build(targets); !result.succeeded())
    throw std::runtime_error(result.output);
}

std::string Sample::output(const Path& program) const {
  build_copy();
  return run_tool({.arguments = {shadow->as_seen(build_root / program)}}, {.mounts = shadow->mounts()})
      .output;
}

std::string Sample::shell(const std::string& script) const {
  return run_tool({{"sh", "-c", script}, shadow->as_seen(source_root)}, {.mounts = shadow->mounts()}).output;
}

void Sample::mutate(const std::string& expression) const {
  shadow->set_sources({{source_root / "answer.c", "int answer(void) { return " + expression + "; }\n"}});
}

ShadowOptions Sample::with_runtime() const {
  const Path folder = root() / "runtime";
  ShadowOptions options{.name = "copy",
                        .prelude = folder / "prelude.h",
                        .shared_runtime = folder / "libprobe.so",
                        .static_runtime = folder / "probe.o"};
  write_file(options.prelude, "#ifndef PRELUDE\n#define PRELUDE 1\n"
                              "#ifdef __cplusplus\nextern \"C\"\n#endif\nint probe(void);\n#endif\n");
  fs::copy(compiled_runtimes(), folder);
  return options;
}

std::map<Path, std::string> Sample::snapshot() const {
  std::map<Path, std::string> files;
  for (fs::recursive_directory_iterator entry(root()); entry != fs::end(entry); ++entry) {
    if (entry->path().filename() == "cmutate")
      entry.disable_recursion_pending();
    else if (entry->is_regular_file())
      files[*entry] = std::to_string(entry->last_write_time().time_since_epoch().count()) + read_file(*entry);
  }
  return files;
}

InEachMode::InEachMode() : before_(environment_variable("CMUTATE_NO_NAMESPACES")) {}

InEachMode::~InEachMode() {
  setenv("CMUTATE_NO_NAMESPACES", before_.c_str(), 1);
}

void InEachMode::SetUp() {
  if (!is_mounted()) setenv("CMUTATE_NO_NAMESPACES", "1", 1);
  if (is_mounted() && !has_mount_namespaces()) GTEST_SKIP() << "this machine allows no mount namespaces";
}

INSTANTIATE_TEST_SUITE_P(With, InEachMode, testing::Bool(),
                         [](const auto& mode) { return mode.param ? "Mounts" : "NoMounts"; });

std::string generator_name(const testing::TestParamInfo<std::vector<std::string>>& generator) {
  return generator.param == with_ninja ? "Ninja" : "Make";
}

INSTANTIATE_TEST_SUITE_P(With, EachGenerator, testing::Values(with_ninja, with_make), generator_name);

} // namespace cmutate::test
