#include "engine/os/linux/supervisor/watch.hpp"

#include "engine/os/linux/probe_layout.h"
#include "engine/os/linux/process_tree.hpp"
#include "engine/os/linux/supervisor/deadlock.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <fcntl.h>
#include <limits>
#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

namespace cmutate {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto time_between_checks = 25ms;
constexpr auto grace_after_term = 200ms;

/// Reading /proc costs, so long runs are checked less often.
Clock::duration time_to_next_check(Clock::duration run_time, bool was_told_to_end) {
  return was_told_to_end ? grace_after_term
                         : std::clamp<Clock::duration>(run_time / 20, time_between_checks, 100ms);
}

void record_status(int status, ProcessResult& result) {
  result.ending = WIFEXITED(status) ? Ending::exited : Ending::signalled;
  result.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
}

void record_usage(double cpu_seconds, std::uint64_t bytes, ProcessResult& result) {
  result.cpu_seconds = std::max(result.cpu_seconds, cpu_seconds);
  result.peak_memory = std::max(result.peak_memory, bytes);
}

/// True if a process is in its handler of a crash, as when a framework has started a debugger on it. The
/// kernel blocks a signal during its handler. A thread that blocks every signal proves nothing, nor does one
/// that reads SIGBUS and SIGIO from a descriptor, as QEMU does.
bool is_handling_a_crash(pid_t process) {
  const std::uint64_t blocked =
      std::strtoull(field_in("/proc/" + std::to_string(process) + "/status", "SigBlk:").c_str(), nullptr, 16);
  const auto is_blocked = [&](unsigned signal) { return ((blocked >> (signal - 1)) & 1U) != 0; };
  return !is_blocked(SIGURG) && !is_blocked(SIGIO) &&
         std::ranges::any_of(std::array<unsigned, 5>{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}, is_blocked);
}

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
}

} // namespace

Capture::Capture(std::uint64_t most_bytes, std::string start)
    : most_bytes_(most_bytes == 0 ? std::numeric_limits<std::uint64_t>::max() / 2 : most_bytes),
      text_(std::move(start)) {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
  read_end_ = Descriptor(ends[0]);
  write_end_ = Descriptor(ends[1]);
  fcntl(read_end_.get(), F_SETFL, O_NONBLOCK);
}

std::size_t Capture::drain() {
  static std::array<char, std::size_t{64} * 1024> buffer;
  if (!read_end_) return 0;
  const ssize_t count = read(read_end_.get(), buffer.data(), buffer.size());
  if (count == 0) read_end_ = {};
  if (count <= 0) return 0;
  text_.append(buffer.data(), static_cast<std::size_t>(count));
  if (text_.size() > 2 * most_bytes_) drop_middle();
  return static_cast<std::size_t>(count);
}

void Capture::drop_middle() {
  const std::uint64_t excess = text_.size() - most_bytes_;
  text_.erase(most_bytes_ / 2, excess);
  dropped_ += excess;
}

std::string Capture::take_text() {
  if (text_.size() > most_bytes_) drop_middle();
  if (dropped_ > 0) text_.insert(most_bytes_ / 2, "\n[" + std::to_string(dropped_) + " bytes left out]\n");
  return std::move(text_);
}

Descriptor open_signals() {
  sigset_t wanted;
  sigemptyset(&wanted);
  for (const int number : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) sigaddset(&wanted, number);
  sigprocmask(SIG_BLOCK, &wanted, nullptr);
  signal(SIGCHLD, SIG_DFL); // were it ignored, children would leave no status
  return Descriptor(checked(signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK), "cannot watch signals"));
}

void take_signals(int signals, int ignored) {
  for (signalfd_siginfo pending{}; read(signals, &pending, sizeof pending) > 0;) {
    const auto number = static_cast<int>(pending.ssi_signo);
    if (number != SIGCHLD && number != ignored) throw Shutdown{number};
  }
}

