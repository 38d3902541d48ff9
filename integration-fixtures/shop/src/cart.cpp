#include "shop/cart.hpp"

#include <stdexcept>

namespace shop {

void Cart::add(const std::string& article, Cents unit_price, int quantity) {
  if (quantity < 1) throw std::invalid_argument("a cart takes at least one piece");
  for (Line& line : lines_) {
    if (line.article == article) {
      line.quantity += quantity;
      return;
    }
  }
  lines_.push_back({article, unit_price, quantity});
}

Cents Cart::subtotal() const {
  Cents sum = 0;
  for (const Line& line : lines_) sum += line_price(line.unit_price, line.quantity);
  return sum;
}

Cents Cart::total(bool express) const {
  if (lines_.empty()) return 0;
  return subtotal() + shipping_fee(subtotal(), express);
}

bool Cart::check_out(Stock& stock) {
  for (const Line& line : lines_) {
    if (stock.available(line.article) < line.quantity) return false;
  }
  for (const Line& line : lines_) {
    stock.take(line.article, line.quantity);
  }
  lines_.clear();
  return true;
}

} // namespace shop
