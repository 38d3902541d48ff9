#include "engine/os/linux/guard/input_recorder.hpp"

#include "engine/os/linux/guard/file_call.hpp"
#include "engine/os/linux/variable_report.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <fcntl.h>

namespace cmutate {
namespace {

/// A mutant in a loop could otherwise fill the memory with them.
constexpr std::size_t most_recorded_paths = 200'000;
/// The kernel's limit on scripts that serve as interpreters.
constexpr int most_interpreters = 4;

/// Absolute, but with the links and `..` that the caller wrote, since a changed link is a changed input.
std::string spelled_path(const Call& call, FileArgument where) {
  std::string text = where.path == no_argument ? "" : call.read_text(call.argument(where.path));
  if (text.starts_with('/')) return text;
  const int descriptor = where.descriptor == no_argument ? AT_FDCWD : call.number(where.descriptor);
  std::error_code failure;
  const Path start = fs::read_symlink(
      call.proc() / (descriptor == AT_FDCWD ? "cwd" : "fd/" + std::to_string(descriptor)), failure);
  if (failure == std::errc::permission_denied) throw UnreadableCall{EACCES};
  if (!start.is_absolute()) return {};
  return text.empty() || text == "." ? start : start / text;
}

Path without_links(const Path& path) {
  std::error_code unreadable;
  const Path real = fs::weakly_canonical(path, unreadable);
  return normal_path(unreadable ? path : real, "/");
}

/// Keeps a link at the end of the path.
Path without_links_above(const Path& path) {
  const Path name = path.has_filename() ? path : path.parent_path();
  return normal_path(name.filename(), without_links(name.parent_path()));
}

fs::file_type type_at(const Path& path) {
  std::error_code unreadable;
  const fs::file_type type = fs::symlink_status(path, unreadable).type();
  return unreadable ? fs::file_type::not_found : type;
}

/// The program that a script's `#!` line names, which the kernel opens without a system call.
std::string interpreter_of(const std::string& script) {
  std::array<char, 256> bytes{};
  const Descriptor file(open(script.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file || read(file.get(), bytes.data(), bytes.size() - 1) < 0) return {};
  const std::string_view line = bytes.data();
  const std::size_t start = line.find('/');
  if (!line.starts_with("#!") || start == std::string_view::npos) return {};
  return std::string(line.substr(start, line.find_first_of(" \t\n", start) - start));
}

/// The words of a command that may be names of variables, as in `sh -c 'test -n "$SLOW"'`.
std::set<std::string> variables_in_command(const std::vector<std::string>& arguments) {
  const auto is_in_word = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  const auto is_lower = [](unsigned char letter) { return std::islower(letter) != 0; };
  const auto is_digit = [](unsigned char letter) { return std::isdigit(letter) != 0; };
  std::set<std::string> names;
  for (const std::string& text : arguments)
    for (auto start = text.begin(); (start = std::find_if(start, text.end(), is_in_word)) != text.end();) {
      const auto end = std::find_if_not(start, text.end(), is_in_word);
      const bool is_expanded = start != text.begin() && (start[-1] == '$' || start[-1] == '{');
      // A word with several digits is more likely a key than a name, and must not get into the history.
      const bool looks_like_name =
          std::none_of(start, end, is_lower) && std::count_if(start, end, is_digit) < 2;
      if (!is_digit(*start) && (is_expanded || looks_like_name)) names.emplace(start, end);
      start = end;
    }
  for (const char* shells_own : {"_", "PWD", "OLDPWD", "SHLVL"}) names.erase(shells_own);
  return names;
}

} // namespace

void InputRecorder::begin_run(const Launch& launch) {
  is_complete_ = true;
  arguments_ = launch.arguments;
  attempts_to_start_ = programs_ = reporting_programs_ = 0;
  // A fork server's program is started by another path.
  if (launch.server == 0 && !launch.arguments.empty()) note_use(InputKind::read, launch.arguments.front());
}

std::string InputRecorder::end_run() {
  if (programs_ > reporting_programs_) {
    inputs_.insert(input_text(InputKind::unreported_variables));
    for (const std::string& name : variables_in_command(arguments_))
      inputs_.insert(input_text(InputKind::variable, name));
  }
  // libc searches for programs without a call of getenv.
  if (attempts_to_start_ > 1) inputs_.insert(input_text(InputKind::variable, "PATH"));
  if (!is_complete_) inputs_ = {input_text(InputKind::unknown)};
  std::string list;
  for (const std::string& input : inputs_) list.append(input).append(1, '\0');
  inputs_.clear();
  noted_.clear();
  return list;
}

void InputRecorder::note(const Call& call) try {
  is_complete_ &= inputs_.size() + noted_.size() + made_.size() < most_recorded_paths;
  if (is_complete_) note_file_call(call);
} catch (const UnreadableCall& unreadable) {
  is_complete_ &= !unreadable.is_hidden();
} catch (const std::exception&) {
  is_complete_ = false;
}

void InputRecorder::note_file_call(const Call& call) {
  const Effect effect = call.entry->effect;
  const FileArgument file = call.entry->file;
  if (effect == Effect::alter_file || (file.path == no_argument && file.descriptor == no_argument)) return;
  const std::string path = spelled_path(call, file);
  const std::string_view report = CMUTATE_VARIABLE_REPORT;
  if (path == report) {
    ++reporting_programs_;
  } else if (path.starts_with(report)) {
    inputs_.insert(input_text(InputKind::variable, path.substr(report.size())));
  } else if (effect == Effect::open_file) {
    note_open(path, open_arguments(call).first);
  } else if (effect == Effect::make_file) {
    note_use(InputKind::found, path);
    if (type_at(path) == fs::file_type::not_found) note_making(path);
    noted_.clear(); // a new link gives a known path another meaning
  } else if (effect == Effect::rename_file || effect == Effect::link_file) {
    note_move(path, spelled_path(call, call.entry->destination));
  } else if (call.entry->name.starts_with("execve")) {
    note_program(path);
  } else if (call.entry->name.starts_with("getdents")) {
    const Path stand_ins = view_.spec().scratch / "stand-ins";
    note_use(InputKind::listed, is_within(path, stand_ins) ? path.substr(stand_ins.native().size()) : path);
  } else {
    // A program may go by a file's size or time, as Python does for its compiled modules.
    note_use(call.entry->name.find("stat") == std::string_view::npos ? InputKind::found : InputKind::read,
             path);
  }
}

void InputRecorder::note_open(const std::string& path, int flags) {
  if (!is_tracked(path)) return;
  if ((flags & (O_CREAT | O_TRUNC)) != 0) {
    const bool is_new = type_at(path) == fs::file_type::not_found;
    const bool is_emptied = (flags & (O_TRUNC | O_EXCL)) == O_TRUNC;
    const bool only_appends = (flags & (O_ACCMODE | O_EXCL)) == O_WRONLY;
    if (!is_emptied && !only_appends) note_use(InputKind::read, path);
    if (is_new || (is_emptied && access(path.c_str(), W_OK) == 0)) note_making(without_links(path));
    return;
  }
  note_use((flags & O_ACCMODE) == O_WRONLY ? InputKind::found : InputKind::read, path);
}

void InputRecorder::note_program(const std::string& path) {
  ++attempts_to_start_;
  if (!is_tracked(path) || access(path.c_str(), X_OK) == 0) ++programs_;
  std::string program = path;
  for (int depth = 0; depth <= most_interpreters && is_tracked(program); ++depth) {
    note_use(InputKind::read, program);
    program = interpreter_of(program);
  }
}

/// Under its new name a file counts as made by the run, so it is an input under its old one.
void InputRecorder::note_move(const std::string& path, const std::string& destination) {
  note_use(InputKind::read, path);
  const fs::file_type type = type_at(path);
  if (type == fs::file_type::directory && is_tracked(path) && !is_made(without_links(path))) {
    note_use(InputKind::listed, path);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path))
      note_use(entry.is_directory() ? InputKind::listed : InputKind::read, entry.path());
  }
  if (type != fs::file_type::not_found && type_at(destination) != fs::file_type::directory)
    note_making(destination);
  noted_.clear();
}

