#include "tests/engine/mutants/analysis/listing.hpp"

namespace cmutate::test {

const std::string_view small_library = R"cpp(
extern "C" {
int strcmp(const char*, const char*); int regcomp(void*, const char*, int); void free(void*);
void* memcpy(void*, const void*, unsigned long); void* memmove(void*, const void*, unsigned long);
void* memset(void*, int, unsigned long); int memcmp(const void*, const void*, unsigned long);
int strncmp(const char*, const char*, unsigned long); char* strncpy(char*, const char*, unsigned long);
unsigned long strlen(const char*); unsigned long wcslen(const wchar_t*); const char* strchr(const char*, int);
int toupper(int); int isupper(int); int towupper(int); int iswupper(int);
double floor(double); float ceilf(float); long double roundl(long double); double trunc(double); double sin(double);
double fmin(double, double); int abs(int); long labs(long); long long llabs(long long); double fabs(double);
float fabsf(float); long double fabsl(long double);
}
namespace std {
template <class T> struct initializer_list { const T* first; unsigned long count; };
template <class T> struct allocator {};
template <class T> T&& move(T&);
template <class T> T&& forward(T&);
#define RANGE(T) T* begin(); T* end(); T* cbegin(); T* cend(); T* rbegin(); T* rend(); \
  bool empty() const; unsigned long size() const; void reserve(int); void shrink_to_fit();
#define ROW(T) RANGE(T) T& front(); T& back(); T& at(unsigned long); T& operator[](unsigned long); \
  void push_back(T); void emplace_back(T); void pop_back();
#define TEXT(name) template <class C> struct name { name(); name(const C*); ROW(C) unsigned long length() const; \
  int find(C); int find_first_of(C); int find_first_not_of(C); bool starts_with(C); name& operator+=(const name&); \
  name& operator=(const name&); name substr(int = 0, int = -1) const; bool operator==(const name&) const; \
  name operator+(const name&) const; };
TEXT(basic_string) TEXT(basic_string_view)
using string = basic_string<char>; using wstring = basic_string<wchar_t>; using string_view = basic_string_view<char>;
#define SEQUENCE(name) template <class T, class A = allocator<T>> struct name { name(); name(initializer_list<T>); ROW(T) };
SEQUENCE(vector) SEQUENCE(deque) SEQUENCE(list) SEQUENCE(forward_list) SEQUENCE(array) SEQUENCE(span) SEQUENCE(queue)
SEQUENCE(set) SEQUENCE(multiset) SEQUENCE(unordered_set)
#define TABLE(name) template <class K, class V> struct name { name(); RANGE(K) V& at(K) const; V& operator[](K); \
  int find(K); bool contains(K); unsigned long count(K); void rehash(int); void max_load_factor(int); \
  template <class A> void try_emplace(K, A); template <class A> void insert_or_assign(K, A); };
TABLE(map) TABLE(multimap) TABLE(unordered_map)
template <class A, class B> struct pair { pair(A, B); A first; B second; };
template <class... T> struct tuple { tuple(T...); };
inline constexpr struct nullopt_t {} nullopt;
#define MAYBE(name) template <class T> struct name { name(T); name(nullopt_t); explicit operator bool() const; \
  bool has_value() const; T& value(); T& operator*(); T* operator->(); template <class U> T value_or(U); };
MAYBE(optional) MAYBE(expected)
#define POINTER(name) template <class T> struct name { name(decltype(nullptr)); explicit operator bool() const; \
  T& operator*(); T* operator->(); };
POINTER(unique_ptr) POINTER(shared_ptr) POINTER(weak_ptr)
template <class F> struct function { function(int); };
struct any { any(int); };
template <int N> struct bitset { bitset(int); bitset operator<<(int) const; };
namespace chrono { struct duration { duration(int); }; struct time_point { time_point(int); }; }
namespace filesystem { struct path { path(int); }; }
template <class C> struct basic_regex { basic_regex(const C*); };
template <class T> struct atomic { T fetch_add(T); };
template <class T = void> struct less {}; template <class T = void> struct plus {};
template <class T = void> struct multiplies {};
struct back_insert_iterator {}; struct ostream_iterator {};
struct ostream { template <class T> ostream& operator<<(const T&); }; extern ostream clog, cout;
struct invalid_argument { invalid_argument(const char*); }; struct out_of_range { out_of_range(const char*); };
template <class T> const T& min(const T&, const T&);
template <class T> const T& clamp(const T&, const T&, const T&);
template <class T, int N> T* begin(T (&)[N]); template <class T, int N> T* end(T (&)[N]);
#define ALGORITHM(name) template <class... A> int name(A...);
ALGORITHM(min_element) ALGORITHM(all_of) ALGORITHM(any_of) ALGORITHM(none_of) ALGORITHM(find_if) ALGORITHM(lower_bound)
ALGORITHM(copy_if) ALGORITHM(set_union) ALGORITHM(set_intersection) ALGORITHM(sort) ALGORITHM(stable_sort)
ALGORITHM(reverse) ALGORITHM(accumulate) ALGORITHM(atomic_fetch_add) ALGORITHM(ssize) ALGORITHM(take)
void fill(int*, int*, int, int);
namespace views { ALGORITHM(take) ALGORITHM(drop_while) }
}
namespace other { int min(int, int); }
)cpp";

} // namespace cmutate::test
