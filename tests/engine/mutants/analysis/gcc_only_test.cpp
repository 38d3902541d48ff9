#include "tests/engine/mutants/analysis/snippets.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class GccOnly : public testing::Test {
protected:
  GccOnly() { workspace.request.mutation.operators = {"arithmetic"}; }

  /// Analyses one file.
  void read(const Path& file, std::string_view code, std::vector<std::string> flags = {}) {
    workspace.add(file, code, std::move(flags));
    const Analysis analysis = workspace.analyse();
    ASSERT_THAT(analysis.failures, IsEmpty()) << analysis.failures.front().first_diagnostic;
    mutated = mutated_lines(analysis.files.at(0));
    for (const auto& [path, by_line] : analysis.unparsed_code)
      for (const auto& [line, each] : by_line) lost.push_back(std::to_string(line) + " " + each.function);
  }

  Workspace workspace;
  std::vector<std::string> mutated;
  std::vector<std::string> lost;
};

TEST_F(GccOnly, AConstructInABodyCostsThatFunctionAndNotItsCallers) {
  read("a.c", R"(struct point { int x; };
static struct point outer(int n) {
#define ONE 1
  int inner(void) { return n + 2; }
  return (struct point){inner() + 3};
}
int sized(int n) { struct { char bytes[n + 4]; } own; return sizeof own; }
int caller(int n) { return outer(n).x + ONE; })");
  EXPECT_THAT(mutated, ElementsAre(HasSubstr("x - ONE")));
  EXPECT_THAT(lost, ElementsAre("2 outer", "7 sized"));
}

TEST_F(GccOnly, ADeclarationTakesItsUsersWithIt) {
  read("a.c", R"(_Decimal32 price;
int dear(int n) { return price > n + 1; }
int forward(int n; int all[n], int n) { return all[n - 1]; }
int plain(int n) { return n + 5; })");
  EXPECT_THAT(mutated, ElementsAre(HasSubstr("n - 5")));
  EXPECT_THAT(lost, ElementsAre("1 ", "2 dear", "3 forward"));
}

TEST_F(GccOnly, AMethodIsFoundWithinItsClassAndNamespace) {
  read("a.cpp", R"(namespace shop {
template <class T = int> class Till {
public:
  Till() : cash{1}, cards{2} { int* raw = static_cast<void*>(&cash); }
  int total() const { return cash + cards; }
  int cash, cards;
};
struct Door { int open(const int* key); };
int Door::open(const int* key) { int* mine = key; return *mine + 1; }
})",
       {"-fpermissive"});
  EXPECT_THAT(mutated, ElementsAre(HasSubstr("cash - cards")));
  EXPECT_THAT(lost, ElementsAre("4 Till", "9 Door::open"));
}

TEST_F(GccOnly, FlagsForSingleFeaturesCostNothing) {
  read("a.cpp", R"(#include <coroutine>
template <class T> concept Small = sizeof(T) <= 8;
template <Small T> T twice(T n) { return n * 2; }
const char* text = u8"text";
std::coroutine_handle<> waiting;)",
       {"-std=c++17", "-fconcepts", "-fcoroutines"});
  EXPECT_THAT(mutated, ElementsAre(HasSubstr("n / 2")));
  EXPECT_THAT(lost, IsEmpty());
}

#ifdef __x86_64__
TEST_F(GccOnly, AProcessorThatClangDoesNotKnowKeepsItsMacrosAndTheOtherFlags) {
  read("a.c", R"(_Static_assert((char)-1 > 0, "");
#ifdef __SSSE3__
int fast(int n) { return n + 1; }
#else
int slow(int n) { return n + 2; }
#endif)",
       {"-march=nano", "-funsigned-char"});
  EXPECT_THAT(mutated, ElementsAre(HasSubstr("fast")));
  EXPECT_THAT(lost, IsEmpty());
}
#endif

} // namespace
} // namespace cmutate::test
