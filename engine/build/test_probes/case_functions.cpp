#include "engine/build/test_probes/test_text.hpp"
#include "engine/os/linux/probe_layout.h"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace cmutate {
namespace {

struct CaseFunction {
  TestText* file = nullptr;
  std::string name;
  TokenIndex brace = no_token;
  /// What the function returns when it is skipped.
  std::string_view result;
  bool is_from_macro = false;
};

bool has_word(std::string_view name, std::initializer_list<std::string_view> beginnings) {
  return std::ranges::any_of(words_of_name(name), [&](const std::string& word) {
    return std::ranges::any_of(beginnings, [&](std::string_view start) { return word.starts_with(start); });
  });
}

/// True for a name such as `setUp` or `TEST_SUITE`, whose code the cases may need.
bool is_fixture_name(std::string_view name) {
  const std::vector<std::string> words = words_of_name(name);
  std::string joined;
  for (const std::string& word : words)
    if (word != "test" && word != "tests") joined += word;
  return is_among(joined,
                  {"main",       "init",      "setup",     "teardown", "cleanup", "before", "after",
                   "beforeeach", "aftereach", "beforeall", "afterall", "suite",   "group",  "grouprunner",
                   "start",      "end",       "begin",     "finish",   "summary", "report"}) ||
         joined.ends_with("setup") || joined.ends_with("teardown") || joined.ends_with("suite");
}

bool is_at_file_scope(const Tokens& tokens, TokenIndex token) {
  const TokenIndex brace = tokens.enclosing(token);
  if (tokens.directive_around(token).is_valid()) return false;
  return brace == no_token || (tokens[brace] == "{" && (tokens.is(brace - 1, {"namespace", R"("C")"}) ||
                                                        tokens[brace - 2] == "namespace"));
}

std::optional<CaseFunction> macro_case(TestText& file, TokenIndex name, TokenIndex brace) {
  const Tokens& tokens = file.tokens;
  const bool starts_declaration =
      name == 0 || tokens.is(name - 1, {";", "{", "}"}) || tokens.directive_around(name - 1).is_valid();
  if (!starts_declaration || !has_word(tokens[name], {"test", "case", "fixture", "spec"}) ||
      is_fixture_name(tokens[name]))
    return std::nullopt;
  std::vector<std::string> words;
  for (TokenIndex token = name + 2; token < brace - 1; ++token)
    if (tokens.is_word(token)) words.emplace_back(tokens[token]);
  if (words.empty()) return std::nullopt;
  return CaseFunction{&file, join(words, "."), brace, "", true};
}

std::optional<CaseFunction> function_at(TestText& file, TokenIndex brace) {
  const Tokens& tokens = file.tokens;
  if (tokens[brace] != "{" || tokens[brace - 1] != ")" || tokens.partner(brace) == no_token ||
      tokens.partner(brace - 1) == no_token || !is_at_file_scope(tokens, brace))
    return std::nullopt;
  const TokenIndex name = tokens.partner(brace - 1) - 1;
  if (!tokens.is_word(name)) return std::nullopt;
  if (name + 3 != brace && (name + 4 != brace || tokens[name + 2] != "void"))
    return macro_case(file, name, brace);

  const TokenIndex type = tokens[name - 1] == "::" ? name - 3 : name - 1;
  static const std::map<std::string_view, std::string_view> results_of_a_pass = {
      {"void", ""}, {"int", "0"}, {"bool", "1"}, {"char*", "0"}};
  const auto pass =
      results_of_a_pass.find(tokens[type] == "*" && tokens[type - 1] == "char" ? "char*" : tokens[type]);
  if (pass == results_of_a_pass.end() || is_fixture_name(tokens[name]) ||
      tokens.is(type - 1, {"constexpr", "consteval", ">"}))
    return std::nullopt;
  return CaseFunction{&file, std::string(tokens[name]), brace, pass->second};
}

/// Where a function is called or listed: the file, and the brace of the function around that place.
using Caller = std::pair<const TestText*, TokenIndex>;

std::map<std::string_view, std::vector<Caller>> find_callers(std::span<TestText* const> files,
                                                             const std::vector<CaseFunction>& functions) {
  std::map<std::string_view, std::vector<Caller>> callers;
  for (const CaseFunction& function : functions) callers[function.name];
  for (const TestText* file : files)
    for (TokenIndex token = 0; token < file->tokens.size(); ++token) {
      const Tokens& tokens = file->tokens;
      const auto found = callers.find(tokens[token]);
      if (found == callers.end() || (is_at_file_scope(tokens, token) && tokens[token + 1] == "(")) continue;
      TokenIndex brace = token;
      while (tokens.enclosing(brace) != no_token && !is_at_file_scope(tokens, brace))
        brace = tokens.enclosing(brace);
      found->second.emplace_back(file, brace);
    }
  return callers;
}

bool is_main_or_table(const Caller& caller) {
  const Tokens& tokens = caller.first->tokens;
  return tokens[caller.second - 1] != ")" || tokens[tokens.partner(caller.second - 1) - 1] == "main";
}

/// Drops helpers, which several places or one case call, and the functions that call several cases.
void keep_cases(std::span<TestText* const> files, std::vector<CaseFunction>& functions) {
  const std::vector<CaseFunction> all = functions;
  const auto callers = find_callers(files, all);
  std::map<Caller, std::size_t> callees;
  std::set<Caller> candidates;
  for (const CaseFunction& function : all) {
    const std::vector<Caller>& own = callers.at(function.name);
    if (own.size() == 1) ++callees[own.front()];
    candidates.emplace(function.file, function.brace);
  }
  std::erase_if(functions, [&](const CaseFunction& function) {
    if (function.is_from_macro) return false;
    const std::vector<Caller>& own = callers.at(function.name);
    const bool is_run_by_main = own.size() == 1 && is_main_or_table(own.front());
    return own.size() > 1 || (!is_run_by_main && !has_word(function.name, {"test"})) ||
           callees[{function.file, function.brace}] > 1 ||
           (own.size() == 1 && candidates.contains(own.front()) && callees[own.front()] == 1);
  });
}

void add_probes(const std::vector<CaseFunction>& functions) {
  if (functions.size() < 2) return;
  // The inner braces are for C89, where no declaration may follow a statement.
  for (const CaseFunction& function : functions) {
    function.file->insert_after(
        function.brace, fmt::format(R"( if (cmutate_skips_case("{}{}", __FILE__, __LINE__)) return {}; {{)",
                                    CMUTATE_CASE_MARK, function.name, function.result));
    function.file->insert_before(function.file->tokens.partner(function.brace), "}");
  }
}

/// How the files of a program use the names of functions.
struct NameUses {
  std::set<std::string_view> registered;
  std::set<std::string_view> called;
};

NameUses find_name_uses(std::span<TestText* const> files, const CaseFunctions& rules) {
  NameUses uses;
  for (const TestText* file : files)
    for (TokenIndex token = 0; token < file->tokens.size(); ++token) {
      const Tokens& tokens = file->tokens;
      if (tokens[token + 1] != "(" || tokens[token - 1] == "void") continue;
      uses.called.insert(tokens[token]);
      if (std::ranges::count(rules.registrations, tokens[token]) > 0)
        uses.registered.insert(tokens[token + 2]);
    }
  return uses;
}

/// A case that other code calls too is left to run always, since its caller needs it.
std::optional<CaseFunction> framework_case_at(TestText& file, TokenIndex brace,
                                              const FrameworkTraits& framework, const NameUses& uses) {
  const Tokens& tokens = file.tokens;
  if (tokens[brace] != "{" || tokens[brace - 1] != ")" || tokens.partner(brace) == no_token ||
      tokens.partner(brace - 1) == no_token || !is_at_file_scope(tokens, brace))
    return std::nullopt;
  const TokenIndex token = tokens.partner(brace - 1) - 1;
  const std::string_view name = tokens[token];
  if (std::ranges::count(framework.case_macros, name, &CaseMacro::pattern) > 0)
    return macro_case(file, token, brace);
  const bool is_found_by_runner =
      tokens[token - 2] != "static" &&
      std::ranges::any_of(framework.case_functions.prefixes,
                          [&](std::string_view prefix) { return name.starts_with(prefix); });
  if (tokens[token - 1] != "void" || uses.called.contains(name) ||
      (!uses.registered.contains(name) && (!is_found_by_runner || is_fixture_name(name))))
    return std::nullopt;
  return CaseFunction{&file, std::string(name), brace};
}

} // namespace

void probe_case_functions(std::span<TestText* const> files, const FrameworkTraits& framework) {
  const NameUses uses = find_name_uses(files, framework.case_functions);
  std::vector<CaseFunction> functions;
  for (TestText* file : files)
    for (TokenIndex token = 0; token < file->tokens.size(); ++token)
      if (std::optional<CaseFunction> function = framework_case_at(*file, token, framework, uses))
        functions.push_back(std::move(*function));
  add_probes(functions);
}

void probe_case_functions(std::span<TestText* const> files) {
  std::vector<CaseFunction> functions;
  for (TestText* file : files)
    for (TokenIndex token = 0; token < file->tokens.size(); ++token)
      if (std::optional<CaseFunction> function = function_at(*file, token))
        functions.push_back(std::move(*function));
  const auto is_named_as_test = [](const CaseFunction& each) {
    return each.is_from_macro || has_word(each.name, {"test"});
  };
  if (std::ranges::count_if(functions, is_named_as_test) > 1)
    std::erase_if(functions, std::not_fn(is_named_as_test));
  keep_cases(files, functions);
  add_probes(functions);
}

} // namespace cmutate
