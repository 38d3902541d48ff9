#pragma once

#include "shop/pricing.hpp"
#include "shop/stock.hpp"

#include <string>
#include <vector>

namespace shop {

class Cart {
public:
  /// Pieces of the same article share a line. Throws `std::invalid_argument` for less than one piece.
  void add(const std::string& article, Cents unit_price, int quantity);

  Cents subtotal() const;
  /// With shipping.
  Cents total(bool express) const;

  /// Takes everything from the stock and empties the cart, or does nothing if any article is short.
  bool check_out(Stock& stock);

private:
  struct Line {
    std::string article;
    Cents unit_price;
    int quantity;
  };
  std::vector<Line> lines_;
};

} // namespace shop
