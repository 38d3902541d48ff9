// C++11 templates, some of whose instantiations lack the swapped operator.
namespace {

struct Key {
  int n;
  bool operator<(Key other) const { return n - other.n; }
  bool operator==(Key) const { return true; }
};

template <class T> T lower(T a, T b) { return a < b ? a : b; }
template <class T> T sum(T a, T b) { return a + b; }
template <class T> bool same(T a, T b) { return a == b; }
template <class T> bool is_null(T p) { return p == 0; }
template <class T> T stepped(T n) { n++; return n; }
template <class T> constexpr T scaled(T n) { return n * 3; }
constexpr unsigned widened(unsigned char n) { return n; }

template <class T> struct Box {
  T item;
  void tell() const { note(item); }
  void tell_if(bool wanted) const { if (wanted && item) this->tell(); }
};

void never_called() { (void)lower(Key{1}, Key{2}); }

} // namespace

void run() {
  note(lower(1, 2));
  note(sum(7, 2) + static_cast<long>(sum(1.5, 2.5)));
  note(same(Key{1}, Key{2}));
  note(is_null(&argument));
  note(stepped(4));
  note(scaled(6) + widened(3));
  Box<int>{5}.tell_if(false);
  Box<int>{6}.tell_if(true);
  (void)&never_called;
}
