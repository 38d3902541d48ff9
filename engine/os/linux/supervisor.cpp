#include "engine/os/linux/supervisor.hpp"

#include "engine/os/linux/interrupt.hpp"
#include "engine/os/linux/probe_layout.h"
#include "engine/os/linux/process_tree.hpp"
#include "engine/support/installation.hpp"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace cmutate {
namespace {

/// The children that this process started or inherited. Any other child is an orphan of a dead supervisor.
struct KnownChildren {
  KnownChildren() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (const pid_t inherited : children_of(getpid())) pids.insert(inherited);
  }
  std::mutex mutex;
  std::set<pid_t> pids;
};

KnownChildren& known_children() {
  static KnownChildren children;
  return children;
}

pid_t spawn_supervisor(int socket, const View& view, const SupervisorOptions& options) {
  std::string program = helper_program("supervisor");
  std::string probe_memory = CMUTATE_PROBE_MEMORY_ARGUMENT + view.probe_memory.native();
  const std::array<char*, 3> arguments = {program.data(),
                                          view.probe_memory.empty() ? nullptr : probe_memory.data()};
  const std::array<char*, 1> no_environment = {};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, supervisor_socket);
  posix_spawn_file_actions_addclosefrom_np(&actions, supervisor_socket + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // In a session of its own it outlives a SIGKILL to CMutate's group, and can clean up.
  if (!options.foreground) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  KnownChildren& children = known_children();
  const std::scoped_lock lock(children.mutex);
  pid_t pid = 0;
  const int failure =
      posix_spawn(&pid, program.c_str(), &actions, &attributes, arguments.data(), no_environment.data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (failure != 0) throw Error("cannot start " + program + ": " + std::generic_category().message(failure));
  children.pids.insert(pid);
  return pid;
}

} // namespace

Supervisor::Supervisor(const View& view, const SupervisorOptions& options)
    : folders_{view.layers, view.scratch} {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "cannot make a socket");
  socket_ = Descriptor(ends[0]);
  pid_ = spawn_supervisor(Descriptor(ends[1]).get(), view, options);
  try {
    overlaid_ = ask({.kind = RequestKind::prepare, .view = view}).overlaid;
  } catch (...) {
    stop();
    throw;
  }
}

Supervisor::~Supervisor() {
  stop();
}

void Supervisor::stop() {
  if (pid_ == 0) return;
  socket_ = {};
  int status = 0;
  waitpid(pid_, &status, 0);
  KnownChildren& children = known_children();
  const std::scoped_lock lock(children.mutex);
  children.pids.erase(std::exchange(pid_, 0));
  if (WIFEXITED(status)) return;
  end_children(children.pids, SIGKILL, 0);
  for (const Path& folder : folders_) (void)try_remove_tree(folder);
}

SupervisorReply Supervisor::ask(const SupervisorRequest& request) {
  SupervisorReply reply;
  bool alive = send_message(socket_.get(), request);
  if (alive) {
    std::array<pollfd, 2> waits = {{{socket_.get(), POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}}};
    while (poll(waits.data(), waits.size(), -1) < 0 && errno == EINTR) {
    }
    try {
      check_interrupt();
    } catch (const Interrupted& interrupt) {
      kill(pid_, interrupt.signal); // it passes the signal on
      stop();
      throw;
    }
    alive = receive_message(socket_.get(), reply);
  }
  if (!alive) {
    stop();
    check_interrupt();
    throw SupervisorLost();
  }
  if (!reply.failure.empty()) throw Error(reply.failure);
  return reply;
}

ProcessResult Supervisor::run(Launch launch) {
  constexpr std::size_t most_known_lists = 4096;
  SupervisorReply reply = ask({.kind = RequestKind::run, .launch = std::move(launch)});
  if (known_inputs_.lists.size() >= most_known_lists) known_inputs_ = {};
  const auto list = std::make_shared<const std::string>(std::move(reply.inputs));
  reply.result.inputs.lists = {*known_inputs_.lists.insert(list).first};
  return std::move(reply.result);
}

std::optional<int> Supervisor::start_server(Launch launch) {
  const int server = ask({.kind = RequestKind::start_server, .launch = std::move(launch)}).server;
  return server == 0 ? std::nullopt : std::optional(server);
}

void Supervisor::stop_server(int server) {
  ask({.kind = RequestKind::stop_server, .launch = {.server = server}});
}

void Supervisor::edit(const Path& file, std::string_view text) {
  ask({.kind = RequestKind::edit, .file = file, .text = std::string(text)});
}

bool Supervisor::reset() {
  return ask({.kind = RequestKind::reset}).discarded_files;
}

Path Supervisor::in_view(const Path& file) const {
  return Path("/proc") / std::to_string(pid_) / "root" / file.relative_path();
}

std::vector<std::string> child_environment(const EnvironmentChanges& changes) {
  // A job server that a child cannot use makes `make` drop to one job. The key is a secret of CMutate's own.
  static const std::set<std::string_view> withheld = {"MAKEFLAGS",
                                                      "MFLAGS",
                                                      "MAKELEVEL",
                                                      "STRYKER_DASHBOARD_API_KEY",
                                                      CMUTATE_PROBE_MEMORY_VARIABLE,
                                                      CMUTATE_BUILD_LOG_VARIABLE};
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    const std::string name(variable.substr(0, variable.find('=')));
    if (!withheld.contains(name) && !changes.contains(name)) variables.emplace_back(variable);
  }
  for (const auto& [name, value] : changes)
    if (value) variables.push_back(name + "=" + *value);
  return variables;
}

double total_cpu_seconds() {
  return usage_of(with_descendants({getpid()})).cpu_seconds;
}

} // namespace cmutate
