#include "engine/mutants/analysis/active_branches.hpp"

#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

struct IfBranch {
  Span body;
  /// The first token of the branch's own code, outside directives and inner branches.
  TokenIndex code = no_token;
  /// Whether it has a directive that shows in the preprocessor's output, or that stops the preprocessor.
  bool has_visible_directive = false;
};

/// From an `#if` to its `#endif`.
struct IfGroup {
  TokenRange condition;
  std::vector<Span> directives;
  std::vector<IfBranch> branches;
  /// Whether it defines a macro unless that is defined, as an include guard does.
  bool is_guard = false;
};

bool asks_if_undefined(const Tokens& tokens, TokenRange condition, std::string_view name) {
  if (tokens.directive_name(condition) != "ifndef" && tokens[condition.first + 2] != "!") return false;
  for (TokenIndex index = condition.first + 2; index <= condition.last; ++index)
    if (tokens[index] == name) return true;
  return false;
}

void note_inner_directive(IfGroup& group, const Tokens& tokens, TokenRange directive) {
  const std::string_view name = tokens.directive_name(directive);
  if (is_among(name, {"define", "undef", "include", "include_next", "error"}))
    group.branches.back().has_visible_directive = true;
  if (name == "define" && group.branches.size() == 1 &&
      asks_if_undefined(tokens, group.condition, tokens[directive.first + 2]))
    group.is_guard = true;
}

std::vector<IfGroup> if_groups(const Tokens& tokens) {
  std::vector<IfGroup> open;
  std::vector<IfGroup> closed;
  TokenIndex next = 0;
  for (const TokenRange directive : tokens.directives()) {
    if (!open.empty() && next < directive.first)
      open.back().branches.back().code = std::min(open.back().branches.back().code, next);
    next = directive.last + 1;
    const std::string_view name = tokens.directive_name(directive);
    const Span line{tokens.span(directive.first).begin, tokens.line_after(directive)};
    if (name.starts_with("if")) open.push_back({.condition = directive});
    if (open.empty()) continue;
    IfGroup& group = open.back();
    if (!name.starts_with("if") && !name.starts_with("el") && name != "endif") {
      note_inner_directive(group, tokens, directive);
      continue;
    }
    group.directives.push_back(line);
    if (!group.branches.empty()) group.branches.back().body.end = line.begin;
    if (name != "endif") {
      group.branches.push_back({.body = {line.end, line.end}});
      continue;
    }
    closed.push_back(std::move(group));
    open.pop_back();
  }
  return closed;
}

bool renumbers_lines(const Tokens& tokens) {
  return std::ranges::any_of(tokens.directives(), [&](TokenRange directive) {
    const std::string_view name = tokens.directive_name(directive);
    return name == "line" || (!name.empty() && !tokens.is_word(directive.first + 1));
  });
}

class BranchDecider {
public:
  BranchDecider(const Tokens& tokens, const PreprocessedFile& output, const Preprocessed& unit)
      : tokens_(tokens), lines_(tokens.text()), output_(output), unit_(unit) {}

  /// A file that is included several times may take another branch each time, so its directives stay.
  void decide(const IfGroup& group, BranchDecisions& decisions) const {
    const auto is_taken = [&](const IfBranch& branch) { return has_output(branch); };
    const bool is_settled = !group.is_guard && output_.times_included <= 1 &&
                            std::ranges::count_if(group.branches, is_taken) == 1;
    if (is_settled) std::ranges::copy(group.directives, std::back_inserter(decisions.directives));
    for (const IfBranch& branch : group.branches) {
      if (!is_taken(branch) && (is_settled || would_show(branch, group)))
        decisions.inactive.push_back(branch.body);
      else if (is_settled && branch.code != no_token)
        decisions.active.push_back(branch.body);
    }
  }

private:
  bool has_output(const IfBranch& branch) const {
    const auto first = output_.lines.lower_bound(lines_.position(branch.body.begin).line);
    return first != output_.lines.end() && *first < lines_.position(branch.body.end).line;
  }

  /// Whether a lack of output proves that the branch adds nothing. A macro's arguments are printed on the
  /// line of its name.
  bool would_show(const IfBranch& branch, const IfGroup& group) const {
    if (branch.has_visible_directive) return true;
    if (branch.code == no_token) return false;
    for (TokenIndex opening = innermost_bracket(branch.code); opening != no_token;
         opening = tokens_.enclosing(opening))
      if (opening < group.condition.first && tokens_[opening] == "(" &&
          unit_.macros.contains(std::string(tokens_[opening - 1])))
        return false;
    return true;
  }

  TokenIndex innermost_bracket(TokenIndex token) const {
    return tokens_.partner(token) < token ? tokens_.partner(token) : tokens_.enclosing(token);
  }

  const Tokens& tokens_;
  LineIndex lines_;
  const PreprocessedFile& output_;
  const Preprocessed& unit_;
};

} // namespace

bool has_branches(const Tokens& tokens) {
  return std::ranges::any_of(
      if_groups(tokens), [&](const IfGroup& group) { return !group.is_guard || group.branches.size() > 1; });
}

UnitDecisions decide_branches(const Preprocessed& preprocessed) {
  UnitDecisions all;
  for (const auto& [file, output] : preprocessed.files) {
    const Tokens tokens(file->text);
    if (!has_branches(tokens) || renumbers_lines(tokens)) continue;
    const BranchDecider decider(tokens, output, preprocessed);
    BranchDecisions decisions;
    for (const IfGroup& group : if_groups(tokens)) decider.decide(group, decisions);
    if (!decisions.inactive.empty() || !decisions.directives.empty()) all[file] = std::move(decisions);
  }
  return all;
}

} // namespace cmutate
