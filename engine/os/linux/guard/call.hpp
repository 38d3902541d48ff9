#pragma once

#include "engine/model/command.hpp"
#include "engine/os/linux/guard/call_table.hpp"
#include "engine/support/descriptor.hpp"

#include <array>
#include <cerrno>
#include <optional>
#include <sys/types.h>

namespace cmutate {

/// The memory of the thread that made a call cannot be read.
struct UnreadableCall {
  int error;

  /// Otherwise the caller passed a bad pointer, which is its own fault, or has gone and needs no answer.
  bool is_hidden() const { return error == EACCES || error == EPERM; }
};

/// A system call that waits for the supervisor's answer. Reading its memory throws `UnreadableCall`.
struct Call {
  const CheckedCall* entry = nullptr;
  pid_t thread = 0;
  /// False for a 32-bit program on a 64-bit machine.
  bool native = true;
  std::array<std::uint64_t, 6> arguments{};

  bool is(std::string_view name) const { return entry->name == name; }
  std::uint64_t argument(int position) const { return arguments.at(static_cast<std::size_t>(position)); }
  /// An argument of type `int`.
  int number(int position) const { return static_cast<int>(argument(position)); }
  /// The caller's folder in /proc.
  Path proc() const { return "/proc/" + std::to_string(thread); }

  std::string read_bytes(std::uint64_t address, std::size_t size) const;
  /// Reads up to the first NUL.
  std::string read_text(std::uint64_t address) const;
  /// Reads values of the size of the caller's pointers.
  std::vector<std::uint64_t> read_words(std::uint64_t address, std::size_t count) const;
  void write_bytes(std::uint64_t address, std::string_view bytes) const;
  mode_t umask() const;
};

/// The call that a `socketcall` or `ipc` stands for, with no entry if that is not checked.
Call demultiplex(Call call);

/// The supervisor's answer to a call. By default the kernel carries the call out.
struct Answer {
  /// What the call returns instead, or minus its error.
  std::optional<long> result;
  /// A file to open in the caller as the result.
  Descriptor file;
  bool closes_on_exec = false;
  std::optional<OutsideAccess> act;
  bool takes_fixed_name = false;

  static Answer failure(int error) { return {.result = -error}; }
  /// Passes on the result of a call that the supervisor has just made.
  static Answer outcome(long result) { return {.result = result < 0 ? -errno : result}; }
  /// Like `outcome`, for a call that opens a file with these flags.
  static Answer opened(int descriptor, int flags);
  static Answer denial(OutsideAccess::Kind kind, std::string text);
};

/// Makes this thread access files as the user of another process, for the lifetime of this object. Otherwise
/// root in a container cannot examine a process that has changed its user.
class AsUserOf {
public:
  explicit AsUserOf(pid_t process);
  ~AsUserOf();
  AsUserOf(const AsUserOf&) = delete;
  AsUserOf& operator=(const AsUserOf&) = delete;

  /// Whether this thread now uses files as another user than the supervisor's own.
  static bool is_other_user();
  static uid_t current_user();

private:
  std::optional<std::pair<uid_t, gid_t>> before_;
};

} // namespace cmutate
