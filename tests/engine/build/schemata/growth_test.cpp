// The text with switches must not outgrow its source.
#include "tests/engine/mutants/analysis/snippets.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

namespace cmutate::test {
namespace {

struct Rewritten {
  /// After preprocessing.
  std::size_t bytes = 0;
  std::size_t real_edits = 0;
};

Rewritten rewritten(const std::string& code) {
  Workspace workspace;
  workspace.add("unit.c", code);
  const Analysis analysis = workspace.analyse();
  workspace.write("unit.c", std::string(prelude()) + schemata_of_all(analysis).texts().begin()->second);
  must_run({"gcc", "-E", "unit.c", "-o", "unit.i"}, workspace.root());
  return {fs::file_size(workspace.root() / "unit.i"),
          static_cast<std::size_t>(std::ranges::count_if(analysis.files.at(0).switches,
                                                         [](const auto& recipe) { return !recipe; }))};
}

std::string condition_of(int clauses) {
  std::string condition = "n == 0";
  for (int clause = 1; clause < clauses; ++clause) condition += fmt::format(" || n == {}", clause);
  return "int listed(int n) { return " + condition + "; }\n";
}

TEST(Growth, IsLinearInTheClausesOfACondition) {
  const Rewritten longer = rewritten(condition_of(300));
  EXPECT_LT(longer.bytes, 3 * rewritten(condition_of(100)).bytes);
  EXPECT_EQ(longer.real_edits, 0U);
}

std::string nested_maxima(int depth) {
  std::string use = "n";
  for (int level = 0; level < depth; ++level) use = fmt::format("MAX({}, {})", use, level);
  return "#define MAX(a, b) ((a) > (b) ? (a) : (b))\nint largest(int n) { return " + use + "; }\n";
}

TEST(Growth, FollowsThatOfNestedMacros) {
  // Each level doubles the original's expansion too.
  const Rewritten deeper = rewritten(nested_maxima(6));
  EXPECT_LT(deeper.bytes, 5 * rewritten(nested_maxima(4)).bytes);
  EXPECT_EQ(deeper.real_edits, 0U);
}

} // namespace
} // namespace cmutate::test
