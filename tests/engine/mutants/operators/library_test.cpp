#include "tests/engine/mutants/operators/examples.hpp"

namespace cmutate::test {
namespace {

constexpr const char* library_headers = R"(
#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <vector>
inline bool odd(int n) { return n % 2 != 0; }
)";

TEST(LibraryOperators, EachMakesMutantsThatBehaveDifferently) {
  const std::vector<Example> examples = {
      {"std-min-max",
       "long result() { int a = 3, b = 8; return std::min(a, b) * 10 + std::fmax(1.0, 2.0); }",
       "32",
       {"82", "31"}},
      {"std-clamp",
       "int limit(int n) { return std::clamp(n, 2, 5); } long result() { return limit(0) * 10 + "
       "limit(9); }",
       "25",
       {"9", "29", "5"}},
      {"std-quantifier",
       "long result() { std::vector<int> v{3, 1, 2}; return std::ranges::all_of(v, odd) * 10 + "
       "std::none_of(v.begin(), v.end(), odd); }",
       "0",
       {"10", "1"}},
      {"std-search",
       R"(long result() { std::vector<int> v{3, 1, 2}; return std::string("abab").find('a') * 10 + )"
       "*std::find_if(v.begin(), v.end(), odd); }",
       "3",
       {"23", "2"}},
      {"std-filter",
       "long result() { std::vector<int> v{3, 1, 2}, out; std::copy_if(v.begin(), v.end(), "
       "std::back_inserter(out), odd); return out.size(); }",
       "2",
       {"1"}},
      {"std-range-bound",
       "long result() { std::vector<int> v{3, 1, 2}; return std::accumulate(v.begin(), v.end(), "
       "0); }",
       "6",
       {"3", "4"}},
      {"std-ordering",
       "long result() { std::vector<int> v{3, 1, 2}; std::sort(v.begin(), v.end(), std::less<>()); "
       "return v[0] * 10 + v[1]; }",
       "12",
       {"31", "32"}},
      {"std-empty",
       "long result() { std::vector<int> v{3, 1, 2}; return v.empty() * 10 + "
       "std::string().empty(); }",
       "1",
       {"11", "1", "1", "0"}},
      {"std-size", "long result() { std::vector<int> v{3, 1, 2}; return 2 * v.size(); }", "6", {"8", "4"}},
      {"std-ends",
       "long result() { std::vector<int> v{3, 1, 2}; std::pair p{4, 5}; return v.front() * 10 + "
       "p.first; }",
       "34",
       {"24", "35"}},
      {"std-membership",
       "long result() { std::map<int, int> m{{1, 2}}; m.try_emplace(1, 3); return m[1] * 10 + "
       "m.count(1); }",
       "21",
       {"31", "20"}},
      {"std-checked-access",
       "long result() { std::map<int, int> m; try { return m.at(1); } catch (...) { return 7; } }",
       "7",
       {"0"}},
      {"std-optional",
       "long result() { std::optional<int> o = 3; return o.value_or(5) * 10 + o.has_value(); }",
       "31",
       {"51", "31", "31", "30"}},
      {"std-string",
       R"(long result() { return std::toupper('a') * 10 + std::string("ab").starts_with("a"); })",
       "651",
       {"971", "650"}},
      {"std-math",
       "long result() { int n = -2; return std::floor(2.5) * 10 + std::abs(n); }",
       "22",
       {"32", "18"}},
      {"std-functor",
       "long result() { std::vector<int> v{3, 1, 2}; return std::accumulate(v.begin(), v.end(), 0, "
       "std::plus<int>{}); }",
       "6",
       {"-6"}},
      {"c-memory-length",
       R"(long result() { char to[3] = {}; std::size_t n = 2; std::memcpy(to, "AB", n); return )"
       "to[1]; }",
       "66",
       {"0"}},
      {"std-min-max",
       "template <class T> T least(T a, T b) { return std::min(a, b); } long result() { return "
       "least(3, 8); }",
       "3",
       {"8"}},
      {"member-initializer",
       "struct Named { std::string name; Named(const std::string& n) : name(n) {} }; long result() "
       R"({ return Named("abc").name.size(); })",
       "3",
       {"0"}},
      {"assignment-value",
       "long result() { std::string text = std::to_string(123); return text.size(); }",
       "3",
       {"0"}},
      {"call-unwrap",
       R"(long result() { std::string text = "abc"; std::string rest = text.substr(1); return )"
       "rest.size(); }",
       "2",
       {"3"}},
      {"return-value",
       "std::pair<int, bool> both(int n) { return {n, true}; } "
       "auto result() { return both(4).first * 10 + both(4).second; }",
       "41",
       {"0", "10", "1"}},
      {"return-value",
       "std::optional<unsigned> find() { return 7; } auto result() { return find().value_or(9); }",
       "7",
       {"9", "0", "1"}},
      {"return-value",
       "std::vector<int> all() { return {1, 2, 3}; } auto result() { return all().size(); }",
       "3",
       {"0", "1"}},
  };
  EXPECT_THAT(left_out("std-min-max", "c-memory-length", examples), testing::IsEmpty());
  expect_results(examples, library_headers);
}

TEST(LibraryOperators, EachDeclinesWhatWouldNotCompileOrChangeNothing) {
  const std::vector<Declined> cases = {
      {"std-min-max", "int min(int, int); int f() { return min(1, 2); }"},
      {"std-clamp", "int clamp(int, int, int); int f(int n) { return clamp(n, 1, 2); }"},
      {"std-quantifier", "struct Rules { bool all_of(); }; bool f(Rules rules) { return rules.all_of(); }"},
      {"std-search",
       "void f(std::map<int, int> m, std::vector<int> v) { m.find(1); std::find(v.begin(), "
       "v.end(), 1); std::lower_bound(v.begin(), v.end(), 1.0, [](int a, double b) { return a < b; "
       "}); }"},
      {"std-filter",
       "void f(int* a, int* out) { std::copy_if(a, a, out, odd); std::set_intersection(a, a, a, a, "
       "out); }"},
      {"std-range-bound",
       "void own(int*, int*); void f(int (&a)[2], std::vector<int> v) { own(std::begin(a), "
       "std::end(a)); v.erase(v.begin(), v.end()); }"},
      {"std-ordering", "void sort(int*); void f(int* a) { std::map<int, int, std::less<int>> m; sort(a); }"},
      {"std-empty", "struct Bag { bool empty(); }; bool f(Bag bag, std::string s) { (void)s.empty(); return "
                    "bag.empty(); }"},
      {"std-size", "struct Bag { int size(); }; int f(Bag bag) { return bag.size(); }"},
      {"std-ends",
       "int f(std::vector<int> v, std::pair<int, long> p, std::map<int, int> m) { v.push_back(1); "
       "v.pop_back(); return p.first + m.begin()->second; }"},
      {"std-membership",
       "long f(std::vector<int> v, std::map<int, std::vector<int>> m) { m.try_emplace(1, 5); "
       "return std::count(v.begin(), v.end(), 1); }"},
      {"std-checked-access", "int f(const std::map<int, int>& m, int* a) { return m.at(1) + a[1]; }"},
      {"std-optional", "struct Maybe { bool has_value(); int value_or(int); }; int f(Maybe m) { return "
                       "m.has_value() + m.value_or(1); }"},
      {"std-string", "int toupper(int); int f() { return toupper(1); }"},
      {"std-math", "double f(double x, int n) { return std::trunc(x) + (std::abs(n) ? 1 : 2); }"},
      {"std-functor",
       "std::string f(std::vector<std::string> v) { return std::accumulate(v.begin(), v.end(), "
       "std::string(), std::plus<>()); }"},
      {"c-memory-length",
       "std::size_t next(); void f(char* to) { std::memset(to, 0, 0); std::memset(to, 0, next()); }"},
  };
  EXPECT_THAT(left_out("std-min-max", "c-memory-length", cases), testing::IsEmpty());
  expect_declined(cases, library_headers);
}

TEST(LibraryOperators, KnowTheFunctionsAndMacrosOfC) {
  EXPECT_THAT(mutated_lines("std-string,std-math,c-memory-length", R"(
    #include <ctype.h>
    #include <math.h>
    #include <string.h>
    int f(char* to, float x) {
      memset(to, 0, sizeof x);
      x = floorf(x);
      return isupper(*to);
    })",
                            "unit.c"),
              testing::ElementsAre("memset(to, 0, sizeof x - 1);", "x = ceilf(x);", "return islower(*to);"));
}

TEST(LibraryOperators, NameTheScopeThatAUsingDeclarationLeftOut) {
  EXPECT_THAT(mutated_lines("std-min-max",
                            "#include <algorithm>\nusing std::min;\nint f(int a) {\nreturn min(a, 1);\n}"),
              testing::ElementsAre("return std::max(a, 1);"));
}

TEST(Regex, ReadsEscapesAndSetsOfRawAndPlainLiterals) {
  EXPECT_THAT(mutated_lines("regex", R"cpp(
    namespace std { template <class C> struct basic_regex { basic_regex(const C*); }; using regex = basic_regex<char>; }
    void f() {
      std::regex a(R"(\d[^+]\+)");
      std::regex b("\\w");
    })cpp"),
              testing::UnorderedElementsAre(R"cpp(std::regex a(R"(\D[^+]\+)");)cpp",
                                            R"cpp(std::regex a(R"(x^)");)cpp",
                                            R"cpp(std::regex b("\\W");)cpp", R"cpp(std::regex b("x^");)cpp"));
}

} // namespace
} // namespace cmutate::test
