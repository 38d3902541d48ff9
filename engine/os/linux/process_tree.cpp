#include "engine/os/linux/process_tree.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace cmutate {

std::vector<std::filesystem::path> threads_of(pid_t process) {
  std::vector<std::filesystem::path> threads;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry("/proc/" + std::to_string(process) + "/task", gone), end;
       entry != end; entry.increment(gone))
    threads.push_back(entry->path());
  return threads;
}

pid_t parent_of(pid_t process) {
  return std::atoi(field_in("/proc/" + std::to_string(process) + "/status", "PPid:").c_str());
}

std::vector<pid_t> find_children_among_all(pid_t parent) {
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const pid_t process = std::atoi(entry.path().filename().c_str());
    if (process > 0 && parent_of(process) == parent) children.push_back(process);
  }
  return children;
}

std::vector<pid_t> children_of(pid_t parent) {
  static const bool kernel_lists_children = access("/proc/thread-self/children", R_OK) == 0;
  if (!kernel_lists_children) return find_children_among_all(parent);
  std::vector<pid_t> children;
  for (const auto& thread : threads_of(parent)) {
    std::ifstream list(thread / "children");
    for (pid_t child = 0; list >> child;) children.push_back(child);
  }
  return children;
}

std::vector<pid_t> with_descendants(std::vector<pid_t> processes) {
  for (std::size_t next = 0; next < processes.size(); ++next)
    for (const pid_t child : children_of(processes[next])) processes.push_back(child);
  return processes;
}

std::string field_in(const std::filesystem::path& file, std::string_view label) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);)
    if (line.starts_with(label)) return line.substr(label.size());
  return {};
}

Usage usage_of(const std::vector<pid_t>& processes) {
  constexpr int first_cpu_field = 14; // as proc(5) counts them
  constexpr int last_cpu_field = 17;
  constexpr int resident_field = 24;
  Usage usage;
  for (const pid_t process : processes) {
    std::string line;
    std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), line, '\0');
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    std::string field;
    for (int number = 3; number <= resident_field && fields >> field; ++number) {
      if (number >= first_cpu_field && number <= last_cpu_field)
        usage.cpu_seconds += std::stod(field) / static_cast<double>(sysconf(_SC_CLK_TCK));
      if (number == resident_field) usage.resident_bytes += std::stoull(field) * sysconf(_SC_PAGESIZE);
    }
  }
  return usage;
}

double longest_cpu_wait(const std::vector<pid_t>& processes) {
  double longest = 0;
  for (const pid_t process : processes)
    for (const auto& thread : threads_of(process)) {
      double running = 0;
      double waiting = 0;
      std::ifstream(thread / "schedstat") >> running >> waiting;
      longest = std::max(longest, waiting / 1e9);
    }
  return longest;
}

void end_children(const std::set<pid_t>& spared, int signal, double grace_seconds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(grace_seconds);
  for (bool first = true;; first = false) {
    std::vector<pid_t> children = children_of(getpid());
    std::erase_if(children, [&](pid_t child) { return spared.contains(child); });
    if (children.empty()) return;
    const bool overdue = std::chrono::steady_clock::now() >= deadline;
    if (first || overdue)
      for (const pid_t process : with_descendants(children)) kill(process, overdue ? SIGKILL : signal);
    bool reaped = false;
    for (const pid_t child : children) reaped |= waitpid(child, nullptr, WNOHANG) == child;
    if (!reaped) std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
}

} // namespace cmutate
