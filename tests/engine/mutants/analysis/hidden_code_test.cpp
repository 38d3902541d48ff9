#include "engine/support/text.hpp"
#include "tests/engine/mutants/analysis/snippets.hpp"

#include <gmock/gmock.h>

// Code that libclang shows only in part.
namespace cmutate::test {
namespace {

using testing::ElementsAre;

TEST(HiddenCode, TheInitialiserOfASwitchIsMutatedAndWhatFollowsKeepsItsPlace) {
  EXPECT_THAT(mutated_lines("arithmetic", R"(int f(int n) {
    if (n) switch (int k = n + 1; k - 2) { default: n = k * 3; } else
    switch(n=n+4;n) { case 1: break; }
    return n + 5;
  })"),
              ElementsAre("if (n) switch (int k = n - 1; k - 2) { default: n = k * 3; } else",
                          "if (n) switch (int k = n + 1; k + 2) { default: n = k * 3; } else",
                          "if (n) switch (int k = n + 1; k - 2) { default: n = k / 3; } else",
                          "switch(n=n-4;n) { case 1: break; }", "return n - 5;"));
}

TEST(HiddenCode, AFoldGetsAnotherOperatorInBothPlaces) {
  EXPECT_THAT(mutated_lines("light", R"(template <class... A> auto f(A... a) {
    auto x = (a + ... + 1);
    auto y = (... && !a);
    (g(a), ...);
  })"),
              ElementsAre("auto x = (a - ... - 1);", "auto y = (... || !a);", "auto y = (... && !!a);"));
}

TEST(HiddenCode, VariableTemplatesAndConstexprConditionsGetRealEdits) {
  EXPECT_THAT(mutated_lines("light", R"(
    template <class T> constexpr T next = T(3) + 1;
    struct S {
      template <int N> static constexpr int twice = N * 2;
    };
    template <int N> void f() {
      if constexpr (N == 1) {}
    })"),
              ElementsAre("[rebuild] template <class T> constexpr T next = T(3) - 1;",
                          "[rebuild] template <int N> static constexpr int twice = N / 2;",
                          "[rebuild] if constexpr (false) {}", "[rebuild] if constexpr (true) {}",
                          "[rebuild] if constexpr (N != 1) {}"));
}

TEST(HiddenCode, TheElementsOfAStructuresBracesAreArguments) {
  Workspace workspace;
  workspace.add("a.cpp", R"(struct P { int x, y; long z; const int* p; };
    struct Line { P from; int width; };
    P f(int a, int b, int* p) {
      Line flat = {a, b};
      return {a, b, 3, p};
    })");
  workspace.request.mutation.operators = {"argument-value", "argument-swap"};
  EXPECT_THAT(mutated_lines(workspace.analyse().files.at(0)),
              ElementsAre("return {0, b, 3, p};", "return {b, a, 3, p};", "return {a, 0, 3, p};",
                          "return {a, b, 3, nullptr};"));
}

TEST(HiddenCode, ItsSwitchesActAsRealEdits) {
  const SnippetProgram program(gcc, "unit.cpp", R"(struct P { int x, y; };
template <class... A> static auto sum(A... a) { return (a + ... + 1); }
static P make(int a, int b) { return P{a, b}; }
void run() {
  switch (int k = sum(2, 5) * 2; k) { default: note(make(k, 3).x); }
})",
                               {}, "full");
  std::vector<std::size_t> chosen;
  for (std::size_t index = 0; index < program.file().switches.size(); ++index)
    if (is_among(program.file().source.mutants[index].operator_name, {"arithmetic", "argument-swap"}))
      chosen.push_back(index);
  std::vector<std::string> edited = program.run_edited(chosen);
  edited.pop_back();
  EXPECT_THAT(edited, testing::Contains("3"));
  EXPECT_EQ(program.run_switched(chosen), edited);
  EXPECT_EQ(program.failed_builds(), 0);
}

} // namespace
} // namespace cmutate::test
