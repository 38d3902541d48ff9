#include "shop/stock.hpp"

namespace shop {

void Stock::receive(const std::string& article, int quantity) {
  shelves_[article] += quantity;
}

int Stock::available(const std::string& article) const {
  const auto shelf = shelves_.find(article);
  return shelf == shelves_.end() ? 0 : shelf->second;
}

bool Stock::take(const std::string& article, int quantity) {
  if (quantity > available(article)) return false;
  shelves_[article] -= quantity;
  return true;
}

} // namespace shop
