/* Strict C89, with logic in macros and tables. */
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define HAS_ROOM(box, n) (box != 0 && (box)->used + n <= 4)
#define BAIL_IF(c) do { if (c) return -1; } while (0)
#define EACH(i, n) for (i = 0; i < (n); i++)
#define TELL(n) note(n)
#define SIZED(s) sized(s, sizeof s)
#define ID(x) x

struct box { int used; unsigned small : 2; };
static const struct { const char* name; int size; } names[] = {{"one", 1}, {"", 2}};
static int calls;

static int next(void) { return ++calls; }
static void sized(const char* text, long size) { note(*text + size); }

static int checked(int n) {
  int inline = n;
  BAIL_IF(inline < 0);
  if (n == 1)
    if (!calls) note(7); else note(8);
  else
    TELL(n * 2);
  return ID(n) + __LINE__;
}

static struct box filled(int used) {
  struct box made;
  made.used = used;
  made.small = 3;
  return made;
}

void run(void) {
  struct box box = filled(3);
  int i;
  note(LARGER(next() + 1, 2));
  note(HAS_ROOM((&box), 1));
  note(box.small - 4 < 0);
  EACH(i, 3) { note(checked(i - 1)); }
again:
  note(i);
  if (i-- > 2) goto again;
  note(*names[0].name + *names[1].name);
  SIZED("text");
  note(__LINE__);
}
