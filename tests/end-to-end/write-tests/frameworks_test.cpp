#include "tests/end-to-end/write-tests/written.hpp"

namespace cmutate::test {
namespace {

struct FrameworkUse {
  std::string name;
  std::string libraries;
  /// `{check}` stands for a condition that holds.
  std::string test;
  Toolchain toolchain = gcc;
};

void PrintTo(const FrameworkUse& use, std::ostream* out) {
  *out << use.name;
}

class InEachFramework : public testing::TestWithParam<FrameworkUse> {};

TEST_P(InEachFramework, TestsUseObjectsContainersAndExceptions) {
  const ScratchProject project;
  project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(bag CXX)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra -Werror)
add_library(bag SHARED src/bag.cpp)
target_include_directories(bag PUBLIC src)
enable_testing()
add_executable(bag_test tests/bag_test.cpp)
add_test(NAME bag COMMAND bag_test)
target_link_libraries(bag_test bag )" +
                                      GetParam().libraries + ")\n");
  project.write("src/bag.hpp", R"(#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>
namespace store {
enum class Order { up, down };
constexpr char no_room[] = "the bag is full";
const char* const no_colour = "unknown colour";
constexpr std::string_view bad_name = "a bad name";
[[nodiscard]] int check_colour(const char* name);
class Bag {
public:
  explicit Bag(int room = 2) : room_(room) {}
  void add(const std::string& name, int count);
  std::optional<int> count(std::string_view name) const;
  std::vector<std::string> names(Order order) const;
private:
  bool is_full() const;
  int room_;
  std::map<std::string, int> counts_;
};
std::unique_ptr<Bag> bag_of(const std::map<std::string, int>& counts);
double share(const std::vector<short>& parts);
}
)");
  project.write("src/bag.cpp", R"(#include "bag.hpp"
#include <stdexcept>
namespace store {
bool Bag::is_full() const { return static_cast<int>(counts_.size()) >= room_; }
void Bag::add(const std::string& name, int count) {
  if (is_full()) throw std::length_error(no_room);
  counts_[name] = count;
}
std::optional<int> Bag::count(std::string_view name) const {
  const auto found = counts_.find(std::string(name));
  if (found == counts_.end()) return std::nullopt;
  return found->second;
}
std::vector<std::string> Bag::names(Order order) const {
  std::vector<std::string> all;
  for (const auto& entry : counts_) all.insert(order == Order::up ? all.end() : all.begin(), entry.first);
  return all;
}
std::unique_ptr<Bag> bag_of(const std::map<std::string, int>& counts) {
  auto bag = std::make_unique<Bag>();
  for (const auto& entry : counts) bag->add(entry.first, entry.second);
  return bag;
}
int check_colour(const char* name) {
  if (name[0] == '\0' || name[0] == '!') throw std::invalid_argument(std::string("bag: ") + no_colour);
  if (name[0] == '?') throw std::runtime_error(std::string(bad_name));
  return 1;
}
double share(const std::vector<short>& parts) { return parts.size() < 2 ? 1.0 : parts[0] / 4.0; }
}
)");
  project.write("tests/bag_test.cpp", "#include \"bag.hpp\"\n" + GetParam().test);
  project.replace("tests/bag_test.cpp", "{check}", "!store::Bag().count(\"a\")");
  project.configure(GetParam().toolchain);
  const std::size_t alive = count_alive(mutate(project, {"--no-explain"}));
  ASSERT_GE(alive, 15U);

  EXPECT_LE(count_alive(apply_and_run(project, write_tests_of(project))), alive / 5)
      << project.read("tests/bag_test.cpp");
  EXPECT_THAT(project.read("tests/bag_test.cpp"), testing::Not(testing::HasSubstr("bag.is_full")));
  EXPECT_THAT(
      project.read("tests/bag_test.cpp"),
      testing::AllOf(testing::HasSubstr("store::no_room"), testing::HasSubstr("find(store::no_colour)")));
}

INSTANTIATE_TEST_SUITE_P(
    WriteTests, InEachFramework,
    testing::Values(
        FrameworkUse{"GoogleTest", "gtest gtest_main",
                     "#include <gtest/gtest.h>\nTEST(Bag, IsEmpty) {\n  EXPECT_TRUE({check});\n}\n", clang},
        FrameworkUse{"Catch2", "Catch2WithMain",
                     "#include <catch2/catch.hpp>\nTEST_CASE(\"is empty\") {\n  CHECK({check});\n}\n"},
        FrameworkUse{"doctest", "",
                     "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n"
                     "TEST_CASE(\"is empty\") {\n  CHECK({check});\n}\n"},
        FrameworkUse{"Boost", "boost_unit_test_framework",
                     "#define BOOST_TEST_DYN_LINK\n#define BOOST_TEST_MODULE bag\n#include "
                     "<boost/test/unit_test.hpp>\n"
                     "BOOST_AUTO_TEST_CASE(is_empty) {\n  BOOST_CHECK({check});\n}\n"},
        FrameworkUse{"CppUTest", "CppUTest",
                     "#include <stdexcept>\n#include <CppUTest/CommandLineTestRunner.h>\nTEST_GROUP(Bag){};\n"
                     "TEST(Bag, IsEmpty) {\n  CHECK({check});\n}\n"
                     "int main(int count, char** words) { return RUN_ALL_TESTS(count, words); }\n"},
        FrameworkUse{"assert", "", "#include <cassert>\nint main() {\n  assert({check});\n}\n"}),
    [](const auto& use) { return use.param.name; });

} // namespace
} // namespace cmutate::test
