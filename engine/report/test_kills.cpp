#include "engine/report/test_kills.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace cmutate {

std::vector<TestKills> tests_by_kills(const Results& results) {
  std::vector<TestKills> rows;
  std::set<std::string_view> split_tests;
  for (const TestUnit& test : results.tests) {
    rows.push_back({&test});
    if (test.id != test.test) split_tests.insert(test.test);
  }
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants) {
      const MutantStatus& status = mutant.status;
      if (status.killed_by) ++rows.at(*status.killed_by).kills;
      for (const UnitIndex unit : status.covered_by) {
        ++rows.at(unit).covered;
        if (status.verdict == Verdict::survived) ++rows[unit].survivors;
      }
    }
  std::erase_if(rows, [&](const TestKills& row) {
    return row.kills == 0 && row.covered == 0 && split_tests.contains(row.test->id);
  });
  std::ranges::sort(rows, [](const TestKills& left, const TestKills& right) {
    return std::tie(right.kills, right.survivors, right.covered, left.test->id) <
           std::tie(left.kills, left.survivors, left.covered, right.test->id);
  });
  return rows;
}

} // namespace cmutate
