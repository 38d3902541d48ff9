#include "thermostat.h"

#include <newlib.h>

enum mode { off, heating };
_Static_assert(sizeof(void*) == 4 && sizeof(enum mode) == 1, "the target's sizes");
_Static_assert(_Generic((int32_t)0, long: 1, default: 0), "the compiler's types");

volatile int32_t uptime;
static int32_t steps[] = {1, 2 + 3};

void tick(void) {
  uptime = 1 + uptime;
}

int32_t to_fahrenheit(int32_t celsius) {
  return celsius * 9 / 5 + 32;
}

int32_t margin(int32_t wanted, int32_t measured) {
  return wanted - measured;
}

int32_t step_size(int fast) {
  return steps[fast];
}

int32_t to_kelvin(int32_t celsius) {
  return celsius + 273;
}
