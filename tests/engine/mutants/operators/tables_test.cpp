#include "engine/mutants/operators/catalogue.hpp"
#include "engine/mutants/operators/noise_names.hpp"
#include "engine/mutants/operators/precedence.hpp"
#include "engine/mutants/operators/type_values.hpp"
#include "engine/support/text.hpp"

#include <gmock/gmock.h>

// What the operators know of names, types and precedence, without a parse.
namespace cmutate {
namespace {

TEST(Catalogue, EveryOperatorCanBeNamedAndExplainsItself) {
  for (const Operator& each : all_operators()) {
    EXPECT_THAT(std::string(each.name), testing::MatchesRegex("[a-z]+(-[a-z]+)*"));
    EXPECT_EQ(find_operator(each.name), &each);
    for (const std::string_view text : {each.summary, each.before, each.hint})
      EXPECT_NE(text, "") << each.name;
    EXPECT_NE(each.before, each.after) << each.name;
  }
  EXPECT_EQ(find_operator("light"), nullptr);
}

TEST(Precedences, FollowTheGrammar) {
  Precedence looser = Precedence::comma;
  EXPECT_EQ(precedence_of(","), looser);
  for (const char* level : {"= += <<=", "||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<=>", "<< >>",
                            "+ -", "* / %", ".* ->*"}) {
    looser = tighter_than(looser);
    for (const std::string_view symbol : split(level, ' '))
      EXPECT_EQ(precedence_of(symbol), looser) << symbol;
  }
}

/// Names are parted by spaces.
void expect_sorted(const std::function<bool(std::string_view)>& is_one, std::string_view yes,
                   std::string_view no) {
  for (const std::string_view name : split(yes, ' ')) EXPECT_TRUE(is_one(name)) << name;
  for (const std::string_view name : split(no, ' ')) EXPECT_FALSE(is_one(name)) << name;
}

auto as_function(bool (*is_one)(const Entity&)) {
  return [is_one](std::string_view qualified) {
    return is_one(
        {.name = std::string(split(qualified, ':').back()), .qualified_name = std::string(qualified)});
  };
}

TEST(NoiseNames, OfAssertions) {
  expect_sorted(is_assertion_macro,
                "BOOST_ASSERT DCHECK_EQ Expects Ensures CHECK_EQ CHECK_NE CHECK_LT CHECK_LE CHECK_GT "
                "CHECK_GE GTEST_CHECK_",
                "CHECK CHECK_RANGE ADDCHECK");
  expect_sorted(as_function(is_assertion_function), "__assert_fail my::assertThat", "reassert");
}

TEST(NoiseNames, OfLogging) {
  expect_sorted(is_logging_macro,
                "LOG DLOG VLOG PLOG APP_TRACE myLog qDebug qInfo qWarning qCritical SPDLOG_WARN",
                "log CATALOG SPDLOG_THROW ON_ERROR");
  expect_sorted(as_function(is_logging_function),
                "log_line __syslog debug_log spdlog::trace spdlog::debug Logger::Info spdlog::warn "
                "Log::warning Log::error Log::critical",
                "rotate_log traceRay log_append Catalog::info Parser::error Logger::flush debug_mode");
}

TEST(NoiseNames, OfCapacityHints) {
  expect_sorted(as_function(is_capacity_hint),
                "std::vector::reserve std::deque::shrink_to_fit std::unordered_map::rehash "
                "std::unordered_set::max_load_factor",
                "Hotel::reserve std::vector::resize");
}

TEST(NoiseNames, OfErrorsAndTheirTexts) {
  expect_sorted(as_function(reports_error),
                "perror set_error addErr report_error raise_error throwError print_error",
                "get_error set_error_handler");
  expect_sorted(is_exception_class,
                "ParseException std::runtime_error std::invalid_argument std::out_of_range",
                "ErrorLog Terror");
  expect_sorted(is_error_text, "ErrorMsg::BAD error_message kErrorMessages std::exception::what",
                "error_count message");
}

std::string values_in(const Type& type, Dialect dialect = {}) {
  std::vector<std::string> texts;
  for (const TypeValue& value : values_of(type, dialect))
    texts.push_back(value.text + (value.is_empty ? "*" : ""));
  return join(texts, "; ");
}

/// In what they are compared to, a star marks the empty value.
class TypeValues : public testing::Test {
protected:
  static Type holder(const char* name, std::vector<const Type*> arguments, bool allocates = false) {
    return {.kind = TypeKind::record,
            .name = name,
            .element = arguments.front(),
            .arguments = std::move(arguments),
            .has_empty_value = true,
            .allocates = allocates};
  }

