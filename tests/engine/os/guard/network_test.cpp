#include "tests/engine/os/guard/guarded.hpp"
#include "tests/support/loopback_port.hpp"
#include "tests/support/outside_socket.hpp"

namespace cmutate::test {
namespace {

using GuardedNetwork = Guarded;
INSTANTIATE_TEST_SUITE_P(Namespaces, GuardedNetwork, testing::Bool());

TEST_P(GuardedNetwork, AMutantReachesASocketOutsideOnlyOnceAnUnmutatedRunHas) {
  for (const std::string how : {"connect", "sendto", "sendmsg"})
    for (const std::string& unix_name : {std::string(), "@" + (shared_.path() / how).native(),
                                         (shared_.path() / how).native(), (home_.path() / how).native()}) {
      const OutsideSocket server(how == "connect" ? SOCK_STREAM : SOCK_DGRAM, unix_name);
      const std::string script = fmt::format("$ACTOR reach {} {}", how, server.name());
      SCOPED_TRACE(script);
      const ProcessResult denied = run_as_mutant(script);
      EXPECT_EQ(denied.code, EPERM);
      EXPECT_THAT(denial_in(denied), testing::HasSubstr(server.name()));
      EXPECT_EQ(server.arrivals(), 0);

      EXPECT_TRUE(run(script).succeeded());
      sandbox().reset();
      EXPECT_TRUE(run_as_mutant(script).succeeded());
      EXPECT_EQ(server.arrivals(), 2);
    }
}

TEST_P(GuardedNetwork, ARunWithAnEditIsAMutant) {
  const OutsideSocket server(SOCK_STREAM);
  write_file(spec_.tree / "code.c", "");
  sandbox().write(spec_.tree / "code.c", "edit");
  EXPECT_EQ(denial_in(run("$ACTOR reach connect " + server.name())), "reach 127.0.0.1:" + server.name());
  EXPECT_EQ(server.arrivals(), 0);
}

TEST_P(GuardedNetwork, AMutantReachesItsOwnServers) {
  for (const std::string how : {"connect", "sendto", "sendmsg"})
    for (const std::string name : {"0", "@$SHARED", "socket", "$SHARED.socket"}) {
      const ProcessResult result = run_as_mutant(fmt::format("rm -f socket; $ACTOR serve {} {}", how, name));
      EXPECT_EQ(result.code, 0) << how << name;
      EXPECT_THAT(result.outside_accesses, testing::IsEmpty()) << how << name;
      EXPECT_FALSE(result.took_fixed_name);
      sandbox().reset();
    }
}

TEST_P(GuardedNetwork, AnAddressWhereNobodyListensRefusesAsEver) {
  const LoopbackPort port;
  const ProcessResult result = run_as_mutant(fmt::format("$ACTOR reach connect {}", port.number()));
  EXPECT_EQ(result.code, ECONNREFUSED);
  EXPECT_EQ(run_as_mutant(fmt::format("$ACTOR start-connection {}", port.number())).code, EINPROGRESS);
  EXPECT_THAT(result.outside_accesses, testing::IsEmpty());
}

TEST_P(GuardedNetwork, TellsOfAFixedPort) {
  const int port = LoopbackPort().number();
  EXPECT_TRUE(run(fmt::format("$ACTOR serve connect {}", port)).took_fixed_name);
}

TEST_P(GuardedNetwork, IoUringIsForDisposableMachines) {
  EXPECT_EQ(denial_in(run("$ACTOR io_uring -")), "use io_uring");
  spec_.disposable_machine = true;
  EXPECT_EQ(denial_in(Sandbox(spec_, 0, Overlays::none).run({{actor_program(), "io_uring", "-"}}, {})), "");
}

} // namespace
} // namespace cmutate::test