void InputRecorder::note_making(const std::string& path) {
  if (!is_tracked(path)) return;
  const Path place = without_links_above(path);
  note_use(InputKind::found, place.parent_path());
  made_.insert(place);
  // A test may use a file if it is there, and make it if not. In a folder that is shared, though, the file
  // that turns up is another run's.
  if (view_.place_of(place).kind == Place::Kind::own) return;
  for (const std::string& name : {path, place.native()}) inputs_.erase(input_text(InputKind::missing, name));
}

void InputRecorder::note_use(InputKind kind, const std::string& path) {
  if (!is_tracked(path) || !noted_.insert(input_text(kind, path)).second) return;
  std::string name = path;
  if (!made_.empty()) {
    const Path real = without_links(path);
    if (is_made(real) || !is_tracked(real)) return;
    if (is_made(normal_path(path, "/")) || is_made(without_links_above(path))) name = real;
  }
  const fs::file_type type = type_at(name);
  if (type == fs::file_type::not_found)
    inputs_.insert(input_text(InputKind::missing, name));
  else if (type == fs::file_type::regular || type == fs::file_type::directory ||
           type == fs::file_type::symlink)
    inputs_.insert(input_text(kind, name));
}

bool InputRecorder::is_tracked(const std::string& text) const {
  if (!text.starts_with('/')) return false;
  const Path path = text;
  static const Path proc = "/proc";
  static const Path sys = "/sys";
  static const Path dev = "/dev";
  return !is_within(path, proc) && !is_within(path, sys) && !is_within(path, view_.spec().scratch) &&
         (!is_within(path, dev) || text.starts_with("/dev/shm/"));
}

bool InputRecorder::is_made(const Path& path) const {
  for (std::string name = path; !name.empty(); name.resize(name.rfind('/')))
    if (made_.contains(name)) return true;
  return false;
}

} // namespace cmutate
