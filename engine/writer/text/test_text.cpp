#include "engine/writer/text/test_text.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/text/counting_allocator.hpp"
#include "engine/writer/text/scenario_text.hpp"
#include "engine/writer/text/test_name.hpp"

#include <fmt/core.h>

namespace cmutate::writer {
namespace {

using Lines = std::vector<std::string>;

std::string in_camel_case(std::vector<std::string> words) {
  for (std::string& word : words) word.front() = static_cast<char>(std::toupper(word.front()));
  return join(words, "");
}

std::string with_name(std::string_view pattern, const std::vector<std::string>& words) {
  return replace_all(
      replace_all(replace_all(pattern, "{name}", join(words, "_")), "{Name}", in_camel_case(words)),
      "{sentence}", join(words, " "));
}

void add_indented(Lines& text, const Lines& more, const std::string& indent) {
  for (const std::string& line : more) text.push_back(line.empty() ? "" : indent + line);
}

/// Several scenarios get blocks of their own, so that their variables stay apart.
Lines body_of(const std::vector<ScenarioText>& texts, const CodeStyle& style, bool follows_statement) {
  Lines lines;
  bool was_long = false;
  for (const ScenarioText& text : texts) {
    if (!lines.empty() && (was_long || text.lines.size() > 1)) lines.emplace_back();
    const bool is_block =
        text.declares_variables && (texts.size() > 1 || (follows_statement && style.declares_first));
    if (is_block) lines.emplace_back("{");
    add_indented(lines, text.lines, is_block ? style.indent : "");
    if (is_block) lines.emplace_back("}");
    was_long = text.lines.size() > 1;
  }
  return lines;
}

std::string comment(std::string_view words, const Dialect& dialect) {
  return dialect.is_cxx ? fmt::format("// {}", words) : fmt::format("/* {} */", words);
}

class TestWriter {
public:
  TestWriter(const TestLayout& layout, std::string_view text, std::vector<std::string> words,
             Lines helpers = {})
      : layout_(layout), text_(text), words_(std::move(words)), helpers_(std::move(helpers)) {}

  std::string name() const {
    for (const char* spelling : {"test_{name}", "test{Name}", "{name}", "{Name}"})
      if (contains(layout_.head, spelling)) return with_name(spelling, words_);
    return join(words_, " ");
  }

  WrittenTest write(const Lines& body, const std::string& remark,
                    const std::set<std::string>& includes) const {
    const std::string head = with_name(layout_.head, words_);
    Lines lines;
    if (head.empty()) lines.push_back(comment(name(), layout_.style.dialect));
    if (!remark.empty()) lines.push_back(comment(remark, layout_.style.dialect));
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
      insert(test, layout_.registration_offset, {with_name(layout_.registration, words_)});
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
  std::vector<std::string> words_;
  /// Definitions that it needs, and shares with other tests.
  Lines helpers_;
};

/// The layout within the suite that is named after the test's subject, if there is one.
TestLayout in_fitting_suite(TestLayout layout, const std::vector<std::string>& words) {
  for (const auto& [suite, end] : layout.suites) {
    std::vector<std::string> subject = identifier_words(suite);
    std::erase_if(subject, [](const std::string& word) { return word.starts_with("test"); });
    if (subject.empty() || !contains(" " + join(words, " ") + " ", " " + join(subject, " ") + " ")) continue;
    layout.offset = end.offset;
    layout.head = end.head;
  }
  return layout;
}

/// Says which code the test is for, if none of its calls does.
std::string remark_on(const TestDraft& draft, const Api& api) {
  for (const KillingScenario* scenario : draft.scenarios)
    for (const ScenarioCall& call : scenario->recorded.calls)
      if (api.callables[call.callable].name == draft.function) return "";
  const bool is_plain_name = !draft.function.empty() && !contains(draft.function, "operator");
  return is_plain_name ? "Exercises " + draft.function + "()." : "";
}

} // namespace

TestText test_text(const TestDraft& draft, const Api& api, const TestLayout& usual, std::string_view text,
                   std::set<std::string>& used_names) {
  std::vector<std::string> words = test_name_words(draft.scenarios, api, draft.function);
  // Tests that share the counting allocator must all follow it.
  const TestLayout layout = api.hooks ? usual : in_fitting_suite(usual, words);
  const auto take_name = [&] {
    const std::string name = TestWriter(layout, text, words).name();
    return !contains(text, name) && used_names.insert(name).second;
  };
  const std::vector<std::string> function_words =
      identifier_words(draft.function.substr(draft.function.rfind(':') + 1));
  const auto names_function = [&] { return contains(join(words, " "), join(function_words, " ")); };
  bool has_name = take_name();
  // Tests of one public function differ in the code behind it that they are for.
  if (!has_name && !names_function()) {
    words.emplace_back("via");
    std::ranges::copy(function_words, std::back_inserter(words));
    has_name = take_name();
  }
  words.resize(words.size() + (has_name ? 0 : 1));
  for (int number = 2; !has_name; ++number) {
    words.back() = std::to_string(number);
    has_name = take_name();
  }
  std::vector<ScenarioText> texts;
  std::set<std::string> includes;
  for (const KillingScenario* scenario : draft.scenarios) {
    texts.push_back(scenario_text(scenario->recorded, api, layout.style));
    for (const std::string& header : texts.back().headers) includes.insert("<" + header + ">");
  }
  for (const std::string& header : draft.headers) includes.insert('"' + header + '"');
  const bool needs_allocator = !contains(text, stop_counting_name) &&
                               std::ranges::any_of(draft.scenarios, [&](const KillingScenario* scenario) {
                                 return counts_allocations(scenario->recorded.calls, api);
                               });
  const TestWriter writer(layout, text, words,
                          needs_allocator ? counting_allocator(*api.hooks, layout.style) : Lines());
  const Lines body = body_of(texts, layout.style, !layout.first_statement.empty());
  TestText made{writer.write(body, names_function() ? "" : remark_on(draft, api), includes)};

  Lines guarded{fmt::format(R"(if (getenv("{0}") && strstr(getenv("{0}"), ",{1},")) {{)",
                            chosen_tests_variable, writer.name())};
  add_indented(guarded, body, "");
  guarded.emplace_back("}");
  includes.insert({"<stdlib.h>", "<string.h>"});
  made.guarded = writer.write(guarded, "", includes);
  return made;
}

} // namespace cmutate::writer
