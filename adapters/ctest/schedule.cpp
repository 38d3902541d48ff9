#include "adapters/ctest/schedule.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace cmutate {
namespace {

using TestIndices = std::set<std::size_t>;

/// How the tests of a list refer to each other, by index.
class TestGraph {
public:
  explicit TestGraph(const std::vector<ListedTest>& tests) : tests_(tests) {
    for (std::size_t index = 0; index < tests.size(); ++index) {
      by_name_[tests[index].name].insert(index);
      for (const std::string& fixture : tests[index].fixtures_setup) fixture_tests_[fixture].insert(index);
      for (const std::string& fixture : tests[index].fixtures_cleanup) fixture_tests_[fixture].insert(index);
    }
  }

  TestIndices predecessors(std::size_t test) const { return look_up(by_name_, tests_[test].depends); }

  /// The set-up and clean-up tests of these fixtures, and of those that they require in turn.
  TestIndices fixture_tests(const std::vector<std::string>& fixtures) const {
    TestIndices all = look_up(fixture_tests_, fixtures);
    for (std::vector<std::size_t> open(all.begin(), all.end()); !open.empty();) {
      const ListedTest& next = tests_[open.back()];
      open.pop_back();
      for (const std::size_t helper : look_up(fixture_tests_, next.fixtures_required))
        if (all.insert(helper).second) open.push_back(helper);
    }
    return all;
  }

private:
  using Table = std::map<std::string, TestIndices>;

  static TestIndices look_up(const Table& table, const std::vector<std::string>& names) {
    TestIndices all;
    for (const std::string& name : names)
      if (const auto found = table.find(name); found != table.end())
        all.insert(found->second.begin(), found->second.end());
    return all;
  }

  const std::vector<ListedTest>& tests_;
  Table by_name_;
  Table fixture_tests_;
};

/// The costliest first, otherwise as declared; and before each test, those that it depends on.
std::vector<std::size_t> run_order(const std::vector<ListedTest>& tests, const TestGraph& graph) {
  std::vector<std::size_t> by_cost(tests.size());
  std::iota(by_cost.begin(), by_cost.end(), 0);
  std::ranges::sort(by_cost, {}, [&](std::size_t test) { return std::pair(-tests[test].cost, test); });

  enum class State : std::uint8_t { unseen, waiting, placed };
  std::vector<State> states(tests.size(), State::unseen);
  std::vector<std::size_t> order;
  for (std::vector<std::size_t> open(by_cost.rbegin(), by_cost.rend()); !open.empty();) {
    const std::size_t test = open.back();
    if (states[test] == State::unseen) {
      states[test] = State::waiting;
      const auto known = std::ssize(open);
      for (const std::size_t earlier : graph.predecessors(test))
        if (states[earlier] == State::unseen) open.push_back(earlier);
      std::reverse(open.begin() + known, open.end());
      continue;
    }
    if (states[test] == State::waiting) order.push_back(test);
    states[test] = State::placed;
    open.pop_back();
  }
  return order;
}

} // namespace

std::vector<ListedTest> schedule(std::vector<ListedTest> all,
                                 const std::function<bool(const ListedTest&)>& chosen) {
  std::erase_if(all, is_own_test);
  TestIndices wanted;
  std::vector<std::string> fixtures;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (all[index].disabled || !chosen(all[index])) continue;
    wanted.insert(index);
    fixtures.insert(fixtures.end(), all[index].fixtures_required.begin(), all[index].fixtures_required.end());
  }
  const TestGraph graph(all);
  wanted.merge(graph.fixture_tests(fixtures));

  std::vector<ListedTest> scheduled;
  for (const std::size_t index : run_order(all, graph))
    if (wanted.contains(index) && !all[index].disabled) scheduled.push_back(std::move(all[index]));
  return scheduled;
}

void link_tests(const std::vector<ListedTest>& scheduled, std::vector<Test>& tests) {
  const TestGraph graph(scheduled);
  for (std::size_t index = 0; index < tests.size(); ++index) {
    // A clean-up, too, expects to find what its fixture has set up.
    std::vector<std::string> fixtures = scheduled[index].fixtures_required;
    const std::vector<std::string>& cleaned = scheduled[index].fixtures_cleanup;
    fixtures.insert(fixtures.end(), cleaned.begin(), cleaned.end());

    Test& test = tests[index];
    const TestIndices helpers = graph.fixture_tests(fixtures);
    test.set_up.assign(helpers.begin(), helpers.lower_bound(index));
    test.clean_up.assign(helpers.upper_bound(index), helpers.end());
    for (const std::size_t earlier : graph.predecessors(index))
      if (earlier < index && !helpers.contains(earlier)) test.follows.push_back(earlier);
  }
}

} // namespace cmutate
