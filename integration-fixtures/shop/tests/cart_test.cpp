#include "shop/cart.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

namespace shop {

TEST(Cart, EmptyCostsNothing) {
  EXPECT_EQ(Cart().total(false), 0);
}

TEST(Cart, TotalIncludesShipping) {
  Cart cart;
  cart.add("tea", 400, 2);
  cart.add("jam", 250, 1);
  EXPECT_EQ(cart.total(false), 1545);
}

TEST(Cart, PiecesOfOneArticleEarnTheDiscountTogether) {
  Cart cart;
  cart.add("tea", 400, 6);
  cart.add("tea", 400, 4);
  EXPECT_EQ(cart.subtotal(), 3800);
}

TEST(Cart, RefusesZeroPieces) {
  EXPECT_THROW(Cart().add("tea", 400, 0), std::invalid_argument);
}

TEST(Cart, CheckingOutTakesFromTheStock) {
  Stock stock;
  stock.receive("tea", 2);
  Cart cart;
  cart.add("tea", 400, 2);
  EXPECT_TRUE(cart.check_out(stock));
  EXPECT_EQ(stock.available("tea"), 0);
}

TEST(Cart, CheckingOutFailsWhenAnArticleIsShort) {
  Stock stock;
  Cart cart;
  cart.add("tea", 400, 2);
  EXPECT_FALSE(cart.check_out(stock));
}

} // namespace shop
