#include "engine/os/linux/folder_lock.hpp"

#include "engine/os/linux/interrupt.hpp"
#include "engine/support/error.hpp"
#include "engine/support/shell.hpp"

#include <fmt/chrono.h>

#include <csignal>
#include <fcntl.h>
#include <sstream>
#include <sys/file.h>
#include <thread>

namespace cmutate {
namespace {

Error held_by_another(const Path& file) {
  std::istringstream note(read_file(file));
  pid_t holder = 0;
  std::string since = "just now";
  std::getline(note >> holder >> std::ws, since);
  const std::string cause = fmt::format("{} is in use by another CMutate (pid {}, started {})",
                                        file.parent_path().string(), holder, since);
  if (holder == 0 || kill(holder, 0) == 0 || errno != ESRCH)
    return Error(cause, "Let it finish, or pass --wait.");
  return Error(
      cause + ", but no such process runs here",
      fmt::format("The holder is a child of it, or runs in another container or on another machine. Find it "
                  "with `{}` or in /proc/locks.",
                  shell_join(std::vector<std::string>{"fuser", "-v", file})));
}

} // namespace

FolderLock::FolderLock(const Path& folder, bool wait, Observer& observer) {
  const Path file = folder / file_name;
  std::error_code failure;
  fs::create_directories(folder, failure);
  file_ = Descriptor(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file_)
    throw Error(fmt::format("cannot write to {}: {}", folder.string(),
                            failure ? failure.message() : std::generic_category().message(errno)),
                "Check the path and its permissions.");
  for (bool first = true; flock(file_.get(), LOCK_EX | LOCK_NB) != 0; first = false) {
    checked(errno == EWOULDBLOCK ? 0 : -1, "cannot lock " + file.native());
    if (!wait) throw held_by_another(file);
    if (first) observer.note(fmt::format("{}; waiting", held_by_another(file).what()));
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    check_interrupt();
  }
  write_file(file, fmt::format("{} {:%F %T %z}\n", getpid(), fmt::localtime(std::time(nullptr))));
}

} // namespace cmutate
