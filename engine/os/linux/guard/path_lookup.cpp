#include "engine/os/linux/guard/path_lookup.hpp"

#include <algorithm>
#include <fcntl.h>

namespace cmutate {
namespace {

constexpr int most_links_in_a_path = 40;

/// The kernel's walk along a path. It is done by hand because "/proc/self", and so "/dev/stdout", must mean
/// the caller.
class PathWalk {
public:
  PathWalk(const Call& call, const StandIns& stand_ins) : call_(call), stand_ins_(stand_ins) {}

  FoundFile run(const Path& path, Links links) && {
    push(path);
    while (!names_.empty() && found_.error == 0 && !found_.path.empty()) {
      const std::string name = std::move(names_.back());
      names_.pop_back();
      step(name, !names_.empty() || links == Links::followed);
    }
    return std::move(found_);
  }

private:
  void push(const Path& path) {
    if (path.is_absolute()) found_.path = "/";
    const std::size_t start = names_.size();
    for (const Path& name : path.relative_path())
      if (!name.empty()) names_.push_back(name);
    if (names_.size() == start) names_.emplace_back(".");
    std::reverse(names_.begin() + static_cast<std::ptrdiff_t>(start), names_.end());
  }

  void step(const std::string& name, bool follows) {
    Path& path = found_.path;
    if (name == "..")
      path = path.parent_path();
    else if (path == "/proc" && (name == "self" || name == "thread-self"))
      path = call_.proc();
    else if (name != ".")
      path /= name;
    const Path place = stand_ins_.locate(path);
    found_.by_stand_in |= place != path;
    if (lstat(place.c_str(), &found_.status.emplace()) != 0) {
      if (errno != ENOENT || !names_.empty()) found_.error = errno;
      found_.status.reset();
    } else if (S_ISLNK(found_.status->st_mode) && follows) {
      follow(place);
    }
  }

  void follow(const Path& link) {
    std::error_code failure;
    const Path target = fs::read_symlink(link, failure);
    if (failure || ++links_ > most_links_in_a_path) {
      if (failure == std::errc::permission_denied) throw UnreadableCall{EACCES};
      found_.error = failure ? failure.value() : ELOOP;
    } else if (is_nameless(link, target)) {
      found_.path.clear();
      found_.link = link;
    } else {
      found_.path = found_.path.parent_path();
      push(target);
    }
  }

  /// Links in a process's folder lead to pipes and removed files too.
  static bool is_nameless(const Path& link, const Path& target) {
    struct stat status = {};
    return is_within(link, "/proc") && link.parent_path() != "/proc" &&
           (!target.is_absolute() || (stat(link.c_str(), &status) == 0 && status.st_nlink == 0));
  }

  const Call& call_;
  const StandIns& stand_ins_;
  FoundFile found_;
  /// Those that are left, the next one last.
  std::vector<std::string> names_;
  int links_ = 0;
};

} // namespace

FoundFile look_up(const Call& call, int descriptor, const Path& text, Links links,
                  const StandIns& stand_ins) {
  Path start = call.proc();
  if (text.is_absolute())
    start /= "root";
  else
    start /= descriptor == AT_FDCWD ? "cwd" : "fd/" + std::to_string(descriptor);
  const Path rest = text.relative_path();
  return PathWalk(call, stand_ins).run(start / rest, rest.empty() ? Links::followed : links);
}

} // namespace cmutate
