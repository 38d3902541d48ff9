#include "engine/mutants/operators/catalogue.hpp"
#include "engine/support/error.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<std::string>;

TEST(Catalogue, TheFullSetIncludesTheLightOperators) {
  const Words light = expand_operators(Words{"light"});
  EXPECT_EQ(light.size(), 14U);
  EXPECT_THAT(expand_operators(Words{"full"}), testing::IsSupersetOf(light));
}

TEST(Catalogue, OnlyUnaryInsertionMustBeAskedForByName) {
  EXPECT_EQ(all_operators().size(), 68U);
  EXPECT_EQ(expand_operators(Words{"full"}).size(), 67U);
  EXPECT_EQ(expand_operators(Words{"full,unary-insertion"}).size(), 68U);
}

TEST(Catalogue, NamesComeBackOnceAndInItsOrder) {
  EXPECT_THAT(expand_operators(Words{"logical, arithmetic", "logical"}),
              ElementsAre("arithmetic", "logical"));
}

TEST(Catalogue, AnUnknownNameIsRefusedWithTheNearest) {
  try {
    expand_operators(Words{"light,arithmetics"});
    FAIL() << "it was accepted";
  } catch (const Error& error) {
    EXPECT_THAT(error.what(), HasSubstr("'arithmetics'"));
    EXPECT_THAT(error.cure(), HasSubstr("Did you mean arithmetic?"));
  }
}

} // namespace
} // namespace cmutate
