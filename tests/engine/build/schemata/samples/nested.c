/* Macros that are nested deeply enough for their operators to be switched in place. */
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define BOTH(a, b) ((a) && (b))
#define EITHER(a, b) ((a) || (b))
#define STEP(p, n) ((p) + (n))

static int calls;
static int next(void) { return ++calls; }

void run(void) {
  static const char text[] = "abcdefghijklmnopqrstuvwxyz";
  struct { unsigned small : 2; } bits = {3};
  note(LARGER(LARGER(LARGER(next(), 1), bits.small), LARGER(2, next())));
  note(BOTH(BOTH(BOTH(next(), 0), next()), next()));
  note(EITHER(EITHER(EITHER(0, next()), next()), next()));
  note(*STEP(STEP(STEP(&text[12], 1), 2), bits.small));
  note(calls);
}
