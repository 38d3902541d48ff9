#include "parcel.hpp"

#include "../order.hpp"

#include <doctest/doctest.h>

TEST_CASE("gross" * doctest::test_suite("weight")) {
  weighed = true;
  CHECK(gross(5, 2) == 7);
}

TEST_CASE("may fail" * doctest::may_fail()) {
  CHECK(false);
}

TEST_CASE("girth*") {
  CHECK(girth(3) == 12);
}

TEST_CASE("girth is not padding") {
  padded(1);
}

TEST_CASE("discount" * doctest::skip()) {
  CHECK(discounted(5) == 4);
}

TEST_CASE("area, of [a] <\"flat\"> & café") {
  SUBCASE("wide") {
    CHECK(area(3, 5) == 15);
  }
  SUBCASE("deep") {
    CHECK(area(5, 3) == 15);
  }
}

#ifndef CASES_RUN_APART
// Test discovery cannot tell these apart.
TEST_CASE("twin" * doctest::test_suite("left")) {}
TEST_CASE("twin" * doctest::test_suite("right")) {}
TEST_CASE("Twin") {}
#endif

TEST_CASE("surcharge") {
  REQUIRE(weighed);
  CHECK(surcharge(4) == 7);
}
