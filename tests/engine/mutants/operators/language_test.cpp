#include "tests/engine/mutants/operators/examples.hpp"

namespace cmutate::test {
namespace {

TEST(LanguageOperators, EachMakesMutantsThatBehaveDifferently) {
  const std::vector<Example> examples = {
      {"compound-assignment", "long result() { long a = 12; a += 3; a *= 2; return a; }", "30", {"18", "7"}},
      {"compound-to-assign", "long result() { long a = 12; a += 3; return a; }", "15", {"3"}},
      {"bitwise", "long result() { int a = 12, b = 10; return a ^ b; }", "6", {"14", "8"}},
      {"shift", "long result() { int a = 12; return a << 2; }", "48", {"3"}},
      {"unary-removal", "long result() { short a = 12; return -a * 100 + ~a; }", "-1213", {"1187", "-1188"}},
      {"increment-order",
       "long result() { int a = 5; int b = a++; return b * 10 + ++a; }",
       "57",
       {"67", "56"}},
      {"arithmetic-extended",
       "long result() { int a = 17, b = 5, c = 2; return a - b + c; }",
       "14",
       {"24", "5"}},
      {"relational-extended",
       "bool same(int a, int b) { return a == b; } long result() { return (same(1, 2) ? 10 : 0) + "
       "(same(2, 1) ? 1 : 0); }",
       "0",
       {"10", "1"}},
      {"equality-identity",
       "long result() { int a = 3, b = 3, *p = &a, *q = &b; return (a == b) + (*p == *q) * 10; }",
       "11",
       {"10", "1"}},
      {"operand-promotion", "long result() { long a = 17, b = 5; return a + b; }", "22", {"17", "5"}},
      {"clause-constant",
       "bool all(bool a, bool b) { return a && b; } long result() { return all(false, true) * 10 + "
       "all(true, false); }",
       "0",
       {"10", "1"}},
      {"condition-negation",
       "long result() { bool ready = true; if (ready) return 1; return 2; }",
       "1",
       {"2"}},
      {"branch-removal",
       "int pick(bool c) { int n = 0; if (c) { n = 1; } else n = 2; return n; } long result() { "
       "return pick(true) * 10 + pick(false); }",
       "12",
       {"2", "10"}},
      {"branch-swap",
       "int pick(bool c) { if (c) { return 1; } else { return 2; } } long result() { return "
       "pick(true) * 10 + (pick(false) ? 3 : 4); }",
       "13",
       {"23", "14"}},
      {"switch-case",
       "int f(int k) { int n = 0; switch (k) { case 1: n += 1; case 2: case 3: n += 2; break; "
       "default: n = 7; } return n; } long result() { return f(1) * 1000 + f(2) * 100 + f(3) * 10 "
       "+ f(4); }",
       "3227",
       {"7227", "3727", "3277", "1007", "3220"}},
      {"loop-control",
       "long result() { long n = 0; for (int i = 1; i < 6; ++i) { if (i == 2) continue; if (i == "
       "4) break; n = n * 10 + i; } return n; }",
       "13",
       {"123", "1", "1345", "135"}},
      {"statement-deletion",
       "void add(int& n) { if (n > 1) return; ++n; } long result() { int n = 1; n = 2; add(n); "
       "return n; }",
       "2",
       {"2", "3", "2"}},
      {"function-body",
       "unsigned twice(unsigned n) { n *= 2; return n; } long result() { long n = 0; n += "
       "twice(4); return n; }",
       "8",
       {"0", "1", "0", "1", "-1"}},
      {"lambda-body",
       "long result() { int n = 0; auto odd = [](int x) { return x % 2 == 1; }; [&] { n = 100; "
       "}(); return n + odd(1) * 10 + odd(2); }",
       "110",
       {"111", "100", "10"}},
      {"integer-literal", "long result() { return 0x10L; }", "16", {"0", "1", "15", "17"}},
      {"float-literal", "long result() { return 2.5F * 10; }", "25", {"0", "10"}},
      {"char-literal", R"(long result() { return 'A' + L'\0'; })", "65", {"0", "185"}},
      {"enum-constant",
       "enum class Color { Red = 1, Crimson = 1, Blue }; long result() { return "
       "static_cast<long>(Color::Blue) * 10 + static_cast<long>(Color::Red); }",
       "21",
       {"11", "22"}},
      {"assignment-value",
       "long result() { long a = 7; long b = 0; b = a + b; return b; }",
       "7",
       {"0", "49", "0"}},
      {"member-initializer",
       "struct Box { long wide; short high; Box(short n) : wide(n), high{n} {} }; long result() { "
       "return Box(3).wide * 10 + Box(3).high; }",
       "33",
       {"3", "30"}},
      {"call-result",
       "unsigned char size() { return 7; } bool big() { return true; } long result() { return 1 + "
       "size() + (big() ? 100 : 0); }",
       "108",
       {"101", "143", "108", "8", "8"}},
      {"call-unwrap",
       "long twice(long n) { return n * 2; } struct Sum { long n; Sum next() { return {n + 1}; } "
       "}; long result() { long n = 3; Sum s{1}; return twice(n) * 10 + s.next().n; }",
       "62",
       {"32"}},
      {"argument-value",
       "long weigh(int* p, long n) { return (p ? 10 : 0) + n; } long result() { int n = 3; return "
       "weigh(&n, n); }",
       "13",
       {"3", "10"}},
      {"argument-removal",
       "long scale(long n, long by = 2) { return n * by; } long result() { return scale(3, 5); }",
       "15",
       {"6"}},
      {"argument-swap",
       "long minus(long a, long b) { return a - b; } long result() { return minus(7, 2); }",
       "5",
       {"-5"}},
      {"initializer-list",
       "struct Pair { int a, b; }; long sum(Pair p) { return p.a + p.b; } long result() { return "
       "sum({1, 2}); }",
       "3",
       {"0"}},
      {"designated-field",
       "struct Pair { int a, b; }; long result() { Pair p{.a = 1, .b = 2}; return p.a * 10 + p.b; }",
       "12",
       {"2", "10"}},
      {"null-guard", "long result() { int* p = nullptr; return p != nullptr && *p > 0; }", "0", {"crash"}},
      {"throw-removal",
       "void check() { throw 5; } long result() { try { check(); } catch (int n) { return n; } "
       "return 1; }",
       "5",
       {"1"}},
      {"catch-handler",
       "long result() { long n = 0; try { try { throw 1; } catch (int) { n = 5; } } catch (...) { "
       "return -1; } return n; }",
       "5",
       {"0", "-1", "5", "5"}},
      {"cleanup-removal",
       "int closed; struct File { ~File() { closed = 1; } }; long result() { { File file; } if "
       "(closed) goto done; closed = 9; done: return closed; }",
       "1",
       {"9", "9"}},
      {"base-call-removal",
       "struct Shape { int n = 0; virtual void draw() { n += 1; } }; struct Ring : Shape { void "
       "draw() override { Shape::draw(); n += 10; } }; long result() { Ring ring; ring.draw(); "
       "return ring.n; }",
       "11",
       {"10"}},
      {"regex",
       R"(long result() { regex_t r; regcomp(&r, "^a+$", REG_EXTENDED); long n = 0; const char* )"
       R"(texts[] = {"a", "ba", "ab", ""}; for (const char* text : texts) n = n * 10 + (regexec(&r, )"
       "text, 0, nullptr, 0) == 0); return n; }",
       "1000",
       {"1100", "1001", "1010", "0"}},
      {"unary-insertion", "long result() { long a = 5; return a; }", "5", {"-5", "-6"}},
  };
  EXPECT_THAT(left_out("compound-assignment", "unary-insertion", examples), testing::IsEmpty());
  expect_results(examples, "#include <regex.h>\n");
}

TEST(LanguageOperators, EachDeclinesWhatWouldNotCompileOrChangeNothing) {
  const std::vector<Declined> cases = {
      {"compound-assignment",
       "struct Text { Text& operator+=(char); }; void f(Text t, int n) { t += 'a'; n *= 0; } "
       "template <class T> void g(T a, T b) { a += b; }"},
      {"compound-to-assign", "void f(int* p) { p += 2; }"},
      {"bitwise", "struct Pipe {}; Pipe operator|(Pipe, Pipe); void f(Pipe p) { p | p; } template <class T> "
                  "void g(T a, T b) { a | b; }"},
      {"shift", "struct Out { Out& operator<<(int); Out& operator>>(int); }; void f(Out out) { out << 1; } "
                "template <class S> void g(S& out) { out << 1; }"},
      {"unary-removal", "struct Money { Money operator-(); }; int f(Money m) { -m; return -0; }"},
      {"increment-order", "void f(int i, int j) { i++; (void)++i; for (;; i++, j++) {} }"},
      {"arithmetic-extended", "void f(int* p, int n, double x) { p + n; n - 0; x / 2; }"},
      {"relational-extended",
       "enum Level { low, high }; bool f(bool a, int* p, unsigned u, Level level) { for (int i = "
       "0; i < 3; ++i) {} return a == true || p == nullptr || u == 0 || level == high; }"},
      {"equality-identity",
       "struct Bits { int a : 2, b : 2; }; int g(); bool f(int n, long wide, Bits bits) { return n "
       "== 1 || n == g() || n == wide || bits.a == bits.b; }"},
      {"operand-promotion",
       "void take(long&&); void f(char a, char b, long n) { int sum = a + b; take(n + 1); }"},
      {"clause-constant", "struct Rule {}; Rule operator&&(Rule, Rule); void f(Rule r) { r && r; }"},
      {"condition-negation",
       "void f(int a, bool b) { if (a < 1) {} if (!b) {} if (int n = a) {} while (true) {} }"},
      {"branch-removal",
       "int f(bool c) { if (c) c = false; if (c) {} else {} if (c) { return 1; } else { return 2; "
       "} } void g(bool c) { goto in; if (c) { in: c = false; } else {} }"},
      {"branch-swap",
       "int f(bool c, int n) { if (c) { n = 1; } else if (n) { static int k; n = k; } return c ? n "
       ": n; }"},
      {"switch-case", "int f(int k, int n) { switch (k) { case 1: ++n; case 2: break; } switch (k) { case 1: "
                      "default: return n; } }"},
      {"loop-control",
       "void f(int k) { switch (k) { default: ++k; break; } do { ++k; continue; } while (0); }"},
      {"statement-deletion",
       "struct Box { int n; Box() { n = 1; } }; void f(int k) { int n; n = 1; int a[2]; a[0] = n; "
       "for (;; ++k) {} return; }"},
      {"function-body",
       "[[noreturn]] void stop() { throw 1; } void none() {} int one() { return 1; } int n; int& "
       "ref() { ++n; return n; } auto deduced() { ++n; return n; }"},
      {"lambda-body", "void f() { [](long x) { return x + 1; }; [] {}; }"},
      {"integer-literal",
       "enum { k = 3 }; const int size = 4; int f(int n) { int a[size + 1]; int* p = 0; switch (n) "
       "{ case 2: break; } do {} while (0); return p == 0; } template <class T> bool g(T p) { "
       "return p == 0; }"},
      {"integer-literal", "template <class T> struct List { T* head; void clear() { head = 0; } };"},
      {"float-literal", "constexpr double pi = 3.14;"},
      {"char-literal", "int f(char c) { switch (c) { case 'a': break; } return 'ab'; }"},
      {"enum-constant",
       "enum One { only, alias = only }; enum Two { a, b }; One f(Two t) { switch (t) { case a: "
       "break; } return only; }"},
      {"assignment-value",
       "struct Own { Own(); Own& operator=(const Own&); }; void f(int n, Own x, Own y, int k = 3) "
       "{ int& r = n; auto a = n; int* p = nullptr; x = y; }"},
      {"member-initializer",
       "struct Part { Part(int); }; struct Box { int& r; int zero; Part part; Box(int& n) : r(n), "
       "zero(0), part(n) {} };"},
      {"call-result",
       "int& ref(); struct Big {}; Big big(); int n(); void f() { int a = ref(); Big b = big(); "
       "n(); (void)n(); }"},
      {"call-unwrap", "struct Sole { Sole(Sole&&); }; Sole pass(Sole&); long widen(int); int same(int); Sole "
                      "f(Sole& s, int n) { long a = widen(n) + same(3); same(n); return pass(s); }"},
      {"argument-value",
       "void out(int&); void two(int*); void two(long*); void many(const char*, ...); void f(int "
       R"(n, int* p) { out(n); two(p); many("", n); })"},
      {"argument-value",
       "struct Unknown; struct Shape { virtual void draw() = 0; }; void take(const Unknown&, const Shape&); "
       "void f(const Unknown& u, const Shape& s) { take(u, s); }"},
      {"argument-removal",
       "void need(int, int); void usual(int, int = 2); void f(int n) { need(n, n); usual(n); "
       "usual(n, 2); }"},
      {"argument-swap",
       "int max(int, int); void mixed(int, long); void two(int, int); void f(int a, int b) { "
       "max(a, b); mixed(a, b); two(a, a); }"},
      {"argument-swap", "void exchange(int&, int&&); void f(int a) { exchange(a, 1); }"},
      {"initializer-list",
       "struct Pair { int a, b; }; void f() { int open[] = {1, 2}; int one{1}; Pair zero = {0, 0}; }"},
      {"designated-field", "struct Pair { int a; int& b; }; void f(int n) { Pair p{.a = 0, .b = n}; }"},
      {"null-guard", "bool f(int* p, int* q, int n) { return (p && *q) || (n && n > 2) || (!p && p == q); }"},
      {"throw-removal", "int f(bool c) { if (c) return 1; throw 2; } [[noreturn]] void stop() { throw 1; }"},
      {"catch-handler", "int g(); int f() { try { return g(); } catch (...) { throw; } }"},
      {"cleanup-removal",
       "struct File { ~File() {} }; void f(int n) { auto later = [&] { ++n; }; again: if (--n) "
       "goto again; }"},
      {"base-call-removal",
       "struct Shape { virtual void draw(); virtual void fill(); }; struct Ring : Shape { Shape* "
       "inner; void draw() override { Shape::fill(); inner->draw(); } };"},
      {"regex", R"(void regcomp(void*, const char*); void f() { regcomp(nullptr, "^a+$"); })"},
      {"unary-insertion", "void out(int&); int f(int n, char c) { n = c; out(n); return *&n; }"},
  };
  EXPECT_THAT(left_out("compound-assignment", "unary-insertion", cases), testing::IsEmpty());
  expect_declined(cases);
}

TEST(LanguageOperators, KeepOperandsGrouped) {
  EXPECT_THAT(mutated_lines("bitwise", "int f(int a, int b, int c) {\nreturn a & b & c;\n}"),
              testing::UnorderedElementsAre("return (a | b) & c;", "return a & b | c;"));
  EXPECT_THAT(mutated_lines("relational-extended", "bool f(int a, int b) {\nreturn a < b == true;\n}"),
              testing::ElementsAre("return a != b == true;"));
  EXPECT_THAT(mutated_lines("increment-order", "int f(int* p) {\nreturn ++*p;\n}"),
              testing::ElementsAre("return (*p)++;"));
  EXPECT_THAT(mutated_lines("integer-literal", "int f(int a) {\nreturn a-0;\n}"),
              testing::UnorderedElementsAre("return a- -1;", "return a-1;"));
}

TEST(LanguageOperators, KeepTheTypeWhereItCouldMatter) {
  EXPECT_THAT(mutated_lines("call-result",
                            "unsigned long size();\nvoid f() {\nauto n = size();\nlong m = size();\n}"),
              testing::ElementsAre("auto n = 0UL;", "auto n = 42UL;", "long m = 0;", "long m = 42;"));
  EXPECT_THAT(mutated_lines("integer-literal", "unsigned f(unsigned a) {\nreturn a / 0xFFFFFFFF;\n}"),
              testing::ElementsAre("return a / 1U;"));
}

TEST(LanguageOperators, KeepTheNumberOfLines) {
  Workspace workspace;
  workspace.add("lines.c", "int f(int c) {\r\n  if (c) { c = 1; } else {\r\n    c = 2; // two\r\n    "
                           "c++;\r\n  }\r\n  return c;\r\n}\r\n");
  workspace.request.mutation.operators = {"branch-swap,branch-removal,function-body"};
  const SourceFile file = workspace.analyse().files.at(0).source;
  EXPECT_EQ(file.mutants.size(), 6U);
  for (const Mutant& mutant : file.mutants)
    EXPECT_EQ(std::ranges::count(file.mutated_text(mutant), '\r'), 7) << mutant.replacement;
}

TEST(LanguageOperators, ThatMakeOneEditGiveOneMutantNamedAfterTheFirst) {
  Workspace workspace;
  workspace.add("same.cpp", "unsigned f(unsigned n) {\n  return n;\n}");
  workspace.request.mutation.operators = {"function-body,return-value"};
  const std::vector<Mutant> mutants = workspace.analyse().files.at(0).source.mutants;
  EXPECT_THAT(mutants, testing::AllOf(testing::SizeIs(2),
                                      testing::Each(testing::Field(&Mutant::operator_name, "return-value")),
                                      testing::Each(testing::Field(&Mutant::replaces_body, true))));
}

TEST(EqualityIdentity, DeclinesARegisterVariable) {
  EXPECT_THAT(mutated_lines("equality-identity",
                            "int f(register int a, int b, int c) {\nif (a == b) return 1;\nreturn b == c;\n}",
                            "unit.c"),
              testing::ElementsAre("return &b == &c;"));
}

TEST(SwitchCase, DoesNotCutShortTheLifeOfACompoundLiteral) {
  EXPECT_THAT(mutated_lines(
                  "switch-case",
                  "int f(int a, int* p) { switch (a) { case 1: p = (int[]){a}; a = *p; break; } return a; }",
                  "unit.c"),
              testing::IsEmpty());
}

TEST(OperandPromotion, TakesLogicalOperatorsUnlessClauseConstantDoes) {
  const std::string code = "bool f(bool a, bool b) {\nreturn a && b;\n}";
  EXPECT_THAT(mutated_lines("operand-promotion", code), testing::ElementsAre("return a;", "return b;"));
  EXPECT_THAT(mutated_lines("operand-promotion,clause-constant", code),
              testing::ElementsAre("return true && b;", "return a && true;"));
}

TEST(LanguageOperators, ReallyEditWhatCannotBeSwitched) {
  EXPECT_THAT(mutated_lines("argument-swap",
                            "struct P { int a, b; };\nint f(P p) {\nauto [a, b] = p;\nreturn a; }",
                            "unit.cpp", {"-std=c++17"}),
              testing::ElementsAre("[rebuild] auto [b, a] = p;"));
  EXPECT_THAT(
      mutated_lines("initializer-list", "int f(void) {\nint a[2] = {1, 2};\nreturn a[0]; }", "unit.c"),
      testing::ElementsAre("[rebuild] int a[2] = {0};"));
}

} // namespace
} // namespace cmutate::test
