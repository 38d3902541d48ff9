#pragma once

#include "engine/model/command.hpp"

#include <cstdint>
#include <string>
#include <vector>

// What CMutate and a supervisor say to each other. Both come from one build, so the format has no version.
namespace cmutate {

/// The file system as a supervisor's children see it. Only the paths in `mounts` may contain links.
struct View {
  /// Folders whose changes only this supervisor's children see, outermost first. They need mount namespaces.
  std::vector<Path> overlaid;
  /// Folders that are overlaid before `overlaid` if the kernel allows it, also outermost first.
  std::vector<Path> overlaid_if_possible;
  /// The folder for the overlays' changes. The supervisor removes it when it ends.
  Path layers;
  /// Folders that children may change, and that stay real even within an overlaid one.
  std::vector<Path> real;
  /// If there are `own` folders, a source outside all of them is mounted read-only.
  std::vector<BindMount> mounts;
  /// Folders whose whole contents the children may change.
  std::vector<Path> own;
  /// Folders in which any program may make files. Without an overlay, a reset removes those of the children.
  std::vector<Path> temporary;
  /// The supervisor's own temporary folder, removed when it ends, and the subfolders that a reset empties.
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
  /// Per output stream. The middle of longer output is dropped.
  std::uint64_t output_bytes = 0;
};

struct Launch {
  std::vector<std::string> arguments;
  Path directory;
  /// NAME=value entries: the whole environment, or for a fork the additions to its server's.
  std::vector<std::string> environment;
  Limits limits;
  bool errors_apart = false;
  /// Keep the child's descendants running, as a fixture's set-up may need, until a launch without this flag
  /// ends.
  bool keep_descendants = false;
  /// Give the child the terminal instead of pipes.
  bool interactive = false;
  /// The fork server to run it in, or 0 for a new process.
  int server = 0;
  /// Let a change outside the view's folders go to a throwaway copy. That slows every call on a file.
  bool with_stand_ins = false;
  /// Record what the run reads, which slows the same calls. For a fork, as for its server.
  bool records_inputs = false;
  /// An unmutated run may reach any address, and create files in any subfolder of a temporary folder. A
  /// mutant may do only what `usual_accesses` lists, as texts of `OutsideAccess`s.
  bool is_unmutated = false;
  std::vector<std::string> usual_accesses;
  /// Paths in `View::real` folders. A file that the run creates at one of them is removed when its processes
  /// end.
  std::vector<Path> transient_files;
};

enum class RequestKind { prepare, run, start_server, stop_server, edit, reset };

struct SupervisorRequest {
  RequestKind kind = RequestKind::run;
  View view;
  Launch launch;
  /// The file and new text of an edit.
  Path file;
  std::string text;
};

struct SupervisorReply {
  /// Why the request failed; empty on success.
  std::string failure;
  /// Its inputs come apart, as a `RunInputs::List`.
  ProcessResult result;
  std::string inputs;
  /// The new fork server, or 0 if the program cannot serve.
  int server = 0;
  /// Whether a reset found files to discard.
  bool discarded_files = false;
  /// The folders that a new view has an overlay on.
  std::vector<Path> overlaid;
};

/// These return false once the other side has gone.
bool send_message(int socket, const SupervisorRequest& request);
bool send_message(int socket, const SupervisorReply& reply);
bool receive_message(int socket, SupervisorRequest& request);
bool receive_message(int socket, SupervisorReply& reply);

bool send_bytes(int socket, const void* bytes, std::size_t size);
bool receive_bytes(int socket, void* bytes, std::size_t size);

/// The supervisor's end of its socket.
inline constexpr int supervisor_socket = 3;

} // namespace cmutate
