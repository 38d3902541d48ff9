#include "engine/writer/text/test_layout.hpp"

#include "engine/select/lexical/test_source.hpp"
#include "engine/support/text.hpp"
#include "engine/writer/text/fixtures.hpp"
#include "engine/writer/text/own_checks.hpp"

#include <fmt/core.h>

namespace cmutate::writer {
namespace {

Checks checks_of(const CheckForms& forms) {
  using Text = std::string;
  return {Text(forms.is_true),     Text(forms.is_false),   Text(forms.require),      Text(forms.equal),
          Text(forms.equal_real),  Text(forms.equal_text), Text(forms.equal_memory), Text(forms.is_null),
          Text(forms.is_not_null), Text(forms.throws),     Text(forms.fail),         Text(forms.trace)};
}

class LayoutReader {
public:
  LayoutReader(std::string_view text, Dialect dialect)
      : text_(text), tokens_(text), layout_{.style = {.dialect = dialect}} {
    if (contains(text, "\r\n")) layout_.line_ending = "\r\n";
    read_directives();
  }

  std::optional<TestLayout> read(const TestFramework* framework) {
    if (framework != nullptr) layout_.style.checks = checks_of(framework->traits().checks);
    const bool has_place = framework == nullptr
                               ? place_in_main()
                               : place_after_case(*framework) ||
                                     place_after_function(framework->traits().case_functions) ||
                                     place_among_slots();
    if (!has_place) return std::nullopt;
    read_names();
    return layout_;
  }

private:
  std::uint32_t line_start(TokenIndex at) const {
    const std::size_t start = text_.rfind('\n', tokens_.span(at).begin) + 1;
    return static_cast<std::uint32_t>(
        start == 0 && text_.starts_with(byte_order_mark) ? byte_order_mark.size() : start);
  }

  /// A comment that begins on the token's line may end on a later one.
  std::uint32_t next_line(TokenIndex at) const {
    std::size_t end = text_.find('\n', tokens_.span(at).end);
    for (const Span comment : tokens_.comments())
      if (comment.begin < end && comment.end > end) end = text_.find('\n', comment.end);
    return static_cast<std::uint32_t>(std::min(end, text_.size() - 1) + 1);
  }

  std::string indent_of(TokenIndex at) const {
    const std::string_view line = text_.substr(line_start(at));
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
  }

  bool ends_line(TokenIndex at) const {
    return at + 1 >= tokens_.size() || tokens_.span(at + 1).begin >= next_line(at);
  }
  bool is_plain_code(TokenIndex at) const {
    return !tokens_.directive_around(at).is_valid() && !is_conditional(at);
  }
  bool is_conditional(TokenIndex at) const {
    return std::ranges::any_of(conditionals_, [&](TokenRange range) { return range.contains(at); });
  }

  void read_directives() {
    std::vector<TokenIndex> open;
    std::string defines;
    bool has_standard_include = false;
    layout_.include_offset = tokens_.size() == 0 ? 0 : line_start(0);
    for (const TokenRange directive : tokens_.directives()) {
      const std::string_view name = tokens_.directive_name(directive);
      if (name.starts_with("if")) open.push_back(directive.first);
      if (name == "endif" && !open.empty()) {
        conditionals_.push_back({open.back(), directive.last});
        open.pop_back();
      }
      if (name == "define" && open.empty()) defines += std::string(tokens_.span(directive).in(text_)) + "\n";
      const std::optional<Include> include = include_in(tokens_, directive);
      if (!include || !open.empty() || tokens_.enclosing(directive.first) != no_token) continue;
      layout_.included_names.insert(include->name);
      layout_.defines = defines;
      if (!has_standard_include || !include->is_quoted)
        layout_.include_offset = tokens_.line_after(directive);
      has_standard_include |= !include->is_quoted;
    }
  }

  /// Takes the layout of the body that opens here, and puts new tests after it.
  void follow_body(TokenIndex open) {
    const TokenIndex close = tokens_.partner(open);
    layout_.offset = next_line(close);
    layout_.outer_indent = indent_of(close);
    layout_.has_brace_on_own_line = line_start(open) != line_start(open - 1);
    if (const std::string inner = indent_of(open + 1); inner.size() > layout_.outer_indent.size())
      layout_.style.indent = inner.substr(layout_.outer_indent.size());
  }

  /// For a case that `TEST` or `TEST_F` begins.
  void note_end_of_suite(TokenRange test) {
    const std::string suite(tokens_[test.first + 2]);
    const bool is_camel_case = std::isupper(static_cast<unsigned char>(tokens_[test.first + 4].front())) != 0;
    const auto [entry, is_new] = layout_.suites.try_emplace(suite);
    if (is_new && tokens_[test.first] == "TEST_F") entry->second.fixture = fixture_in(tokens_, suite);
    entry->second.offset = next_line(test.last);
    entry->second.head =
        fmt::format("{}({}, {})", tokens_[test.first], suite, is_camel_case ? "{Name}" : "{name}");
  }

