#include "parcel.hpp"

#include "../order.hpp"

#if CATCH_MAJOR == 2
#include <catch2/catch.hpp>
#else
#include <catch2/catch_test_macros.hpp>
#endif

TEST_CASE("gross", "[weight]") {
  weighed = true;
  CHECK(gross(5, 2) == 7);
}

TEST_CASE("girth*") {
  CHECK(girth(3) == 12);
}

TEST_CASE("girth is not padding") {
  padded(1);
#if CATCH_MAJOR > 2
  SKIP("no size is agreed on");
#endif
}

TEST_CASE("discount", "[.]") {
  CHECK(discounted(5) == 4);
}

TEST_CASE("area, of [a] <\"flat\"> & café") {
  SECTION("wide") {
    CHECK(area(3, 5) == 15);
  }
  SECTION("deep") {
    CHECK(area(5, 3) == 15);
  }
}

TEST_CASE("may fail", "[!mayfail]") {
  CHECK(false);
}

#ifndef CASES_RUN_APART
// Test discovery does not escape these.
TEST_CASE("-1 is no option") {}
TEST_CASE("#2 is no comment") {}
TEST_CASE("~3 is no \\ exclusion") {}
#endif

TEST_CASE("surcharge") {
  REQUIRE(weighed);
  CHECK(surcharge(4) == 7);
}
