#include "shop/pricing.hpp"

namespace shop {
namespace {

constexpr Cents free_shipping_from = 5000;
constexpr Cents standard_fee = 495;
constexpr Cents express_surcharge = 700;

} // namespace

int bulk_discount_percent(int quantity) {
  if (quantity >= 50) return 10;
  if (quantity >= 10) return 5;
  return 0;
}

Cents line_price(Cents unit_price, int quantity) {
  const Cents full_price = unit_price * quantity;
  return full_price - full_price * bulk_discount_percent(quantity) / 100;
}

Cents shipping_fee(Cents subtotal, bool express) {
  if (express) return standard_fee + express_surcharge;
  return subtotal >= free_shipping_from ? 0 : standard_fee;
}

Cents refund(Cents paid, int days_since_delivery) {
  if (days_since_delivery <= 14) return paid;
  return days_since_delivery <= 30 ? paid / 2 : 0;
}

} // namespace shop