  bool place_after_case(const TestFramework& framework) {
    const TestFrameworks only({&framework});
    const TestSource source(text_, only);
    const std::string_view usual = framework.traits().skeleton.head;
    std::map<std::string, int> suite_sizes;
    int largest_suite = 0;
    for (const CaseBlock& block : source.cases()) {
      const TokenRange range = tokens_.within(block.span);
      const bool names_suite = tokens_.is(range.first, {"TEST", "TEST_F"});
      if (!is_plain_code(range.first) || !ends_line(range.last)) continue;
      const std::string suite(names_suite ? tokens_[range.first + 2] : "");
      if (names_suite) note_end_of_suite(range);
      // The largest suite has the most general fixture.
      const int suite_size = names_suite ? ++suite_sizes[suite] : 0;
      if (suite_size < largest_suite) continue;
      largest_suite = suite_size;
      follow_body(tokens_.partner(range.last));
      const std::string_view macro = usual.substr(0, usual.find('('));
      if (names_suite)
        layout_.head = layout_.suites[suite].head;
      else if (macro == "TEST")
        layout_.head = fmt::format("TEST({}Values, {{Name}})", tokens_[range.first + 2]);
      else
        layout_.head = std::string(macro) + (contains(usual, "\"") ? "(\"{sentence}\")" : "({name})");
    }
    return !layout_.head.empty();
  }

  /// The opening brace, if a function of this name is defined here, outside any other.
  TokenIndex body_at(TokenIndex name) const {
    if (tokens_[name + 1] != "(" || !tokens_.is_word(name)) return no_token;
    const TokenIndex open = tokens_.partner(name + 1) + 1;
    return open != 0 && tokens_[open] == "{" && tokens_.partner(open) != no_token && is_at_file_scope(name) &&
                   is_plain_code(name)
               ? open
               : no_token;
  }

  bool opens_namespace(TokenIndex brace) const {
    TokenIndex at = brace - 1;
    while (tokens_[at] != "namespace" && (tokens_.is_word(at) || tokens_[at] == "::")) --at;
    return tokens_[brace] == "{" && tokens_[at] == "namespace";
  }

  bool is_at_file_scope(TokenIndex at) const {
    const TokenIndex around = tokens_.enclosing(at);
    return around == no_token || opens_namespace(around);
  }

  void follow_function(TokenIndex name, TokenIndex open) {
    follow_body(open);
    const std::uint32_t start = line_start(name - (tokens_.is_word(name - 1) ? 1 : 0));
    const std::string_view old = tokens_[name];
    layout_.says_should = contains(old, "_should");
    const bool is_camel_case = !contains(old, "_") && old.starts_with("test");
    const std::string pattern =
        is_camel_case ? "test{Name}" : (old.starts_with("test") ? "test_" : "") + std::string("{name}");
    layout_.head = std::string(trim(Span{start, tokens_.span(name).begin}.in(text_))) + " " + pattern +
                   on_one_line(tokens_.span(TokenRange{name + 1, open - 1}).in(text_)).value_or("(void)");
    layout_.registration = replace_all(layout_.registration, "{name}", pattern);
    if (tokens_[open + 1] == "(" && tokens_[open + 2] == "void" && tokens_[open + 5] == ";")
      layout_.first_statement = tokens_.span(TokenRange{open + 1, open + 5}).in(text_);
  }

  bool place_after_function(const CaseFunctions& cases) {
    std::string_view sample;
    for (TokenIndex at = 0; at < tokens_.size(); ++at) {
      if (std::ranges::count(cases.registrations, tokens_[at]) == 0 || tokens_[at + 1] != "(" ||
          !is_plain_code(at))
        continue;
      const TokenIndex end = tokens_.partner(at + 1) + 1;
      const bool can_follow = tokens_.is(end, {",", ";"}) && ends_line(end);
      if (!can_follow && line_start(at) == line_start(at - 1)) continue;
      sample = tokens_[at + 2];
      layout_.registration_offset = can_follow ? next_line(end) : line_start(at);
      layout_.registration = fmt::format("{}{}({{name}}){}", indent_of(at), cases.registrations.front(),
                                         tokens_[end] == ";" ? ";" : ",");
    }
    // Without a registration, a generated runner finds the functions by their names.
    for (TokenIndex at = tokens_.size(); at-- > 0;)
      if (sample.empty() ? !cases.prefixes.empty() && tokens_[at].starts_with(cases.prefixes.front())
                         : tokens_[at] == sample)
        if (const TokenIndex open = body_at(at); open != no_token && ends_line(tokens_.partner(open))) {
          follow_function(at, open);
          return true;
        }
    return false;
  }