  Type truth{.kind = TypeKind::boolean};
  Type size{.kind = TypeKind::unsigned_integer};
  Type letter{.kind = TypeKind::signed_integer, .name = "char", .is_const = true};
  Type colour{.kind = TypeKind::enumeration,
              .enumerators = {{"a", 1}, {"same", 1}, {"b", 2}, {"c", 3}, {"d", 4}}};
  Type text = holder("std::basic_string", {&letter}, true);
  Type own{.kind = TypeKind::record, .spelling = "struct own"};
};

TEST_F(TypeValues, OfScalarsSuitTheDialect) {
  EXPECT_EQ(values_in(truth), "true; false*");
  EXPECT_EQ(values_in(truth, {.is_cxx = false}), "1; 0*");
  EXPECT_EQ(values_in(letter), "0*; 1; -1");
  EXPECT_EQ(values_in(size), "0*; 1");
  EXPECT_EQ(values_in({.kind = TypeKind::floating}), "0.0*; 1.0; -1.0");
  EXPECT_EQ(values_in(colour), "a; b; c");
  EXPECT_EQ(values_in({.kind = TypeKind::boolean, .is_reference = true}), "");
}

TEST_F(TypeValues, OfAPointerAreTextsOnlyIfItPointsToConstantCharacters) {
  const Type pointer{.kind = TypeKind::pointer, .element = &letter};
  EXPECT_EQ(values_in(pointer), R"(""*; "mutated")");
  letter.is_const = false;
  EXPECT_EQ(values_in(pointer), "nullptr*");
  EXPECT_EQ(values_in({.kind = TypeKind::pointer}, {.year = 2003}), "0*");
}

TEST_F(TypeValues, OfRecordsAreOnlyThoseThatAreSureToCompile) {
  EXPECT_EQ(values_in(own), "");
  EXPECT_EQ(values_in(own, {.is_cxx = false}), "(struct own){0}*");
  EXPECT_EQ(values_in(text), R"(""*; "mutated")");
  EXPECT_EQ(values_in(holder("std::basic_string", {&size}, true)), "{}*");
  for (const char* name : {"std::unique_ptr", "std::shared_ptr"})
    EXPECT_EQ(values_in(holder(name, {&size})), "nullptr*");
  EXPECT_EQ(values_in(holder("std::optional", {&size})), "std::nullopt*; 0; 1");
  EXPECT_EQ(values_in(holder("std::expected", {&colour})), "a; b; c");
  EXPECT_EQ(values_in(holder("std::vector", {&size}, true), {.year = 2003}), "");
}

TEST_F(TypeValues, OfContainersAndTuplesAreEmptyOrHoldOneSimpleValue) {
  const Type list = holder("std::vector", {&size}, true);
  EXPECT_EQ(values_in(list), "{}*; {1}");
  EXPECT_EQ(values_in(holder("std::vector", {&list}, true)), "{}*");
  EXPECT_EQ(values_in(holder("std::span", {&size})), "{}*");
  EXPECT_EQ(values_in(holder("std::map", {&text, &truth}, true)), R"({}*; {{"mutated", true}})");
  EXPECT_EQ(values_in(holder("std::map", {&text, &own}, true)), "{}*");
  EXPECT_EQ(values_in(holder("std::pair", {&size, &colour})), "{}*; {1, c}; {0, a}");
  EXPECT_EQ(values_in(holder("std::tuple", {&size})), "{}*; {1}");
  EXPECT_EQ(values_in(holder("std::tuple", {&size, &own})), "{}*");
}

TEST_F(TypeValues, ANumberIsWrittenInExactlyItsType) {
  const std::map<std::string, std::string> literals = {
      {"int", "2"},        {"unsigned int", "2U"}, {"long", "2L"},          {"unsigned long", "2UL"},
      {"float", "2.0F"},   {"double", "2.0"},      {"long double", "2.0L"}, {"unsigned long long", "2ULL"},
      {"long long", "2LL"}};
  for (const auto& [name, literal] : literals)
    EXPECT_EQ(number_of_type(2, {.name = name}).value().text, literal);
  EXPECT_EQ(number_of_type(2, letter).value().binding(Precedence::postfix), "((char)2)");
  EXPECT_FALSE(number_of_type(2, own));
}

} // namespace
} // namespace cmutate
