#include "engine/writer/text/case_text.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/naming/identifiers.hpp"
#include "engine/writer/naming/input_words.hpp"
#include "engine/writer/text/exception_text.hpp"

namespace cmutate::writer {
namespace {

std::string remark_on(const Behaviour& behaviour, const Title& of_test) {
  Title own = title_of(behaviour);
  if (own.subject == of_test.subject) own.owner = own.subject = "";
  // The name of the test says the rest.
  if (behaviour.category == failing_allocation) return phrase({own.subject, own.detail}, ": ");
  return is_among(behaviour.category, {any_output, several_kinds}) && own.subject.empty() ? behaviour.input
                                                                                          : own.sentence();
}

/// Whether the last call can be made twice. A name such as `get_bits` does not promise that.
bool changes_nothing(const RecordedScenario& recorded, const Behaviour& behaviour, const Api& api) {
  const ScenarioCall& call = recorded.calls.back();
  const Callable& subject = api.callables[call.callable];
  if (only_looks(subject))
    return subject.parameters.front().is_const ||
           (subject.result.shape == Shape::object && subject.parameters.back().holds_text());
  // A call that fails may free what it is given.
  return behaviour.counts_allocations && behaviour.is_failure && behaviour.category == null_arguments &&
         std::ranges::all_of(call.arguments, [&](const Value& it) {
           return it.variable < 0 || std::ranges::count(recorded.releases, it.variable) > 0;
         });
}

bool keeps_setup(const KillingScenario& scenario, const Behaviour& behaviour, const Api& api) {
  const RecordedScenario& recorded = scenario.recorded;
  const Callable& subject = api.callables[recorded.calls[scenario.subject].callable];
  // Such a call may stand in the line of the check, as in `queue.pop().size()`.
  const auto gives_a_value = [&](const ScenarioCall& it) {
    const Callable& step = api.callables[it.callable];
    return step.result.shape == Shape::object && objects_taken_by(step) > 0 &&
           !step.parameters.front().is_const;
  };
  return std::cmp_equal(scenario.subject + 1, recorded.calls.size()) && recorded.rounds == 0 &&
         behaviour.verb != "throw" && behaviour.category != failing_allocation &&
         (subject.form == CallForm::function || subject.form == CallForm::method) &&
         std::ranges::count(recorded.releases, scenario.subject) == 0 &&
         std::ranges::none_of(subject.parameters, &Operand::is_written) &&
         std::ranges::none_of(std::span(recorded.calls).first(scenario.subject), gives_a_value) &&
         changes_nothing(recorded, behaviour, api);
}

/// The line of `own` that checks its last call, if all the others are those of `shared`. That may have
/// several checks there.
std::optional<std::size_t> only_own_line(const Lines& own, const Lines& shared, const std::string& function) {
  const std::size_t at = std::ranges::mismatch(own, shared).in1 - own.begin();
  if (at == own.size() || !contains(own[at], function) ||
      std::ranges::any_of(std::span(own).subspan(at + 1),
                          [&](const auto& it) { return contains(it, function); }))
    return std::nullopt;
  const auto after = std::span(own).subspan(at + 1);
  return std::ranges::equal(after, std::span(shared).last(after.size())) ? std::optional(at) : std::nullopt;
}

/// False unless one of the cases has the same setup, and now checks this call too.
bool join_same_setup(std::vector<CaseText>& cases, const CaseText& more, const std::string& function) {
  const Lines& own = more.text.lines;
  for (CaseText& each : cases) {
    const std::optional<std::size_t> at = each.setup_size == more.setup_size && more.setup_size > 0
                                              ? only_own_line(own, each.text.lines, function)
                                              : std::nullopt;
    if (!at) continue;
    each.text.lines.insert(each.text.lines.end() - static_cast<long>(own.size() - *at - 1), own[*at]);
    each.text.headers.insert(more.text.headers.begin(), more.text.headers.end());
    each.remark.clear();
    return true;
  }
  return false;
}

} // namespace

void add_indented(Lines& text, const Lines& more, const std::string& indent) {
  for (const std::string& line : more) text.push_back(line.empty() ? "" : indent + line);
}

std::vector<CaseText> case_texts(std::span<const KillingScenario* const> scenarios,
                                 std::span<const Behaviour> behaviours, const Title& title, const Api& api,
                                 const CodeStyle& style) {
  std::vector<const RecordedScenario*> recorded;
  recorded.reserve(scenarios.size());
  for (const KillingScenario* scenario : scenarios) recorded.push_back(&scenario->recorded);
  if (std::optional<ScenarioText> loop = exception_loop(recorded, api, style, title.sentence()))
    return {{std::move(*loop)}};
  std::vector<CaseText> cases;
  for (std::size_t at = 0; at < scenarios.size(); ++at) {
    const Behaviour& behaviour = behaviours[at];
    CaseText made{scenario_text(*recorded[at], api, style, title_of(behaviour).sentence()),
                  // The checks say it themselves, if they take a message.
                  contains(style.checks.is_true, "{message}") ? "" : remark_on(behaviour, title),
                  behaviour.is_failure};
    if (keeps_setup(*scenarios[at], behaviour, api)) made.setup_size = made.text.lines.size() - 1;
    if (!join_same_setup(cases, made, api.callables[recorded[at]->calls.back().callable].own_name() + "("))
      cases.push_back(std::move(made));
  }
  if (!style.fixture.objects.empty()) std::ranges::stable_partition(cases, &CaseText::is_failure);
  return cases;
}

Lines body_of(const std::vector<CaseText>& cases, const CodeStyle& style, bool follows_statement) {
  const auto any_is_longer_than = [&](std::size_t lines) {
    return std::ranges::any_of(cases, [&](const CaseText& it) { return it.text.lines.size() > lines; });
  };
  const bool has_remarks = any_is_longer_than(2) && std::ranges::count(cases, cases.front().remark,
                                                                       &CaseText::remark) < std::ssize(cases);
  Lines lines;
  for (std::size_t at = 0; at < cases.size(); ++at) {
    const ScenarioText& text = cases[at].text;
    const std::string& remark = cases[at].remark;
    if (at > 0 && any_is_longer_than(1)) lines.emplace_back();
    if (has_remarks && !remark.empty() && (at == 0 || remark != cases[at - 1].remark))
      lines.push_back(style.comment(remark));
    const std::string& first = text.lines[text.lines.front().starts_with('/') ? 1 : 0];
    const bool is_scope = first.starts_with("for (") || first.starts_with("try ");
    const bool is_block = text.declares_variables && !is_scope &&
                          (cases.size() > 1 || (follows_statement && style.declares_first));
    if (is_block) lines.emplace_back("{");
    add_indented(lines, text.lines, is_block ? style.indent : "");
    if (is_block) lines.emplace_back("}");
  }
  return lines;
}

} // namespace cmutate::writer