ProcessResult Watch::follow(const Launch& launch) {
  const Clock::time_point start = Clock::now();
  const Limits& limits = launch.limits;
  const bool limited = limits.wall_seconds > 0 || limits.cpu_seconds > 0 || limits.memory_bytes > 0;
  Clock::time_point next_check = limited ? start + time_between_checks : Clock::time_point::max();
  ProcessResult result;
  std::optional<Ending> exceeded;
  // As with CTest, a child in the background that holds the output keeps the run open.
  const auto output_is_open = [&] {
    return std::ranges::any_of(captures, [](const Capture* capture) { return capture->read_end() >= 0; });
  };
  for (bool ended = false; !ended || (output_is_open() && !starting && !exceeded);) {
    const auto left = std::chrono::duration_cast<std::chrono::microseconds>(next_check - Clock::now());
    await_events(launch.interactive, ended, std::max(left, 0us));
    ended = ended || read_ending(result);
    if (ended) child = 0;
    if (ended && result.ending == Ending::not_started) break;
    const Clock::time_point now = Clock::now();
    if (!exceeded) result.wall_seconds = std::chrono::duration<double>(now - start).count();
    if (now < next_check) continue;
    const bool was_warned = exceeded.has_value();
    if (!was_warned) exceeded = exceeded_limit(limits, result);
    if (exceeded) signal_all(was_warned || exceeded == Ending::over_memory ? SIGKILL : SIGTERM);
    next_check = now + time_to_next_check(now - start, exceeded.has_value());
  }
  for (Capture* capture : captures) capture->drain();
  if (exceeded) result.ending = *exceeded;
  return result;
}

void Watch::await_events(bool interactive, bool ended, std::chrono::microseconds most) {
  std::vector<pollfd> waits = {
      {supervisor_socket, POLLIN, 0}, {signals, POLLIN, 0}, {ended ? -1 : server_socket, POLLIN, 0}};
  std::size_t taken = 0;
  bool just_ended = false;
  for (Capture* capture : captures) {
    const bool was_open = capture->read_end() >= 0;
    taken += capture->drain();
    just_ended |= was_open && capture->read_end() < 0;
  }
  // Waking for each line of a chatty test would cost more than the test: after a trickle, let the pipe fill.
  const bool trickle = taken > 0 && taken < 8192 && !ended;
  if (trickle) most = std::min<std::chrono::microseconds>(most, 1ms);
  if (just_ended) most = 0us;
  if (!trickle)
    for (const Capture* capture : captures) waits.push_back({capture->read_end(), POLLIN, 0});
  const timespec timeout{most.count() / 1'000'000, most.count() % 1'000'000 * 1000};
  ppoll(waits.data(), waits.size(), &timeout, nullptr);
  if (waits[1].revents != 0) take_signals(signals, interactive ? SIGINT : 0);
  if (waits[0].revents != 0) throw Shutdown{SIGTERM};
}

bool Watch::read_ending(ProcessResult& result) const {
  if (server_socket >= 0) return read_ending_from_server(result);
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, WNOHANG, &usage) != child) return false;
  record_status(status, result);
  record_usage(seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime), usage.ru_maxrss * 1024, result);
  return true;
}

bool Watch::read_ending_from_server(ProcessResult& result) const {
  pollfd report{server_socket, POLLIN, 0};
  if (poll(&report, 1, 0) <= 0) return false;
  std::int32_t ready = 0;
  cmutate_fork_result fork{};
  if (starting ? receive_bytes(server_socket, &ready, sizeof ready)
               : receive_bytes(server_socket, &fork, sizeof fork)) {
    record_status(static_cast<int>(fork.wait_status), result);
    record_usage(static_cast<double>(fork.cpu_microseconds) / 1e6, fork.peak_kilobytes * 1024, result);
  } else {
    result.code = EPIPE;
  }
  return true;
}

std::vector<pid_t> Watch::processes() const {
  std::vector<pid_t> roots = children_of(getpid());
  std::erase_if(roots, [&](pid_t process) { return bystanders.contains(process); });
  if (server_socket >= 0 && !starting && child != 0) roots.push_back(child);
  return with_descendants(std::move(roots));
}

std::optional<Ending> Watch::exceeded_limit(const Limits& limits, ProcessResult& result) const {
  const std::vector<pid_t> running = processes();
  const Usage usage = usage_of(running);
  record_usage(usage.cpu_seconds, usage.resident_bytes, result);
  if (limits.memory_bytes > 0 && usage.resident_bytes > limits.memory_bytes) return Ending::over_memory;
  const auto unless_crashed = [&](Ending ending) {
    return std::ranges::any_of(running, is_handling_a_crash) ? Ending::crashed_and_stalled : ending;
  };
  if (limits.cpu_seconds > 0 && usage.cpu_seconds > limits.cpu_seconds)
    return unless_crashed(Ending::over_cpu_time);
  if (limits.wall_seconds > 0 && result.wall_seconds > limits.wall_seconds &&
      result.wall_seconds - longest_cpu_wait(running) > limits.wall_seconds)
    return unless_crashed(Ending::over_wall_time);
  // A timer that is set during the proof must count too.
  if (can_only_wake_itself && are_deadlocked([&] { return processes(); }) && can_only_wake_itself())
    return unless_crashed(Ending::deadlocked);
  return std::nullopt;
}

void Watch::signal_all(int signal) const {
  for (const pid_t process : processes()) kill(process, signal);
}

} // namespace cmutate
