// C++17 in which a careless switch would change a type, a lifetime or an order.
namespace {

struct Loud {
  int value;
  explicit Loud(int n = 0) : value(n) {}
  Loud(const Loud& other) : value(other.value) { note(-1); }
  ~Loud() { note(value); }
  explicit operator bool() const { return value; }
  Loud operator+(const Loud& other) const { return Loud(value | other.value); }
  Loud operator-(const Loud& other) const { return Loud(value ^ other.value); }
};

Loud in_place(int n) {
  Loud made(n);
  return made;
}

template <int N> int length(const char (&)[N]) { return N; }
int kind(int&) { return 1; }
int kind(const int&&) { return 2; }

constexpr int padded(int n) { return n + 2; }
static_assert(padded(0) != 99);

struct Order {
  Order() : count(4 - 2) {}
  int count;
  bool open = true;
};

int guarded(const int* p, int limit = 3 - 1) {
  if (p && *p > limit) return *p;
  return 0;
}

#ifdef NEVER
int skipped(int n) { return n + n + n + n + n + n + n; }
#endif

} // namespace

void run() {
  const Loud& kept = Loud(3) + Loud(1);
  if (!kept) note(9);
  in_place(5);
  note(length("abc"));
  int n = 4;
  note(kind(++n));
  auto add = [base = n - 1](int m) -> long { return base * m; };
  note(add(padded(n)));
  note(Order().count + Order().open);
  const int* places[] = {nullptr, &n};
  for (const int* p : places)
    note(guarded(p));
  note(__LINE__);
}