  bool place_among_slots() {
    for (TokenIndex at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at] != "private" || !tokens_.is(at + 1, {"slots", "Q_SLOTS"}) || !ends_line(at + 2))
        continue;
      layout_.offset = next_line(at + 2);
      layout_.outer_indent = layout_.style.indent = indent_of(at + 3);
      layout_.head = "void {name}()";
      return true;
    }
    return false;
  }

  bool uses_any(TokenRange range, const std::set<std::string_view>& names) const {
    for (TokenIndex at = range.first; at <= range.last; ++at)
      if (names.contains(tokens_[at]) && !is_conditional(at)) return true;
    return false;
  }

  /// After the last statement that checks something, and so before any that sums up.
  bool place_in_main() {
    const OwnChecks own = own_checks_in(tokens_);
    std::set<std::string_view> checking{own.name};
    TokenIndex open = no_token;
    for (TokenIndex at = 0; at < tokens_.size(); ++at)
      if (const TokenIndex body = body_at(at); body != no_token && tokens_[at] == "main") {
        open = body;
        layout_.main_offset = line_start(at - 1);
      } else if (body != no_token && uses_any({body, tokens_.partner(body)}, checking)) {
        checking.insert(tokens_[at]);
      }
    if (open == no_token || !ends_line(open)) return false;
    follow_body(open);
    layout_.outer_indent += layout_.style.indent;
    layout_.offset = next_line(open);
    for (TokenIndex first = open + 1, at = first; at < tokens_.partner(open) && tokens_[first] != "return";
         at = tokens_.after(at)) {
      if (tokens_.is_word(at)) layout_.style.taken_names.emplace(tokens_[at]);
      const TokenIndex last = tokens_.after(at) - 1;
      if (!tokens_.is(last, {";", "}"}) || tokens_.is(last + 1, {"else", "catch", "while", ";"})) continue;
      if ((own.name.empty() || uses_any({first, last}, checking)) && is_plain_code(last) && ends_line(last))
        layout_.offset = next_line(last);
      first = last + 1;
    }
    layout_.has_own_checks = !own.name.empty();
    layout_.style.checks = own.name.empty() ? returning_checks() : own.forms;
    return true;
  }

  bool has_token(std::string_view spelling) const {
    for (TokenIndex at = 0; at < tokens_.size(); ++at)
      if (tokens_[at] == spelling) return true;
    return false;
  }

  /// Inside functions, where a file may do otherwise than at their heads.
  bool breaks_before_braces() const {
    int lead = 0;
    for (TokenIndex at = 1; at < tokens_.size(); ++at) {
      if (tokens_[at] != "{" || tokens_[at - 1] != ")") continue;
      if (line_start(at) == line_start(at - 1))
        --lead;
      else if (!indent_of(at).empty())
        ++lead;
    }
    return lead > 0 || (lead == 0 && layout_.has_brace_on_own_line);
  }

  void read_names() {
    CodeStyle& style = layout_.style;
    int stars_to_the_right = 0;
    for (TokenIndex at = 0; at < tokens_.size(); ++at) {
      if (tokens_.is_word(at) && (is_at_file_scope(at) || tokens_[at] == "true"))
        style.taken_names.emplace(tokens_[at]);
      if (tokens_[at] == "*" && tokens_.is_word(at - 1) && tokens_.is_word(at + 1))
        stars_to_the_right += static_cast<int>(tokens_.span(at).end == tokens_.span(at + 1).begin) -
                              static_cast<int>(tokens_.span(at - 1).end == tokens_.span(at).begin);
      if (tokens_[at] != "namespace" || tokens_.span(at).begin > layout_.offset || !is_plain_code(at))
        continue;
      std::string name;
      TokenIndex end = at + 1;
      for (; tokens_.is_word(end) || tokens_[end] == "::"; ++end) name += tokens_[end];
      const TokenIndex scope = tokens_[at - 1] == "using" ? tokens_.enclosing(at) : end;
      const TokenIndex close = tokens_.partner(scope);
      if (!name.empty() &&
          (scope == no_token || (close != no_token && tokens_.span(close).begin >= layout_.offset)))
        style.open_namespaces.insert(name + "::");
    }
    style.star_binds_right = stars_to_the_right > 0;
    style.breaks_before_brace = breaks_before_braces();
    style.knows_null = has_token("NULL");
    style.avoids_nullptr = style.knows_null && !has_token("nullptr");
    style.declares_first = must_declare_first(style.dialect);
  }

  std::string_view text_;
  Tokens tokens_;
  std::vector<TokenRange> conditionals_;
  TestLayout layout_;
};

} // namespace

std::optional<TestLayout> layout_of(std::string_view text, const TestFramework* framework, Dialect dialect) {
  return LayoutReader(text, dialect).read(framework);
}

} // namespace cmutate::writer
