#include "parcel.hpp"

#include "../order.hpp"

#include <gtest/gtest.h>

#include <cstdio>

TEST(Parcel, Gross) {
  weighed = true;
  EXPECT_EQ(gross(5, 2), 7);
}

TEST(Parcel, Girth) {
  std::printf("a line without its end");
  EXPECT_EQ(girth(3), 12);
}

TEST(Parcel, Pads) {
  padded(1);
  GTEST_SKIP() << "no size is agreed on";
}

TEST(Parcel, DISABLED_Discount) {
  EXPECT_EQ(discounted(5), 4);
}

class Sides : public testing::TestWithParam<int> {};

TEST_P(Sides, Area) {
  EXPECT_EQ(area(GetParam(), 5), 5 * GetParam());
}
INSTANTIATE_TEST_SUITE_P(Small, Sides, testing::Values(3, 4));

TEST(Price, Surcharge) {
  ASSERT_TRUE(weighed);
  EXPECT_EQ(surcharge(4), 7);
}
