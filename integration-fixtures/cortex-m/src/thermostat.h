#include <stdint.h>

extern volatile int32_t uptime;

int32_t to_fahrenheit(int32_t celsius);
int32_t margin(int32_t wanted, int32_t measured);
int32_t step_size(int fast);
