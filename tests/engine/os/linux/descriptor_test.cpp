#include "engine/support/descriptor.hpp"

#include <gmock/gmock.h>

#include <fcntl.h>

namespace cmutate {
namespace {

using testing::Property;
using testing::StartsWith;
using testing::Throws;
using testing::ThrowsMessage;

// A program that was started without a standard input gets this number for its first file.
TEST(Descriptor, OwnsTheNumberZeroLikeAnyOther) {
  const Descriptor input(dup(STDIN_FILENO));
  close(STDIN_FILENO);
  {
    const Descriptor first(open("/dev/null", O_RDONLY));
    EXPECT_EQ(first.get(), 0);
    EXPECT_TRUE(first);
  }
  EXPECT_EQ(fcntl(STDIN_FILENO, F_GETFD), -1);
  dup2(input.get(), STDIN_FILENO);
}

TEST(Descriptor, ThatIsEmptyClosesNothing) {
  errno = 0;
  {
    const Descriptor empty;
  }
  EXPECT_EQ(errno, 0);
}

TEST(Checked, ThrowsTheErrorOfAFailedCallWithItsAction) {
  const auto fail = [] { checked(close(-1), "cannot close"); };
  EXPECT_THAT(fail, ThrowsMessage<std::system_error>(StartsWith("cannot close: ")));
  EXPECT_THAT(fail, Throws<std::system_error>(
                        Property(&std::system_error::code, make_error_code(std::errc::bad_file_descriptor))));
}

} // namespace
} // namespace cmutate
