#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(StandardCalls, AlgorithmsAreSwappedForTheirCounterparts) {
  expect_listing("std-min-max,std-quantifier,std-search,std-filter,std-ordering,std-functor,std-clamp", R"cpp(
template <class T> void open(T a) { std::min(a, a); }
//> template <class T> void open(T a) { std::max(a, a); }
void f(int a, int* p, std::string s, std::map<int, int> map, std::atomic<int> count, long wide) {
  std::min(a, 1);
  //> std::max(a, 1);
  (std::min<int>)(a, 1);
  //> (std::max<int>)(a, 1);
  other::min(a, 1);
  std::min_element(p);
  //> std::max_element(p);
  fmin(a, 1);
  //> fmax(a, 1);
  std::all_of(p);
  //> std::any_of(p);
  std::any_of(p);
  //> std::all_of(p);
  std::none_of(p);
  //> std::any_of(p);
  s.find('a');
  //> s.rfind('a');
  s.find_first_of('a');
  //> s.find_last_of('a');
  s.find_first_not_of('a');
  //> s.find_last_not_of('a');
  map.find(1);
  std::find_if(p);
  //> std::find_if_not(p);
  std::lower_bound(p, [](int, int) {});
  //> std::upper_bound(p, [](int, int) {});
  std::lower_bound(p, [](int, long) {});
  std::copy_if(p); std::set_intersection(p); std::take(1);
  std::copy_if(std::back_insert_iterator());
  //> std::remove_copy_if(std::back_insert_iterator());
  std::set_intersection(std::ostream_iterator());
  //> std::set_union(std::ostream_iterator());
  std::set_union(p);
  //> std::set_intersection(p);
  std::views::take(1);
  //> [rebuild] std::views::drop(1);
  std::views::drop_while(1);
  //> [rebuild] std::views::take_while(1);
  std::sort(std::less<>());
  //> ;
  //> std::sort(std::greater<>());
  a = std::stable_sort(p);
  //> a = std::sort(p);
  std::reverse(p);
  //> ;
  std::accumulate(p, std::plus<>());
  //> std::accumulate(p, std::minus<>());
  std::accumulate(s, std::plus<>()); std::accumulate(std::plus<std::string>()); std::less<> named;
  std::accumulate(s, std::multiplies<int>{});
  //> std::accumulate(s, std::divides<int>{});
  { using std::less; a = std::sort(less<>()); }
  //> { using std::less; a = std::sort(std::greater<>()); }
  count.fetch_add(1);
  //> count.fetch_sub(1);
  std::atomic_fetch_add(p);
  //> std::atomic_fetch_sub(p);
  a = std::clamp(a, 1, 2);
  //> a = a;
  //> a = std::max(a, 1);
  //> a = std::min(a, 2);
  std::clamp<long>(a, 1, wide);
  //> std::max<long>(a, 1);
  //> std::min<long>(a, wide);
}
)cpp",
                 {.library = small_library});
}

TEST(StandardCalls, ContainersAreUsedAtTheOtherEndOrUnchecked) {
  expect_listing("std-ends,std-checked-access", R"cpp(
using namespace std;
struct Needs { Needs(int); };
template <class T> void open(vector<T> row) { row.front(); }
//> template <class T> void open(vector<T> row) { row.back(); }
void f(vector<int> row, deque<int>* both, list<int> chain, array<int> fixed, span<int> part, queue<int> line,
       string s, string_view view, forward_list<int> single, unique_ptr<vector<int>> own, pair<int, int> same,
       pair<int, int>* far, pair<const int, int> entry, pair<int, long> mixed, map<int, int> table,
       unordered_map<int, Needs> hashed, const map<int, int> frozen, optional<int> maybe, expected<int>* result) {
  row.back();
  //> row.front();
  both->front();
  //> both->back();
  chain.front();
  //> chain.back();
  fixed.front();
  //> fixed.back();
  part.front();
  //> part.back();
  line.front();
  //> line.back();
  s.front();
  //> s.back();
  view.front();
  //> view.back();
  single.front(); row.push_back(1); entry.first; mixed.first;
  both->push_back(1);
  //> both->push_front(1);
  chain.emplace_back(1);
  //> chain.emplace_front(1);
  chain.pop_back();
  //> chain.pop_front();
  same.second;
  //> same.first;
  far->first;
  //> far->second;
  row[1];
  //> row.at(1);
  fixed[1];
  //> fixed.at(1);
  s[1];
  //> s.at(1);
  hashed[1];
  //> hashed.at(1);
  both->at(1);
  //> (*both)[1];
  own->at(1);
  //> (*own)[1];
  table.at(1);
  //> table[1];
  chain[1]; chain.at(1); hashed.at(1); frozen.at(1);
  maybe.value();
  //> *maybe;
  result->value();
  //> **result;
}
)cpp",
                 {.library = small_library});
}

