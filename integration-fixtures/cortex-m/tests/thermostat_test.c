#include "thermostat.h"

#include <stdio.h>

int main(void) {
  volatile uint32_t* const systick = (uint32_t*)0xe000e010;
  systick[1] = 16000;
  systick[0] = 7;
  while (uptime < 2) {
  }
  systick[0] = 0;
  const int passes = to_fahrenheit(100) == 212 && margin(20, 18) != 0 && step_size(1) == 5;
  puts(passes ? "ok" : "failed");
  return !passes;
}
