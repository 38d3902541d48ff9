#include "parcel.hpp"

#include "../order.hpp"

#define BOOST_TEST_MODULE parcels
#include <boost/test/unit_test.hpp>

#include <tuple>
#include <utility>

namespace utf = boost::unit_test;

BOOST_AUTO_TEST_SUITE(parcel)

BOOST_AUTO_TEST_CASE(weight) {
  weighed = true;
  BOOST_CHECK_EQUAL(gross(5, 2), 7);
}

BOOST_AUTO_TEST_CASE(round, *utf::depends_on("parcel/weight")) {
  BOOST_CHECK_EQUAL(girth(3), 12);
}

BOOST_AUTO_TEST_CASE(pads) {
  padded(1);
}

BOOST_AUTO_TEST_CASE(abroad, *utf::precondition([](utf::test_unit_id) { return false; })) {}

BOOST_AUTO_TEST_CASE(discount, *utf::disabled()) {
  BOOST_CHECK_EQUAL(discounted(5), 4);
}

BOOST_AUTO_TEST_SUITE(sides)
using Types = std::tuple<std::pair<int, int>, unsigned long>;
BOOST_AUTO_TEST_CASE_TEMPLATE(flat, Type, Types) {
  BOOST_CHECK_EQUAL(area(3, 5), 15);
}
BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_CASE(known_fault, *utf::expected_failures(1)) {
  BOOST_ERROR("as expected");
}

BOOST_AUTO_TEST_CASE(extra) {
  BOOST_REQUIRE(weighed);
  BOOST_CHECK_EQUAL(surcharge(4), 7);
}
