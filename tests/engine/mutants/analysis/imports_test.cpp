#include "tests/engine/mutants/analysis/snippets.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Imports : public testing::Test {
protected:
  Imports() { workspace.request.mutation.operators = {"arithmetic"}; }
  void add(const Path& file, std::string_view code) { workspace.add(file, code, {"-std=c++20"}); }

  Workspace workspace;
};

TEST_F(Imports, BringTheTypesOfModulesThatImportOthers) {
  add("a.cpp", "import shop.till;\nimport std;\nCents rest(Cents a, std::size_t b) { return a + b; }");
  add("b.cpp", "export module shop.till;\nexport import :money;");
  add("c.cpp", "export module shop.till:money;\n#define EXPORT export\nEXPORT using Cents = long;");
  const Analysis analysis = workspace.analyse();
  ASSERT_THAT(analysis.failures, IsEmpty());
  EXPECT_THAT(mutated_lines(analysis.files.at(0)), ElementsAre(HasSubstr("a - b")));
  EXPECT_THAT(analysis.unparsed_code, IsEmpty());
}

TEST_F(Imports, OfAnUnknownModuleCostTheFunctionsThatUseIt) {
  add("a.cpp", "import far;\nint near(int n) { return n + 1; }\nint away(int n) { return far::off(n) + 2; }");
  const Analysis analysis = workspace.analyse();
  EXPECT_THAT(mutated_lines(analysis.files.at(0)), ElementsAre(HasSubstr("n - 1")));
  EXPECT_EQ(analysis.unparsed_code.at(workspace.root() / "a.cpp").at(3).function, "away");
}

TEST_F(Imports, AreNotSeenInOtherUsesOfTheirWords) {
  add("a.cpp", "int f(int module, int import) {\nmodule = import + 1;\nreturn module; }");
  EXPECT_THAT(mutated_lines(workspace.analyse().files.at(0)), ElementsAre(HasSubstr("import - 1")));
}

} // namespace
} // namespace cmutate::test
