#include "shop/stock.hpp"

#include <gtest/gtest.h>

namespace shop {

TEST(Stock, DeliveriesAddUp) {
  Stock stock;
  stock.receive("tea", 3);
  stock.receive("tea", 4);
  EXPECT_EQ(stock.available("tea"), 7);
  EXPECT_EQ(stock.available("jam"), 0);
}

TEST(Stock, TheLastPieceCanBeTaken) {
  Stock stock;
  stock.receive("tea", 3);
  EXPECT_TRUE(stock.take("tea", 3));
  EXPECT_EQ(stock.available("tea"), 0);
}

TEST(Stock, NothingIsTakenFromTooFew) {
  Stock stock;
  stock.receive("tea", 3);
  EXPECT_FALSE(stock.take("tea", 4));
  EXPECT_EQ(stock.available("tea"), 3);
}

} // namespace shop
