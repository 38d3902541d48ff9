#include "tests/engine/os/guard/guarded.hpp"

#include <fcntl.h>
#include <mqueue.h>
#include <sys/shm.h>

namespace cmutate::test {
namespace {

using GuardedIpc = Guarded;
INSTANTIATE_TEST_SUITE_P(Namespaces, GuardedIpc, testing::Bool());

TEST_P(GuardedIpc, AnotherProgramsMemoryIsNeitherWrittenNorRemoved) {
  const int id = checked(shmget(IPC_PRIVATE, 64, 0600), "shmget");
  const auto* memory = static_cast<const char*>(shmat(id, nullptr, SHM_RDONLY));
  for (const std::string action : {"write-memory", "remove-memory"})
    EXPECT_FALSE(run("$ACTOR " + action + " " + std::to_string(id)).succeeded()) << action;
  sandbox().reset();
  shmid_ds status{};
  EXPECT_EQ(shmctl(id, IPC_STAT, &status), 0);
  EXPECT_EQ(status.shm_perm.mode & SHM_DEST, 0U);
  EXPECT_EQ(*memory, '\0');
  shmdt(memory);
  shmctl(id, IPC_RMID, nullptr);
}

TEST_P(GuardedIpc, AnotherProgramsQueueIsNeitherWrittenNorRemoved) {
  const std::string name = "/" + shared_.path().filename().native();
  const Descriptor queue(
      checked(mq_open(name.c_str(), O_CREAT | O_EXCL | O_RDONLY, 0600, nullptr), "mq_open"));
  run("$ACTOR make-queue " + name + " || true; $ACTOR remove-queue " + name);
  sandbox().reset();
  mq_attr attributes{};
  mq_getattr(queue.get(), &attributes);
  EXPECT_EQ(attributes.mq_curmsgs, 0);
  EXPECT_EQ(mq_unlink(name.c_str()), 0);
}

TEST_P(GuardedIpc, ARunsOwnObjectsWorkAndLastUntilTheReset) {
  const std::string queue = "/" + shared_.path().filename().native();
  const std::string id = run("$ACTOR make-memory 0").output;
  const ProcessResult result =
      run("$ACTOR write-memory " + id + "; $ACTOR make-queue " + queue + "; $ACTOR make-queue " + queue);
  EXPECT_TRUE(result.succeeded());
  EXPECT_EQ(result.took_fixed_name, !has_mount_namespaces());
  sandbox().reset();
  EXPECT_EQ(run("$ACTOR write-memory " + id).code, EINVAL);
  EXPECT_EQ(run("$ACTOR remove-queue " + queue).code, ENOENT);
}

} // namespace
} // namespace cmutate::test
