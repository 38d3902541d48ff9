#pragma once

#include "engine/model/command.hpp"

#include <cstdint>
#include <string>
#include <vector>

// What CMutate and a supervisor say to each other. Both come from one build, so the format has no version.
namespace cmutate {

/// The files as a supervisor's children see them. No path but those of `mounts` has a link in it.
struct View {
  /// Folders whose changes only this supervisor's children see, outermost first. They need mount namespaces.
  std::vector<Path> overlaid;
  /// Those that get an overlay before them, where the kernel can lay one, also outermost first.
  std::vector<Path> overlaid_if_possible;
  /// Where those changes are kept. The supervisor removes it when it ends.
  Path layers;
  /// Folders that children may change, and that stay real even within an overlaid one.
  std::vector<Path> real;
  /// With `own` folders, a source that lies in none of them is mounted read-only.
  std::vector<BindMount> mounts;
  /// Folders that hold only what is the children's to change.
  std::vector<Path> own;
  /// Folders in which any program may make files. Without an overlay, a reset removes those of the children.
  std::vector<Path> temporary;
  /// The supervisor's own temporary folder, which it removes when it ends, and those in it that a reset
  /// empties.
  Path scratch;
  std::vector<Path> emptied;
  /// The file that the runtime is to find, even in a process whose environment was cleared.
  Path probe_memory;
  /// Whether children are confined to these folders, to their own processes and to their own sockets.
  bool guarded = false;
  /// Whether all other folders are mounted read-only, for a kernel without Landlock.
  bool read_only = false;
  /// Whether children may use io_uring, and keep root's rights over the network and the clock.
  bool is_disposable = false;
};

/// Zero stands for no limit.
struct Limits {
  /// Time that the child spends waiting for a CPU does not count.
  double wall_seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t file_bytes = 0;
  /// Of each stream. Beyond it, the middle is dropped.
  std::uint64_t output_bytes = 0;
};

struct Launch {
  std::vector<std::string> arguments;
  Path directory;
  /// As NAME=value: the whole environment, or for a fork what to add to its server's.
  std::vector<std::string> environment;
  Limits limits;
  bool errors_apart = false;
  /// Leave what it starts running, as a fixture's set-up may want, until a later launch without this ends.
  bool keep_descendants = false;
  /// Give it the terminal rather than pipes.
  bool interactive = false;
  /// The fork server to run it in, or 0 for a new process.
  int server = 0;
  /// Let a change outside the view's folders go to a throwaway copy. That slows every call on a file.
  bool with_stand_ins = false;
  /// An unmutated run may reach any address, and make files in any folder within a temporary one. Another may
  /// do only these of such things, given as the texts of `OutsideAct`s.
  bool is_unmutated = false;
  std::vector<std::string> usual_acts;
  /// Paths in real folders. What it makes at one of them is removed along with its descendants.
  std::vector<Path> passing_files;
};

enum class Order { prepare, run, start_server, stop_server, edit, reset };

struct Request {
  Order order = Order::run;
  View view;
  Launch launch;
  /// For an edit.
  Path file;
  std::string text;
};

struct Reply {
  /// Why the supervisor could not do it; empty if it could.
  std::string failure;
  ProcessResult result;
  /// The new fork server, or 0 if the program cannot serve.
  int server = 0;
  /// Whether a reset found files to discard.
  bool discarded_files = false;
  /// The folders that a new view has an overlay on.
  std::vector<Path> overlaid;
};

/// These return false once the other side has gone.
bool send_message(int socket, const Request& request);
bool send_message(int socket, const Reply& reply);
bool receive_message(int socket, Request& request);
bool receive_message(int socket, Reply& reply);

bool send_bytes(int socket, const void* bytes, std::size_t size);
bool receive_bytes(int socket, void* bytes, std::size_t size);

/// The supervisor's end of its socket.
inline constexpr int supervisor_socket = 3;

} // namespace cmutate
