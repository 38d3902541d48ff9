#include "engine/os/linux/guard/ipc_rules.hpp"

#include <fcntl.h>
#include <mqueue.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>

namespace cmutate {
namespace {

std::string_view ipc_family_of(const Call& call) {
  return call.entry->name.substr(0, 3);
}

/// `command` is IPC_STAT or IPC_RMID.
int control_object(std::string_view family, int id, int command) {
  shmid_ds memory{};
  semid_ds semaphores{};
  msqid_ds messages{};
  if (family == "shm") return shmctl(id, command, &memory);
  return family == "sem" ? semctl(id, 0, command, &semaphores) : msgctl(id, command, &messages);
}

std::string describe_object(std::string_view family) {
  if (family == "shm") return "shared memory";
  return family == "sem" ? "semaphores" : "a message queue";
}

bool changes_object(const Call& call) {
  if (call.is("shmat")) return (call.number(2) & SHM_RDONLY) == 0;
  if (!call.entry->name.ends_with("ctl")) return true;
  constexpr int version_flag = 0x100;
  const int command = call.number(call.is("semctl") ? 2 : 1) & ~version_flag;
  return command == IPC_RMID || command == IPC_SET ||
         (call.is("semctl") && (command == SETVAL || command == SETALL));
}

} // namespace

Answer IpcRules::check(const Call& call) {
  const std::string_view family = ipc_family_of(call);
  if (family == "mq_") return check_queue(call);
  if (call.entry->name.ends_with("get")) return make_object(call);
  const int id = call.number(0);
  if (objects_.contains({family, id}) || !changes_object(call)) return {};
  if (control_object(family, id, IPC_STAT) < 0 && errno != EACCES) return Answer::failure(errno);
  return Answer::denial(OutsideAccess::Kind::other,
                        "change " + describe_object(family) + " that it did not make");
}

Answer IpcRules::make_object(const Call& call) {
  const key_t key = call.number(0);
  const int flags = call.number(call.is("msgget") ? 1 : 2);
  if (key != IPC_PRIVATE && (flags & IPC_CREAT) == 0) return {};
  int id = -1;
  if (call.is("shmget")) id = shmget(key, call.argument(1), flags | IPC_EXCL);
  if (call.is("semget")) id = semget(key, call.number(1), flags | IPC_EXCL);
  if (call.is("msgget")) id = msgget(key, flags | IPC_EXCL);
  Answer answer = id < 0 && errno == EEXIST ? Answer() : Answer::outcome(id);
  if (id >= 0) objects_.emplace(ipc_family_of(call), id);
  answer.takes_fixed_name = is_shared_ && key != IPC_PRIVATE;
  return answer;
}

Answer IpcRules::check_queue(const Call& call) {
  const std::string name = "/" + call.read_text(call.argument(0));
  const bool is_own = queues_.contains(name);
  const int flags = call.is("mq_open") ? call.number(1) : 0;
  const bool makes = (flags & O_CREAT) != 0;
  if (is_own && call.is("mq_unlink")) {
    queues_.erase(name);
    return Answer::outcome(mq_unlink(name.c_str()));
  }
  if (!is_own && !makes) {
    if (!Descriptor(mq_open(name.c_str(), O_RDONLY))) return Answer::failure(errno);
    return Answer::denial(OutsideAccess::Kind::other, "use the message queue " + name);
  }
  std::optional<mq_attr> sizes;
  if (makes && call.argument(3) != 0) {
    const std::vector<std::uint64_t> words = call.read_words(call.argument(3), 3);
    sizes = {.mq_maxmsg = static_cast<long>(words[1]), .mq_msgsize = static_cast<long>(words[2])};
  }
  const mode_t mode = static_cast<mode_t>(call.argument(2)) & ~call.umask();
  Answer answer = Answer::opened(
      mq_open(name.c_str(), is_own ? flags : flags | O_EXCL, mode, sizes ? &*sizes : nullptr), O_CLOEXEC);
  if (answer.file) queues_.insert(name);
  if (answer.result == -EEXIST && (flags & O_EXCL) == 0)
    answer = Answer::denial(OutsideAccess::Kind::other, "use the message queue " + name);
  answer.takes_fixed_name = is_shared_;
  return answer;
}

void IpcRules::reset() {
  for (const auto& [family, id] : std::exchange(objects_, {})) control_object(family, id, IPC_RMID);
  for (const std::string& name : std::exchange(queues_, {})) mq_unlink(name.c_str());
}

} // namespace cmutate
