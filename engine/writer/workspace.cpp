#include "engine/writer/workspace.hpp"

#include "engine/mutants/analysis/clang_command.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/support/error.hpp"
#include "engine/support/file_version.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/parallel.hpp"

namespace cmutate::writer {
namespace {

/// The folder holds structs as bytes, so only this very program may read them.
std::string version_key(const Results& results, const Project& project, const ShadowBuild& shadow) {
  Key key("writer/1");
  key.add("program", std::to_string(version_of(own_program()).modified));
  for (const auto& [file, digest] : shadow.file_digests()) key.add(file.native(), digest);
  for (const Compilation& compilation : project.compilations)
    for (const std::string& flag : compilation.flags) key.add(compilation.compiler.version, flag);
  for (const auto& [id, mutant] : mutants_by_id(results))
    if (is_alive(mutant->status.verdict)) key.add("alive", id);
  return key.finish();
}

} // namespace

Workspace::Workspace(const Results& results, const Request& request, const Tools& tools, Observer& observer)
    : tools_(tools), settings_(request.settings), observer_(observer),
      tree_(tools, settings_, observer, plain_build_tree, {settings_.tests}),
      folder_(tools.work_folder() / "writer") {
  if (!tree_.is_hosted() ||
      std::ranges::any_of(project().targets, [](const Target& target) { return target.launcher_size > 0; }))
    throw Error("tests cannot be written for a build whose programs need an emulator or a launcher",
                "The search needs AddressSanitizer on this machine. Use a build folder for the host.");
  // The last proof has left its tests in the copy. Building without them would only have to be undone.
  const std::optional<std::string> last_version = load<std::string>("version");
  if (last_version != version_key(results, project(), tree_.shadow())) tree_.build_plain();
  if (tree_.add_missing_targets(*tools.test_driver.list(tree_.shadow(), {settings_.tests})))
    tree_.build_plain();
  version_ = version_key(results, project(), tree_.shadow());
  if (last_version != version_) remove_tree(folder_);
  keep("version", version_);
}

std::string Workspace::in_copy(const std::string& argument) const {
  const std::size_t start = argument.find('/');
  if (start == std::string::npos) return argument;
  const Path path = argument.substr(start);
  if (!is_within(path, project().source_root) && !is_within(path, project().build_root)) return argument;
  return argument.substr(0, start) + tree_.shadow().as_seen(path).native();
}

Command Workspace::compiler_of(const Compilation& compilation) const {
  Command command{
      {compilation.compiler.program}, in_copy(compilation.directory), compilation.compiler.environment};
  for (const std::string& flag : unwrapped_flags(compilation)) command.arguments.push_back(in_copy(flag));
  command.environment["LC_ALL"] = "C";
  return command;
}

std::vector<ProcessResult> Workspace::run(const std::vector<Command>& commands,
                                          const std::map<Path, std::string>& texts, const Path& writable,
                                          double seconds) const {
  if (commands.empty()) return {};
  fs::create_directories(writable);
  SandboxSpec spec = tree_.sandbox_spec();
  spec.writable = {writable};
  SandboxPool pool(spec, static_cast<unsigned>(std::min<std::size_t>(settings_.jobs, commands.size())));
  const Limits limits{.wall_seconds = seconds,
                      .memory_bytes = available_memory() / 4 * 3 / pool.size(),
                      .file_bytes = std::uint64_t{2} << 30U,
                      .output_bytes = std::uint64_t{8} << 20U};
  std::vector<ProcessResult> results(commands.size());
  parallel_for(commands.size(), pool.shares_tree() ? 1 : pool.size(),
               [&](std::size_t index, unsigned worker) {
                 pool.hold(worker, [&](Sandbox& sandbox) {
                   sandbox.confine_like_a_mutant();
                   for (const auto& [file, text] : texts) sandbox.write(tree_.shadow().to_shadow(file), text);
                   Command command = commands[index];
                   if (command.directory.empty()) command.directory = sandbox.temporary_folder();
                   results[index] = sandbox.run(command, {.limits = limits, .records_inputs = false});
                   results[index].output = tree_.shadow().to_user(results[index].output);
                 });
               });
  return results;
}

} // namespace cmutate::writer
