#include "engine/select/choice/line_map.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Optional;

LineMap recorded_lines() {
  return LineMap(LineCoverage{{"a.c", {{2, false}, {3, false}, {7, false}}}});
}

TEST(LineMap, AStatementIsRunByEveryUnitThatRunsAnyOfItsLines) {
  LineMap map = recorded_lines();
  map.add(5, LineCoverage{{"a.c", {{2, true}, {3, true}}}});
  map.add(1, LineCoverage{{"a.c", {{2, false}, {3, true}}}});
  EXPECT_THAT(map.units_running("a.c", 2, 2), Optional(ElementsAre(5)));
  EXPECT_THAT(map.units_running("a.c", 1, 3), Optional(ElementsAre(1, 5)));
}

TEST(LineMap, ALineThatNeverRanIsNotTheSameAsOneWithoutARecord) {
  const LineMap map = recorded_lines();
  EXPECT_THAT(map.units_running("a.c", 7, 7), Optional(IsEmpty()));
  EXPECT_EQ(map.units_running("a.c", 4, 6), std::nullopt);
  EXPECT_EQ(map.units_running("b.c", 2, 2), std::nullopt);
}

TEST(LineMap, AUnitWithoutCoverageIsUnmeasuredButOneThatRanNothingIsNot) {
  LineMap map = recorded_lines();
  map.add(0, LineCoverage{});
  map.add(1, std::nullopt);
  EXPECT_THAT(map.unmeasured(), ElementsAre(1));
}

} // namespace
} // namespace cmutate
