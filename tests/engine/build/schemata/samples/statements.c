enum mode { off, slow, fast };
struct span { int from, to; };

static int speed(enum mode mode) {
  int n = 1;
  switch (mode) {
  case fast: n <<= 2;
  case slow: n |= 2; break;
  default: return -1;
  }
  return n;
}

static void walk(struct span s) {
  int i = s.from;
  do {
    if (i == 2) continue;
    else if (i > 3) break;
    else note(i);
  } while (++i < s.to);
}

void run(void) {
  struct span s = {.from = 1, .to = 6};
  walk(s);
  note(speed(off) ? speed(slow) : 'x');
  note(speed(fast));
}
