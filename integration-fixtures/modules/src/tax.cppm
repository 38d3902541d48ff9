// A partition, with a global module fragment.
module;
#include <rounding.hpp>
export module shop:tax;

#if RATE > 10
export int tax(int net) {
  return round_up(net / RATE);
}
#else
export int tax(int net) {
  return net - 1;
}
#endif