TEST(StandardCalls, AnswersAndSizesAreFixedOrMoved) {
  expect_listing("std-empty,std-size,std-membership,std-optional,std-range-bound", R"cpp(
using namespace std;
struct Box { Box(int); };
void bound(int&&);
void f(int n, vector<int> row, string s, map<int, int> table, map<int, Box> boxes, map<int, string> texts, Box box,
       optional<int> maybe, optional<string> text, forward_list<int> single, unordered_set<int> hashed, int (&plain)[2]) {
  n = row.empty();
  //> n = false;
  //> n = true;
  row.empty(); row.size();
  n = 2 * s.length();
  //> n = 2 * (s.length() + 1);
  //> n = 2 * (s.length() - 1);
  n = ssize(row);
  //> n = ssize(row) + 1;
  //> n = ssize(row) - 1;
  n = strlen("");
  //> n = strlen("") + 1;
  //> n = strlen("") - 1;
  n = wcslen(L"");
  //> n = wcslen(L"") + 1;
  //> n = wcslen(L"") - 1;
  n = table.contains(1);
  //> n = false;
  //> n = true;
  n = table.count(1);
  //> n = 0;
  table.try_emplace(1, 2);
  //> table.insert_or_assign(1, 2);
  boxes.try_emplace(1, 2);
  boxes.try_emplace(1, box);
  //> boxes.insert_or_assign(1, box);
  boxes.insert_or_assign(1, 2);
  //> boxes.try_emplace(1, 2);
  texts.try_emplace(1, "");
  //> texts.insert_or_assign(1, "");
  n = maybe.has_value();
  //> n = false;
  //> n = true;
  n = maybe.value_or(1);
  //> n = 1;
  //> n = maybe.value();
  bound(maybe.value_or(1L));
  //> bound(static_cast<int>(1L));
  s = text.value_or("a");
  //> s = std::string("a");
  //> s = text.value();
  sort(row.cbegin(), row.cend());
  //> sort(std::next(row.cbegin()), row.cend());
  //> sort(row.cbegin(), std::prev(row.cend()));
  sort(row.rbegin(), row.rend());
  //> sort(std::next(row.rbegin()), row.rend());
  //> sort(row.rbegin(), std::prev(row.rend()));
  sort(begin(plain), end(plain));
  //> sort(std::next(begin(plain)), end(plain));
  //> sort(begin(plain), std::prev(end(plain)));
  sort(single.begin(), single.end());
  //> sort(std::next(single.begin()), single.end());
  sort(hashed.begin(), hashed.end());
  //> sort(std::next(hashed.begin()), hashed.end());
  sort(row.begin()); sort(row.end(), row.end()); sort(row.begin(), row.begin()); sort(row.begin(), 1);
}
)cpp",
                 {.library = small_library});
}

TEST(StandardCalls, FunctionsOfCAreSwappedOrGetOneByteLess) {
  expect_listing("std-string,std-math,c-memory-length", R"cpp(
int next();
void f(int n, char* p, double x, std::string s, long wide, long long widest, float real, long double exact) {
  toupper(n);
  //> tolower(n);
  isupper(n);
  //> islower(n);
  towupper(n);
  //> towlower(n);
  iswupper(n);
  //> iswlower(n);
  strchr(p, n);
  //> strrchr(p, n);
  s.starts_with('a');
  //> s.ends_with('a');
  floor(x);
  //> ceil(x);
  ceilf(x);
  //> floorf(x);
  roundl(x);
  //> truncl(x);
  trunc(x);
  sin(x);
  //> cos(x);
  n = abs(n);
  //> n = n;
  n = labs(wide);
  //> n = wide;
  n = llabs(widest);
  //> n = widest;
  x = fabs(x);
  //> x = x;
  x = fabsf(real);
  //> x = real;
  x = fabsl(exact);
  //> x = exact;
  x = fabs(n); if (abs(n)) {}
  memcpy(p, p, 1);
  //> memcpy(p, p, 1 - 1);
  memmove(p, p, n);
  //> memmove(p, p, n - (n > 0));
  memset(p, 0, next() + 1);
  //> memset(p, 0, next() + 1 - 1);
  memcmp(p, p, (1 + next()));
  //> memcmp(p, p, (1 + next()) - 1);
  strncmp(p, p, n << 1);
  //> strncmp(p, p, (n << 1) - ((n << 1) > 0));
  strncpy(p, p, n - 1);
  //> strncpy(p, p, n - 1 - (n - 1 > 0));
  memcpy(p, p, 0); memcpy(p, p, next());
}
)cpp",
                 {.library = small_library});
}

TEST(StandardCalls, ValuesThatAreReturnedAlreadyAreNotOffered) {
  expect_listing("return-value", R"cpp(
using namespace std;
string a() { return ""; }
//> string a() { return "mutated"; }
string b() { return string(); }
//> string b() { return "mutated"; }
const char* c() { return nullptr; }
//> const char* c() { return ""; }
optional<int> d() { return (nullopt); }
//> optional<int> d() { return 0; }
unique_ptr<int> e() { return nullptr; }
shared_ptr<int> f(shared_ptr<int> p) { return p; }
//> shared_ptr<int> f(shared_ptr<int> p) { return nullptr; }
vector<int> g() { return {}; }
//> vector<int> g() { return {1}; }
map<int, bool> h() { return {}; }
//> map<int, bool> h() { return {{1, true}}; }
set<string> i() { return {}; }
//> set<string> i() { return {"mutated"}; }
multiset<double> j() { return {}; }
//> multiset<double> j() { return {1.0}; }
unordered_set<int> k() { return {}; }
//> unordered_set<int> k() { return {1}; }
unordered_map<int, int> l() { return {}; }
//> unordered_map<int, int> l() { return {{1, 1}}; }
double m() { return 0; }
//> double m() { return 1.0; }
double n() { return {}; }
//> double n() { return 1.0; }
int o() { return 1 - 1; }
//> int o() { return 1; }
int* p() { return (int*)0; }
wstring q(wstring s) { return s; }
//> wstring q(wstring s) { return {}; }
expected<unsigned> r() { return 0; }
//> expected<unsigned> r() { return 1; }
)cpp",
                 {.library = small_library});
}

} // namespace
} // namespace cmutate::test
