#include "tests/end-to-end/random-projects/plain_build.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"

namespace cmutate::test {
namespace {

/// Copies the folder that CMake names after its version.
void copy_compiler_facts(const Path& from, const Path& to) {
  fs::create_directories(to / "CMakeFiles");
  for (const fs::directory_entry& entry : fs::directory_iterator(from / "CMakeFiles"))
    if (entry.is_directory() && fs::exists(entry.path() / "CMakeSystem.cmake"))
      fs::copy(entry.path(), to / "CMakeFiles" / entry.path().filename());
}

} // namespace

PlainBuild::PlainBuild(const RandomProject& project, const Path& parent, Path outside, const PlainBuild* twin)
    : source_(parent / project.source_folder), build_(parent / project.build_folder),
      outside_(std::move(outside)) {
  update(project);
  std::vector<std::string> words = {"cmake", "-S", source_, "-B", build_, "-DOUTSIDE=" + outside_.native()};
  words.insert(words.end(), project.cmake_options.begin(), project.cmake_options.end());
  if (twin != nullptr) {
    copy_compiler_facts(twin->build(), build_);
    words.emplace_back("-DCMAKE_PLATFORM_INFO_INITIALIZED=1");
  }
  tool_output(command(words));
}

void PlainBuild::update(const RandomProject& project) {
  for (const auto& [path, text] : project.files) write_file_if_changed(source_ / path, text);
  for (const auto& [path, text] : project.outside_files) write_file_if_changed(outside_ / path, text);
  environment_ = project.environment;
  // Some tests rely on running in order.
  environment_["CTEST_PARALLEL_LEVEL"] = std::nullopt;
}

Command PlainBuild::command(std::vector<std::string> arguments) const {
  return {std::move(arguments), source_, environment_};
}

ProcessResult PlainBuild::compile() const {
  return run_tool(command({"cmake", "--build", build_, "--parallel", "1"}));
}

RealRun PlainBuild::build_and_test(unsigned seconds) const {
  if (const ProcessResult built = compile(); !built.succeeded())
    return {RealOutcome::does_not_build, built.output};
  const ProcessResult tested = run_tool(
      command({"ctest", "--test-dir", build_, "--no-tests=error", "--timeout", std::to_string(seconds)}));
  if (tested.succeeded()) return {RealOutcome::passes, tested.output};
  return {contains(tested.output, "***Timeout") ? RealOutcome::hangs : RealOutcome::fails, tested.output};
}

RealRun PlainBuild::try_edit(const Path& file, const std::string& text, unsigned seconds) const {
  const std::string original = read_file(source_ / file);
  write_file(source_ / file, text);
  RealRun run = build_and_test(seconds);
  write_file(source_ / file, original);
  return run;
}

} // namespace cmutate::test
