// The process behind `Supervisor`. It is a separate program because forking a large, threaded one is slow and
// unsafe, and because something must survive to clean up when CMutate is killed.
#include "engine/os/linux/guard/guard.hpp"
#include "engine/os/linux/probe_layout.h"
#include "engine/os/linux/process_tree.hpp"
#include "engine/os/linux/supervisor/mounted_view.hpp"
#include "engine/os/linux/supervisor/spawn.hpp"
#include "engine/os/linux/supervisor/watch.hpp"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <malloc.h>
#include <map>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace cmutate {
namespace {

constexpr double grace_for_leftovers = 0.2;
constexpr double grace_at_the_end = 1;

class Session {
public:
  void serve() {
    int signal = SIGTERM;
    try {
      for (SupervisorRequest request; await(request) && send_message(supervisor_socket, answer(request));) {
      }
    } catch (const Shutdown& shutdown) {
      signal = shutdown.signal;
    }
    servers_.clear();
    end_children({}, signal, grace_at_the_end);
  }

private:
  bool await(SupervisorRequest& request) const {
    std::array<pollfd, 2> waits = {{{supervisor_socket, POLLIN, 0}, {signals_.get(), POLLIN, 0}}};
    while (poll(waits.data(), waits.size(), -1) < 0 || waits[0].revents == 0) take_signals(signals_.get());
    return receive_message(supervisor_socket, request);
  }

  SupervisorReply answer(const SupervisorRequest& request) {
    SupervisorReply reply;
    try {
      switch (request.kind) {
      case RequestKind::prepare:
        view_.prepare(request.view);
        if (request.view.guarded) guard_.emplace(view_);
        reply.overlaid = view_.overlaid_folders();
        break;
      case RequestKind::run:
        reply.result = run(request.launch);
        reply.inputs = take_inputs(request.launch);
        break;
      case RequestKind::start_server:
        reply.server = start_server(request.launch);
        break;
      case RequestKind::stop_server:
        stop_server(request.launch.server);
        break;
      case RequestKind::edit:
        view_.edit(request.file, request.text);
        break;
      case RequestKind::reset:
        if (!kept_.empty()) end_leftovers();
        reply.discarded_files = guard_ && guard_->reset();
        reply.discarded_files |= view_.reset();
        break;
      }
    } catch (const std::exception& failure) {
      reply.failure = failure.what();
    }
    return reply;
  }

  ProcessResult run(const Launch& launch) {
    const auto server = servers_.find(launch.server);
    const bool forks = launch.server != 0;
    if (forks && server == servers_.end()) return {.code = EPIPE};
    Capture output(launch.limits.output_bytes, forks ? server->second.early_output : "");
    std::optional<Capture> errors;
    if (launch.errors_apart) errors.emplace(launch.limits.output_bytes);

    Watch watch{.signals = signals_.get(), .bystanders = bystanders(), .captures = {&output}};
    if (guard_ && kept_.empty() && !view_.spec().is_disposable)
      watch.can_only_wake_itself = [&] { return !guard_->has_timer(); };
    if (errors) watch.captures.push_back(&*errors);
    if (guard_) guard_->begin_run(launch, server_pids());
    {
      const Descriptor out = output.take_write_end();
      const Descriptor err = errors ? errors->take_write_end() : Descriptor();
      const int rules = view_.landlock_rules();
      if (forks) watch.server_socket = server->second.socket.get();
      watch.child = forks ? server->second.fork(launch, out.get(), rules).value_or(-EPIPE)
                          : start(launch, {out.get(), err ? err.get() : out.get(), rules});
    }
    ProcessResult result = watch.child < 0 ? ProcessResult{.code = -watch.child} : watch.follow(launch);
    if (forks && result.ending == Ending::not_started) stop_server(launch.server);
    if (launch.keep_descendants && result.ending == Ending::exited)
      for (const pid_t child : children_of(getpid())) kept_.insert(child);
    else
      end_leftovers();
    if (guard_) guard_->end_run(result, launch.keep_descendants);

    result.truncated = output.truncated() || (errors && errors->truncated());
    result.output = output.take_text();
    if (errors) result.errors = errors->take_text();
    return result;
  }

  std::string take_inputs(const Launch& launch) {
    if (!guard_ || !launch.records_inputs) return input_text(InputKind::unknown) + '\0';
    const auto server = servers_.find(launch.server);
    return (server == servers_.end() ? "" : server->second.early_inputs) + guard_->take_inputs();
  }

  pid_t start(const Launch& launch, const ChildDescriptors& descriptors, const Path& file = {}) {
    const auto start_child = [&] { return spawn(launch, descriptors, file); };
    return guard_ ? guard_->start(start_child) : start_child();
  }

  /// The server runs no mutant. It is guarded, but under no Landlock rules, so that each fork can take the
  /// newest.
  int start_server(Launch launch) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "cannot make a socket");
    ForkServer server{.socket = Descriptor(ends[0])};
    Capture output(launch.limits.output_bytes);
    ask_to_serve(launch.environment);
    if (guard_) guard_->begin_run(launch, server_pids());
    {
      const Descriptor servers_end(ends[1]);
      const Descriptor out = output.take_write_end();
      server.pid = start(launch, {out.get(), out.get(), -1, servers_end.get()},
                         view_.stable_path_to(launch.arguments.at(0)));
    }
    if (server.pid < 0) return 0;
    Watch watch{server.pid, server.socket.get(), true, signals_.get(), bystanders(), {&output}};
    ProcessResult start_up = watch.follow(launch);
    if (guard_) guard_->end_run(start_up, false);
    server.early_output = output.take_text();
    server.early_inputs = take_inputs(launch);
    const pid_t pid = server.pid;
    servers_.emplace(pid, std::move(server));
    // Files made before `main` would not survive the next reset, and a denial there would go unreported.
    const bool left_traces =
        view_.changed() || (guard_ && guard_->changed()) || !start_up.outside_accesses.empty();
    if (start_up.succeeded() && !left_traces) return pid;
    stop_server(pid);
    end_leftovers();
    return 0;
  }

  void stop_server(pid_t pid) {
    if (servers_.erase(pid) == 0) return;
    kill(pid, SIGKILL);
    waitpid(pid, nullptr, 0);
  }

  std::set<pid_t> server_pids() const {
    std::set<pid_t> pids;
    for (const auto& [pid, server] : servers_) pids.insert(pid);
    return pids;
  }

  std::set<pid_t> bystanders() const {
    std::set<pid_t> pids = server_pids();
    pids.insert(kept_.begin(), kept_.end());
    return pids;
  }

  void end_leftovers() {
    kept_.clear();
    end_children(bystanders(), SIGTERM, grace_for_leftovers);
  }

  Descriptor signals_ = open_signals();
  MountedView view_;
  std::optional<Guard> guard_;
  std::map<pid_t, ForkServer> servers_;
  std::set<pid_t> kept_;
};

} // namespace
} // namespace cmutate

int main() {
  // With adaptive thresholds, the allocator would keep the memory of one flood of output for good.
  for (const int threshold : {M_MMAP_THRESHOLD, M_TRIM_THRESHOLD}) mallopt(threshold, 1 << 20);
  // Further arenas make the allocator read files, and a filtered thread would wait for that with a lock held.
  mallopt(M_ARENA_MAX, 1);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  fcntl(cmutate::supervisor_socket, F_SETFD, FD_CLOEXEC);
  try {
    cmutate::Session().serve();
  } catch (const std::exception&) {
    return 1;
  }
}
