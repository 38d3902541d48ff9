#include "engine/writer/text/test_text.hpp"

#include "engine/report/suggestions.hpp"
#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/naming/identifiers.hpp"
#include "engine/writer/naming/test_name.hpp"
#include "engine/writer/text/case_text.hpp"
#include "engine/writer/text/counting_allocator.hpp"

#include <fmt/core.h>

namespace cmutate::writer {
namespace {

std::string with_name(std::string_view pattern, const std::string& sentence) {
  const std::vector<std::string> words = identifier_words(sentence);
  return replace_all(
      replace_all(replace_all(pattern, "{name}", join(words, "_")), "{Name}", camel_case(words)),
      "{sentence}", sentence);
}

class TestWriter {
public:
  TestWriter(const TestLayout& layout, std::string_view text, std::string sentence, Lines helpers = {})
      : layout_(layout), text_(text), sentence_(std::move(sentence)), helpers_(std::move(helpers)) {}

  std::string name() const {
    for (const char* spelling : {"test_{name}", "test{Name}", "{name}", "{Name}"})
      if (contains(layout_.head, spelling)) return with_name(spelling, sentence_);
    return sentence_;
  }

  WrittenTest write(const Lines& body, const std::set<std::string>& includes) const {
    const std::string head = with_name(layout_.head, sentence_);
    Lines lines;
    if (head.empty()) lines.push_back(layout_.style.comment(name()));
    if (!head.empty() && layout_.has_brace_on_own_line) lines.push_back(head);
    lines.push_back(head.empty() || layout_.has_brace_on_own_line ? "{" : head + " {");
    if (!layout_.first_statement.empty()) lines.push_back(layout_.style.indent + layout_.first_statement);
    add_indented(lines, body, layout_.style.indent);
    lines.emplace_back("}");

    WrittenTest test{.name = name(),
                     .code =
                         (helpers_.empty() ? "" : join(helpers_, "\n") + "\n\n") + join(lines, "\n") + "\n"};
    for (const std::string& include : includes)
      if (!layout_.included_names.contains(include.substr(1, include.size() - 2)))
        insert(test, layout_.include_offset, {"#include " + include});
    if (!helpers_.empty()) {
      Lines apart = helpers_;
      apart.emplace(layout_.head.empty() ? apart.end() : apart.begin());
      insert(test, layout_.head.empty() ? layout_.main_offset : layout_.offset, apart);
    }
    Lines placed{""};
    add_indented(placed, lines, layout_.outer_indent);
    insert(test, layout_.offset, placed);
    if (!layout_.registration.empty())
      insert(test, layout_.registration_offset, {with_name(layout_.registration, sentence_)});
    return test;
  }

private:
  void insert(WrittenTest& test, std::uint32_t offset, const Lines& lines) const {
    if (offset == text_.size() && !text_.ends_with('\n'))
      test.insertions.push_back({offset, layout_.line_ending});
    test.insertions.push_back({offset, join(lines, layout_.line_ending) + layout_.line_ending});
  }

