#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// The system calls by which a process can act outside its run, and what their arguments mean.
namespace cmutate {

enum class Effect {
  open_file,
  make_file,
  remove_file,
  write_file,
  /// Changes a file's mode, owner, times or attributes.
  alter_file,
  rename_file,
  link_file,
  /// Only reads. Such calls are checked only for stand-in files, and to record inputs.
  look_at_file,
  connect,
  send_to,
  send_messages,
  bind,
  /// Signals or otherwise steers a process.
  steer_process,
  use_ipc,
  /// One of the two calls through which 32-bit x86 programs make the socket and System V calls.
  multiplex,
  /// Acts on the whole machine, such as setting its clock.
  change_machine,
  /// Asks for a signal at a later time. It is only noted.
  set_timer,
  /// Starts an io_uring, whose requests no filter sees.
  start_io_uring,
};

/// Stands for the position of an argument that a call does not have.
inline constexpr int no_argument = -1;

/// The positions of a descriptor and of a path that is relative to it. Without a path, the descriptor is the
/// file itself.
struct FileArgument {
  int descriptor = no_argument;
  int path = no_argument;
};

/// Whether a call follows a symbolic link at the end of its path, unless its flags say otherwise.
enum class Links { followed, kept };

/// Memory other than paths that a call reads or fills. The supervisor copies it to make the call itself.
struct Buffer {
  enum class Use { none, text_in, struct_in, struct_out, bytes_out, unknown };
  Use use = Use::none;
  int position = no_argument;
  std::size_t size = 0;
};

/// `(argument & mask) == value`, or with no mask `argument != 0`.
struct ArgumentTest {
  unsigned position = 0;
  std::uint64_t mask = 0;
  std::uint64_t value = 0;
};

struct CheckedCall {
  std::string_view name;
  Effect effect;
  /// For messages: "remove", "change the mode of".
  std::string_view verb;
  FileArgument file;
  Links links = Links::followed;
  /// The position of its flags, or of the signal that it sends.
  int flags = no_argument;
  Buffer buffer;
  /// Where a rename or link leads.
  FileArgument destination;
  /// If not empty, the call is checked only when one of these tests holds.
  std::vector<ArgumentTest> only_if;
};

std::span<const CheckedCall> checked_calls();

/// Null for a call that is not checked.
const CheckedCall* find_checked_call(std::string_view name);

} // namespace cmutate
