#include "tests/end-to-end/many-machines/one_node_slurm.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"
#include "tests/support/loopback_port.hpp"
#include "tests/support/processes.hpp"

#include <fmt/core.h>

namespace cmutate::test {
namespace {

constexpr const char* slurm_configuration = R"(ClusterName=test
SlurmctldHost=localhost({address})
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmctldLogFile={folder}/slurmctld.log
SlurmdLogFile={folder}/slurmd.log
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
MailProg=/bin/true
ReturnToService=2
NodeName=node NodeHostname=localhost NodeAddr={address} CPUs=4
PartitionName=short Nodes=ALL Default=YES State=UP
)";

/// Slurm's daemons listen on the address of the host's name. Empty unless that is a loopback address.
std::string loopback_address_of_host() {
  const Words answer =
      shell_split(run_tool({{"sh", "-c", R"sh(getent -s files ahostsv4 "$(uname -n)")sh"}}).output);
  return !answer.empty() && answer.front().starts_with("127.") ? answer.front() : "";
}

/// Where it is not, as in most containers, they get a host name of their own.
Words on_loopback(Words command) {
  if (loopback_address_of_host().empty())
    command.insert(command.begin(),
                   {"unshare", "--uts", "sh", "-c", R"(hostname localhost && exec "$@")", "sh"});
  return command;
}

void write_slurm_configuration(const Path& folder) {
  std::string address = loopback_address_of_host();
  if (address.empty()) address = "127.0.0.1";
  const LoopbackPort controller(address);
  const LoopbackPort node(address);
  write_file(
      folder / "slurm.conf",
      fmt::format(fmt::runtime(slurm_configuration), fmt::arg("address", address),
                  fmt::arg("controller_port", controller.number()), fmt::arg("node_port", node.number()),
                  fmt::arg("user", trim(must_run({"id", "-un"}))), fmt::arg("folder", folder.native())));
}

} // namespace

std::string OneNodeSlurm::why_impossible() {
  if (!fs::exists("/usr/sbin/slurmctld") || !fs::exists("/usr/sbin/slurmd") || !find_program("sbatch"))
    return "Slurm is not installed; scripts/test installs it on Debian 12";
  if (!run_tool({on_loopback({"true"})}).succeeded())
    return "Slurm would listen beyond loopback: the host's name leads elsewhere, and cannot be changed";
  return {};
}

OneNodeSlurm::OneNodeSlurm() {
  const std::string folder = folder_.path();
  fs::permissions(folder, fs::perms::group_exec | fs::perms::others_exec, fs::perm_options::add);
  for (const char* name : {"state", "spool"}) fs::create_directory(folder_.path() / name);
  write_slurm_configuration(folder);
  must_run({"/usr/sbin/mungekey", "--create", "--keyfile=" + folder + "/munge.key"});
  start({"/usr/sbin/munged", "--socket=" + folder + "/munge.socket", "--key-file=" + folder + "/munge.key",
         "--pid-file=" + folder + "/munged.pid", "--seed-file=" + folder + "/munge.seed",
         "--log-file=" + folder + "/munged.log"});
  start({"/usr/sbin/slurmctld"});
  start({"/usr/sbin/slurmd", "-N", "node"});
  if (!eventually([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        return run_tool({{"sinfo", "--noheader", "--format=%t"}, {}, environment()}).output == "idle\n";
      }))
    throw std::runtime_error("Slurm did not come up:\n" + read_file(folder + "/slurmctld.log") +
                             read_file(folder + "/slurmd.log"));
}

void OneNodeSlurm::start(const Words& daemon) {
  const ProcessResult result = daemons_.run({.arguments = on_loopback(daemon),
                                             .environment = child_environment(environment()),
                                             .keep_descendants = true});
  if (!result.succeeded()) throw std::runtime_error(daemon.front() + " did not start: " + result.output);
}

std::string OneNodeSlurm::ask(const Words& command) const {
  return tool_output({command, {}, environment()});
}

Words OneNodeSlurm::listening_known_accesses() const {
  const std::string sockets =
      must_run({"ss", "--no-header", "--listening", "--tcp", "--udp", "--numeric", "--processes"});
  Words addresses;
  for (const std::string daemon : {"munged", "slurmctld", "slurmd"}) {
    const std::string owner = fmt::format("pid={},", trim(read_file(folder_.path() / (daemon + ".pid"))));
    for (const std::string_view line : split_lines(sockets))
      if (line.find(owner) != std::string_view::npos) addresses.push_back(shell_split(line).at(4));
  }
  return addresses;
}

} // namespace cmutate::test