  const TestLayout& layout_;
  std::string_view text_;
  std::string sentence_;
  /// Definitions that it needs, and shares with other tests.
  Lines helpers_;
};

/// Moves the layout to the suite whose name is most like the title's subject.
void join_fitting_suite(TestLayout& layout, const Title& title, bool expects_error) {
  const std::vector<std::string> words =
      identifier_words(title.owner + " " + title.subject + (expects_error ? " error errors" : ""));
  double most = 0;
  for (const auto& [suite, end] : layout.suites) {
    std::vector<std::string> own = identifier_words(suite);
    std::erase_if(own, [](const std::string& word) { return word.starts_with("test"); });
    const auto found =
        std::ranges::count_if(own, [&](const std::string& it) { return std::ranges::count(words, it) > 0; });
    const double share = static_cast<double>(found) / (static_cast<double>(own.size()) + 0.5);
    if (share <= most) continue;
    most = share;
    layout.offset = end.offset;
    layout.head = end.head;
  }
}

/// Whether each case only asks a new object to take a setting, and at most one is accepted. One object will
/// do for them all if the refusals come first, and it can tell that these have left it in no state of error.
bool can_share_object(const TestDraft& draft, std::span<const Behaviour> behaviours, const Api& api) {
  const auto only_sets = [&](const KillingScenario* it) {
    const Scenario& calls = it->recorded.calls;
    return calls.size() == 2 && it->error < 0 && calls.front().arguments.empty() &&
           calls.front() == draft.scenarios.front()->recorded.calls.front() &&
           api.callables[calls.back().callable].has_word({"set"});
  };
  const auto accepted = std::ranges::count(behaviours, "accept", &Behaviour::verb);
  const auto tells_state = [&](const Callable& it) {
    return result_after_error(it) &&
           api.fits(api.callables[draft.scenarios.front()->recorded.calls.front().callable].result,
                    it.parameters.front());
  };
  return std::ranges::all_of(draft.scenarios, only_sets) && std::ranges::any_of(api.callables, tells_state) &&
         accepted <= 1 &&
         accepted + std::ranges::count(behaviours, "reject", &Behaviour::verb) == std::ssize(behaviours);
}

/// Takes from the suite what its tests need not repeat: its fixture, and the name of its class.
void use_suite(TestLayout& layout, Title& title, bool needs_one_object, bool expects_error) {
  for (const auto& [suite, end] : layout.suites) {
    if (end.head != layout.head) continue;
    if (!title.owner.empty() && suite.starts_with(title.owner)) title.owner.clear();
    for (const auto& [type, member] : end.fixture.objects) layout.style.taken_names.insert(member);
    if (needs_one_object) layout.style.fixture = end.fixture;
    // A fixture's check may also ask that there was no error.
    if (expects_error)
      std::erase_if(layout.style.fixture.checks,
                    [](const auto& check) { return !contains(to_lower(check.first), "error"); });
  }
}

/// One that no other test has.
std::string unique_sentence(const Title& title, const TestLayout& layout, std::string_view text,
                            std::set<std::string>& used_names) {
  const auto take = [&](const std::string& sentence) {
    const std::string name = TestWriter(layout, text, sentence).name();
    return !contains(text, name) && used_names.insert(name).second;
  };
  std::string sentence = title.sentence(layout.says_should);
  if (take(sentence)) return sentence;
  if (!title.detail.empty() && !contains(sentence, title.detail)) sentence += " with " + title.detail;
  if (take(sentence)) return sentence;
  int number = 2;
  while (!take(sentence + " " + std::to_string(number))) ++number;
  return sentence + " " + std::to_string(number);
}

} // namespace

TestText test_text(const TestDraft& draft, const Api& api, const TestLayout& usual, std::string_view text,
                   std::set<std::string>& used_names) {
  std::vector<Behaviour> behaviours;
  behaviours.reserve(draft.scenarios.size());
  for (const KillingScenario* scenario : draft.scenarios) behaviours.push_back(behaviour_of(*scenario, api));
  Title title = common_title(behaviours).value();
  TestLayout layout = usual;
  const bool expects_error = draft.scenarios.front()->error >= 0;
  // Tests that share the counting allocator must all follow it.
  if (!api.hooks) join_fitting_suite(layout, title, expects_error);
  use_suite(layout, title, behaviours.size() == 1 || can_share_object(draft, behaviours, api), expects_error);
  const std::string sentence = unique_sentence(title, layout, text, used_names);

  const std::vector<CaseText> cases = case_texts(draft.scenarios, behaviours, title, api, layout.style);
  std::set<std::string> includes;
  for (const CaseText& each : cases)
    for (const std::string& header : each.text.headers) includes.insert("<" + header + ">");
  for (const std::string& header : draft.headers) includes.insert('"' + header + '"');
  const bool needs_allocator = !contains(text, stop_counting_name) &&
                               std::ranges::any_of(draft.scenarios, [&](const KillingScenario* scenario) {
                                 return counts_allocations(scenario->recorded.calls, api);
                               });
  const TestWriter writer(layout, text, sentence,
                          needs_allocator ? counting_allocator(*api.hooks, layout.style) : Lines());
  const Lines body = body_of(cases, layout.style, !layout.first_statement.empty());
  TestText made{writer.write(body, includes)};

  Lines guarded{fmt::format(R"(if (getenv("{0}") && strstr(getenv("{0}"), ",{1},")) {{)",
                            chosen_tests_variable, writer.name())};
  add_indented(guarded, body, "");
  guarded.emplace_back("}");
  includes.insert({"<stdlib.h>", "<string.h>"});
  made.guarded = writer.write(guarded, includes);
  return made;
}

} // namespace cmutate::writer
