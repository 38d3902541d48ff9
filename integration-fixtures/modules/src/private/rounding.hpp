#pragma once

inline int round_up(int cents) {
  return cents + 1;
}
