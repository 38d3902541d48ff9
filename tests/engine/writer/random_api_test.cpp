// The rules that judge and name a scenario go by words and shapes, and must cope with any mix of them.
#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/naming/test_name.hpp"
#include "engine/writer/search/difference.hpp"
#include "engine/writer/search/input_fault.hpp"
#include "engine/writer/search/other_objects.hpp"
#include "engine/writer/search/polish.hpp"
#include "engine/writer/search/rounds.hpp"
#include "engine/writer/search/scenario_maker.hpp"
#include "engine/writer/search/shrink.hpp"
#include "engine/writer/text/scenario_text.hpp"
#include "tests/engine/writer/small_api.hpp"

#include <gmock/gmock.h>

namespace cmutate::writer {
namespace {

std::vector<Operand> values() {
  const Scalar number{ScalarKind::integer, "int", "int", 32, true};
  const Scalar letter{ScalarKind::character, "char", "char", 8, true};
  const Scalar mark{
      ScalarKind::enumeration, "Mark", "Mark", 32, true, {{"OK", 0}, {"BeginMap", 1}, {"EndMap", 2}}};
  std::vector<Operand> all{
      small_api::list(),
      small_api::list(),
      small_api::list(),
      {.shape = Shape::object, .passing = Passing::reference, .is_const = true, .class_key = "list"},
      {.shape = Shape::container, .spelling = "std::vector<int>", .scalars = {number}},
      {.shape = Shape::pointer, .passing = Passing::pointer}};
  for (const Scalar& type : {number, letter, mark, Scalar{ScalarKind::boolean, "bool", "bool", 8},
                             Scalar{ScalarKind::real, "double", "double", 64, true},
                             Scalar{ScalarKind::text, "const char*", "const char*"},
                             Scalar{ScalarKind::string, "std::string", "std::string"}})
    all.push_back(small_api::scalar(type));
  return all;
}

void add_parameter(std::vector<Operand>& parameters, Random& random) {
  const std::vector<Operand> all = values();
  Operand parameter = random.pick(all);
  if (parameter.shape == Shape::scalar && !parameter.holds_text() && random.one_in(2)) {
    parameter.shape = random.one_in(2) ? Shape::output : Shape::array;
    parameter.passing = Passing::pointer;
    parameter.is_const = parameter.shape == Shape::array && random.one_in(2);
    parameter.has_length = parameter.shape == Shape::array && random.one_in(2);
  }
  static const std::vector<std::string> names{"",       "a",     "b",      "value",
                                              "parent", "array", "buffer", "require_end"};
  parameter.name = random.pick(names);
  parameters.push_back(parameter);
  if (!parameter.has_length) return;
  parameters.push_back(small_api::scalar({ScalarKind::integer, "size_t", "unsigned long", 64}, "size"));
  parameters.back().length_of = static_cast<int>(parameters.size()) - 2;
}

Callable random_callable(Random& random) {
  static const std::vector<std::string_view> words = split(
      "parse print create copy set add remove compare apply merge sort open close begin end get is error "
      "good "
      "first last size clear delete replace array map str to string patch reference accept capacity mark "
      "sensitive other",
      ' ');
  static const std::vector<std::string> operators{"<<", "[]", "=", "==", "()"};
  Callable made{.name = std::string(random.pick(words))};
  if (random.one_in(2)) made.name += "_" + std::string(random.pick(words));
  const std::vector<Operand> results = values();
  if (random.below(5) > 0) made.result = random.pick(results);
  if (random.one_in(2)) {
    made.form = CallForm::method;
    made.parameters = {{.shape = Shape::object,
                        .passing = Passing::reference,
                        .is_const = random.one_in(3),
                        .class_key = "list"}};
    made.name = "list::" + (random.one_in(5) ? "operator" + random.pick(operators) : made.name);
  } else if (random.one_in(6)) {
    made = {.form = CallForm::constructor,
            .name = "list::list",
            .result = {.shape = Shape::object, .class_key = "list"}};
  }
  const std::string symbol = made.operator_symbol();
  for (std::size_t left = symbol.empty() || symbol == "()" ? random.below(3) : 1; left > 0; --left)
    add_parameter(made.parameters, random);
  made.words = words_of_name(made.own_name());
  made.uses = random.one_in(4) ? 30 : 0;
  return made;
}

Api random_api(Random& random) {
  Api api = small_api::api();
  api.callables.resize(1);
  while (api.callables.size() < 14) api.callables.push_back(random_callable(random));
  api.callables.push_back({.form = CallForm::start_counting, .name = "set_allocator"});
  api.callables.push_back({.form = CallForm::fail_allocation,
                           .parameters = {small_api::scalar({ScalarKind::integer, "int", "int", 4})}});
  api.hooks = {"set_allocator"};
  return api;
}

const std::vector<std::string>& texts() {
  static const std::vector<std::string> all{"",
                                            "a",
                                            "[1,1]",
                                            "{}",
                                            R"({"op":"add","path":"/"})",
                                            "<a>&#",
                                            "\\u",
                                            "\x80\r",
                                            "cannot begin: a b",
                                            R"(["\ud8aa\adcaa",5E9])",
                                            "<!>"};
  return all;
}

/// Makes up what each call gives, and always the same for the same calls.
ScenarioRun made_up_run(const Scenario& calls, const Api& api) {
  ScenarioRun run{.ending = CMUTATE_FINISHED, .call = calls.size()};
  for (std::size_t call = 0; call < calls.size(); ++call) {
    const std::size_t choice = std::hash<std::string>()(to_bytes(calls[call])) + call;
    const std::string& text = texts()[choice % texts().size()];
    const auto log = [&](int source, int kind, const std::string& bytes) {
      run.log += to_bytes(cmutate_log_record{
                     static_cast<std::int16_t>(call), static_cast<std::int16_t>(source),
                     static_cast<std::uint16_t>(kind), static_cast<std::uint16_t>(bytes.size())}) +
                 bytes;
    };
    const auto note = [&](int source, const Operand& operand) {
      if (source < 0 && operand.passing == Passing::pointer && choice % 5 == 0)
        log(source, CMUTATE_SAW_NULL, "");
      else if (operand.holds_text())
        log(source, CMUTATE_SAW_TEXT, text);
      else
        log(source, CMUTATE_SAW_NUMBER, to_bytes(choice % 3));
    };
    if (call + 1 == calls.size() && choice % 7 == 0) {
      log(Observation::exception, CMUTATE_SAW_TEXT, "std::range_error");
      log(Observation::exception, CMUTATE_SAW_TEXT, text);
      break;
    }
    const Callable& callable = api.callables[calls[call].callable];
    if (callable.result.shape != Shape::nothing) note(Observation::result, callable.result);
    for (std::size_t at = 0; at < callable.parameters.size(); ++at)
      if (callable.parameters[at].is_written()) note(static_cast<int>(at), callable.parameters[at]);
  }
  return run;
}

/// Takes a scenario through all that the search does with a find, and names it for each call as its subject.
std::vector<Behaviour> behaviours_of(Scenario calls, const Api& api, ValueMaker& maker, bool shrinks) {
  const Reviewer::Runner run = [&](const Scenario& it) { return made_up_run(it, api); };
  const Reviewer reviewer(api, run);
  const auto holds = [size = calls.size()](const Scenario& it) { return it.size() + 1 >= size; };
  if (shrinks) calls = shrunk(calls, api, maker, holds);
  calls = polished(with_documents(calls, api, run, holds), api, reviewer, texts(), run, holds);
  EXPECT_TRUE(is_well_formed(calls, api));
  for (const std::string_view flaw : reviewer.flaws_of(calls)) EXPECT_NE(flaw, "");
  for (const Scenario& round : rounds_of(calls, api, run)) EXPECT_TRUE(is_well_formed(round, api));
  std::vector<Behaviour> all;
  for (int subject = last_action(calls, api); subject < std::ssize(calls); ++subject) {
    KillingScenario found{.recorded = {calls, facts_worth_stating(run(calls), {}, calls, subject, api)},
                          .function =
                              subject % 2 == 0 ? "parse_part" : api.callables[calls[subject].callable].name,
                          .subject = subject,
                          .faulty_field = faulty_field(calls, subject, texts(), api, run),
                          .faulty_character = faulty_character(calls, subject, api, run)};
    for (const Value& argument : calls[subject].arguments)
      found.kinds.push_back(reviewer.kind_of(calls, subject, argument.variable));
    found.kinds.push_back(reviewer.kind_of(calls, subject + 1, subject));
    if (const std::optional<Reviewer::Error> error = reviewer.first_error(calls)) found.error = error->call;
    all.push_back(behaviour_of(found, api));
    EXPECT_THAT(scenario_text(found.recorded, api, {.checks = {.is_true = "assert({actual})"}}).lines,
                testing::Not(testing::IsEmpty()));
  }
  return all;
}

TEST(RandomLibraries, GetNamesOfPlainWordsForAllTheirScenarios) {
  std::size_t named = 0;
  for (std::uint32_t seed = 1; seed <= 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Api api = random_api(random);
    ValueMaker values(api, random, [](std::string&) {});
    for (const std::string& text : texts()) values.learn(text);
    ScenarioMaker maker(api, random, values);
    maker.allow_allocator();
    Scenario calls;
    std::vector<Behaviour> all;
    for (int turn = 0; turn < 30; ++turn) {
      calls = maker.varied(calls.size() > 4 ? Scenario() : calls);
      if (calls.empty() || !is_well_formed(calls, api))
        calls.clear();
      else
        std::ranges::move(behaviours_of(calls, api, values, turn % 10 == 0), std::back_inserter(all));
    }
    for (std::size_t at = 0; at < all.size(); ++at)
      for (std::size_t count = 1; count <= std::min<std::size_t>(3, all.size() - at); ++count)
        if (const std::optional<Title> title = common_title(std::span(all).subspan(at, count))) {
          EXPECT_EQ(title->sentence().find_first_of("\"\\*/\n{}"), std::string::npos) << title->sentence();
          ++named;
        }
  }
  EXPECT_GT(named, 1000U);
}

} // namespace
} // namespace cmutate::writer
