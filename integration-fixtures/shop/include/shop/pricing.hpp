#pragma once

namespace shop {

using Cents = long;

/// 5% off from 10 pieces, and 10% off from 50.
int bulk_discount_percent(int quantity);

/// The price of `quantity` pieces, after the bulk discount.
Cents line_price(Cents unit_price, int quantity);

/// Orders of 50.00 or more ship free, unless they go by express.
Cents shipping_fee(Cents subtotal, bool express);

/// What is paid back for a return: all within 14 days, half within 30, then nothing.
Cents refund(Cents paid, int days_since_delivery);

} // namespace shop
