#include "shop/pricing.hpp"

#include <gtest/gtest.h>

namespace shop {

TEST(Pricing, SmallOrdersPayTheFullPrice) {
  EXPECT_EQ(line_price(200, 9), 1800);
}

TEST(Pricing, TenPiecesGetFivePercentOff) {
  EXPECT_EQ(line_price(200, 10), 1900);
}

TEST(Pricing, FiftyPiecesGetTenPercentOff) {
  EXPECT_EQ(line_price(200, 50), 9000);
}

TEST(Shipping, IsFreeForLargeOrders) {
  EXPECT_EQ(shipping_fee(2000, false), 495);
  EXPECT_EQ(shipping_fee(8000, false), 0);
}

TEST(Shipping, ExpressIsNeverFree) {
  EXPECT_NE(shipping_fee(8000, true), 0);
}

} // namespace shop
