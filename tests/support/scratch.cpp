#include "tests/support/scratch.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/shell.hpp"

#include <stdexcept>

namespace cmutate::test {

Path repository_path(const Path& relative) {
  return Path(CMUTATE_SOURCE_DIR) / relative;
}

Path cmutate_program() {
  return installation_prefix() / "bin" / "cmutate";
}

Path put_probe_in(const Path& folder) {
  fs::create_directories(folder);
  fs::copy_file(installation_prefix() / "tests/probe", folder / "probe");
  return folder / "probe";
}

std::string must_run(const std::vector<std::string>& arguments, const Path& directory) {
  const ProcessResult result = run_tool({.arguments = arguments, .directory = directory});
  if (!result.succeeded())
    throw std::runtime_error(shell_join(arguments) + " " + describe_ending(result) + ":\n" + result.output);
  return result.output;
}

std::string git(const Path& folder, std::vector<std::string> words) {
  words.insert(words.begin(), {"git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c",
                               "commit.gpgsign=false"});
  return must_run(words, folder);
}

void make_repository(const Path& folder) {
  git(folder, {"init", "--initial-branch=main"});
  git(folder, {"add", "--all"});
  git(folder, {"commit", "--message=Start"});
}

void write_script(const Path& file, std::string_view text) {
  write_file(file, text);
  fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
}

ScratchProject::ScratchProject(const std::string& fixture) {
  fs::copy(repository_path("integration-fixtures") / fixture, source(),
           fs::copy_options::recursive | fs::copy_options::copy_symlinks);
}

void ScratchProject::write(const Path& file, std::string_view text) const {
  write_file(source() / file, text);
}

std::string ScratchProject::read(const Path& file) const {
  return read_file(source() / file);
}

void ScratchProject::replace(const Path& file, std::string_view before, std::string_view after) const {
  std::string text = read(file);
  const std::size_t at = text.find(before);
  if (at == std::string::npos) throw std::runtime_error(file.string() + " lacks " + std::string(before));
  write(file, text.replace(at, before.size(), after));
}

void ScratchProject::configure(const Toolchain& toolchain, const std::vector<std::string>& arguments) const {
  std::vector<std::string> command = {"cmake", "-S", source(), "-B", build(), "-DCMAKE_BUILD_TYPE=Debug"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.insert(command.begin(),
                 {"env", "CMAKE_GENERATOR=Ninja", "CC=" + toolchain.c, "CXX=" + toolchain.cxx});
  must_run(command);
}

void ScratchProject::compile() const {
  must_run({"cmake", "--build", build()});
}

} // namespace cmutate::test
