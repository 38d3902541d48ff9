#include "engine/build/test_probes/test_text.hpp"
#include "engine/model/snapshot.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// Each one costs the baseline up to three runs of the test.
constexpr std::size_t most_records = 3;

struct Variable {
  /// The statements that raise it or set it to a constant.
  std::vector<std::pair<TestText*, TokenRange>> records;
  /// What those statements do, such as "++" or "false".
  std::set<std::string_view> effects;
  unsigned definitions = 0;
  bool changes_otherwise = false;
};

bool may_name_record(std::string_view name) {
  return std::ranges::any_of(words_of_name(name), [](const std::string& word) {
    return contains(word, "fail") || contains(word, "err") ||
           is_among(word, {"bad", "wrong", "ok", "success", "passed", "status", "result", "ret", "rc"});
  });
}

bool is_whole_statement(const Tokens& tokens, TokenRange range) {
  const TokenIndex outer = tokens.enclosing(range.first);
  const bool ends = tokens[range.last + 1] == ";" || tokens.directive_around(range.last).last == range.last;
  return ends && tokens.is(range.first - 1, {"{", "}", ";", ")", "else"}) && tokens[outer] != "(";
}

/// False for a variable that begins anew with each call or object, which would take its records back.
bool lives_as_long_as_program(const Tokens& tokens, TokenIndex name) {
  const TokenIndex brace = tokens.enclosing(name);
  if (brace == no_token || tokens[name - 2] == "static") return true;
  if (tokens[brace] != "{") return false;
  return tokens[brace - 1] == "namespace" || tokens[brace - 2] == "namespace" ||
         (tokens[brace - 1] == ")" && tokens[tokens.partner(brace - 1) - 1] == "main");
}

void note_use(TestText& file, TokenIndex name, Variable& variable) {
  const Tokens& tokens = file.tokens;
  TokenRange statement;
  std::string_view effect = "++";
  if (tokens[name - 1] == "++") statement = {name - 1, name};
  if (tokens[name + 1] == "++") statement = {name, name + 1};
  if (tokens.is(name + 1, {"+=", "=", "|="}) &&
      tokens.is(name + 2, {"0", "1", "true", "false", "EXIT_FAILURE"})) {
    statement = {name, name + 2};
    if (tokens[name + 1] != "+=") effect = tokens[name + 2];
  }
  if (statement.is_valid() && is_whole_statement(tokens, statement)) {
    variable.records.emplace_back(&file, statement);
    variable.effects.insert(effect);
  } else if (tokens.is_word(name - 1) && !tokens.is(name - 1, {"return", "else", "do"})) {
    variable.definitions += tokens.is(name - 2, {"extern"}) ? 0 : 1;
    variable.changes_otherwise |= !lives_as_long_as_program(tokens, name);
  } else if (tokens.is(name - 1, {"++", "--", "&", "*", ">>"}) ||
             tokens.is(name + 1,
                       {"++", "--", "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="})) {
    variable.changes_otherwise = true;
  }
}

/// The opening parenthesis of the `if` whose first branch starts at this token.
TokenIndex condition_before(const Tokens& tokens, TokenIndex branch) {
  const TokenIndex opening = tokens[branch - 1] == ")" ? tokens.partner(branch - 1) : no_token;
  return opening != no_token && tokens[opening - 1] == "if" ? opening : no_token;
}

/// The same for the `if` that decides whether the statement runs, in either branch.
TokenIndex condition_of(const Tokens& tokens, TokenIndex statement) {
  const TokenIndex branch = tokens.is(statement - 1, {")", "else"}) ? statement : tokens.enclosing(statement);
  if (branch == no_token || tokens[branch - 1] != "else")
    return branch == no_token ? no_token : condition_before(tokens, branch);
  if (tokens[branch - 2] == "}") return condition_before(tokens, tokens.partner(branch - 2));
  for (TokenIndex token = branch - 2; token != no_token && !tokens.is(token - 1, {";", "{", "}"}); --token)
    if (const TokenIndex opening = condition_before(tokens, token); opening != no_token) return opening;
  return no_token;
}

bool is_plain_condition(const Tokens& tokens, TokenIndex opening) {
  if (opening == no_token) return false;
  for (TokenIndex token = opening + 1; token < tokens.partner(opening); token = tokens.after(token))
    if (tokens.is(token, {"=", ";", "{"})) return false;
  return true;
}

/// The probe in a condition can run the statement with no other effect, to show what the record does.
void add_probes(const Variable& variable, std::uint32_t id) {
  for (const auto& [file, statement] : variable.records) {
    const Tokens& tokens = file->tokens;
    file->insert_before(statement.first, fmt::format(" (void)(cmutate_record_failure({}u), ", id));
    file->insert_after(statement.last, ")");
    std::string text;
    for (TokenIndex token = statement.first; token <= statement.last; ++token) text += tokens[token];
    if (const TokenIndex opening = condition_of(tokens, statement.first); is_plain_condition(tokens, opening))
      file->insert_after(opening, fmt::format("(void)(cmutate_check({}u) && ({}, 0)), ", id, text));
  }
}

} // namespace

std::vector<std::uint32_t> probe_failure_records(std::span<TestText* const> files) {
  std::map<std::string_view, Variable> variables;
  for (TestText* file : files)
    for (TokenIndex token = 0; token < file->tokens.size(); ++token) {
      const Tokens& tokens = file->tokens;
      if (tokens.is_word(token) && !tokens.is(token - 1, {".", "->"}) && tokens[token + 1] != "(" &&
          may_name_record(tokens[token]))
        note_use(*file, token, variables[tokens[token]]);
    }
  std::vector<std::uint32_t> ids;
  for (const auto& [name, variable] : variables) {
    if (variable.effects.size() != 1 || variable.definitions != 1 || variable.changes_otherwise ||
        ids.size() == most_records)
      continue;
    ids.push_back(static_cast<std::uint32_t>(fingerprint_of(name)) | 1U);
    add_probes(variable, ids.back());
  }
  return ids;
}

} // namespace cmutate
