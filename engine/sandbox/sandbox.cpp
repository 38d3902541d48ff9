#include "engine/sandbox/sandbox.hpp"

#include "engine/support/digest.hpp"

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::size_t most_servers = 64;

/// The choice of cases differs from fork to fork.
Command for_server(Command command) {
  command.environment.erase(CMUTATE_CASES_VARIABLE);
  return command;
}

} // namespace

Sandbox::Sandbox(const SandboxSpec& spec, unsigned worker, Overlays overlays,
                 std::shared_ptr<KnownAccesses> known_accesses)
    : known_accesses_(std::move(known_accesses)), probe_memory_(scratch_.path() / "probes", spec.probes),
      supervisor_(view_of_sandbox(spec, overlays, scratch_.path()), {spec.foreground}) {
  variables_ = {{"CMUTATE_WORKER_SLOT", std::to_string(worker)},
                {CMUTATE_PROBE_MEMORY_VARIABLE, scratch_.path() / "probes"}};
  // To git an overlay is another file system, and it would not look for a repository above that.
  const auto is_repository = [](const BindMount& mount) { return mount.target.filename() == ".git"; };
  if (overlays == Overlays::yes && std::ranges::any_of(spec.mounts, is_repository))
    variables_["GIT_DISCOVERY_ACROSS_FILESYSTEM"] = "1";
}

Launch Sandbox::launch_for(const Command& command, const EnvironmentChanges& variables) const {
  EnvironmentChanges changes = variables;
  changes.insert(command.environment.begin(), command.environment.end());
  changes.insert(variables_.begin(), variables_.end());
  return {.arguments = command.arguments,
          .directory = command.directory,
          .environment = child_environment(changes)};
}

ProcessResult Sandbox::run(const Command& command, const RunOptions& options) {
  Launch launch =
      options.server == 0 ? launch_for(command, options.variables) : Launch{.arguments = command.arguments};
  if (options.server != 0) {
    EnvironmentChanges added = options.variables;
    if (const auto cases = command.environment.find(CMUTATE_CASES_VARIABLE);
        cases != command.environment.end())
      added.insert(*cases);
    for (const auto& [name, value] : added) launch.environment.push_back(name + "=" + value.value_or(""));
  }
  launch.limits = options.limits;
  launch.with_stand_ins = options.with_stand_ins;
  launch.records_inputs = options.records_inputs || options.server != 0;
  launch.transient_files = options.transient_files;
  launch.keep_descendants = options.keep_descendants;
  launch.server = options.server;
  ProcessResult result = run_launch(std::move(launch));
  if (options.server != 0 && result.ending == Ending::not_started) stop_server_for(command);
  return result;
}

ProcessResult Sandbox::run_interactively(const Command& command, const EnvironmentChanges& variables) {
  Launch launch = launch_for(command, variables);
  launch.with_stand_ins = true;
  launch.interactive = true;
  return run_launch(std::move(launch));
}

ProcessResult Sandbox::run_launch(Launch launch) {
  launch.is_unmutated = !is_always_strict_ && !is_edited_ && !probe_memory_.has_mutant_on();
  launch.usual_accesses = known_accesses_->all();
  ProcessResult result = supervisor_.run(std::move(launch));
  for (const OutsideAccess& act : result.outside_accesses)
    if (!act.denied) known_accesses_->add(act.text);
  return result;
}

std::string Sandbox::server_key(const Command& command) {
  Key key("server/1");
  key.add("program", command.arguments.at(0)).add("directory", command.directory.native());
  const Command served = for_server(command);
  for (const auto& [name, value] : served.environment) key.add(name, value ? "=" + *value : "");
  return key.finish();
}

int Sandbox::server_for(const Command& command, const Limits& limits) {
  const std::string key = server_key(command);
  if (!servers_.contains(key)) {
    if (servers_.size() >= most_servers) {
      const auto idlest =
          std::ranges::min_element(servers_, {}, [](auto& entry) { return entry.second.last_use; });
      supervisor_.stop_server(idlest->second.id);
      servers_.erase(idlest);
    }
    Launch launch = launch_for(for_server(command), {});
    launch.limits = limits;
    launch.records_inputs = true;
    servers_[key].id = supervisor_.start_server(std::move(launch)).value_or(0);
  }
  Server& server = servers_[key];
  server.last_use = ++uses_;
  return server.id;
}

void Sandbox::stop_server_for(const Command& command) {
  if (const auto server = servers_.extract(server_key(command))) supervisor_.stop_server(server.mapped().id);
}

void Sandbox::write(const Path& file, std::string_view text) {
  is_edited_ = true;
  supervisor_.edit(file, text);
}

bool Sandbox::reset() {
  is_edited_ = false;
  return supervisor_.reset();
}

} // namespace cmutate
