// Operators that change branches, jumps and the handling of exceptions.

#include "engine/mutants/operators/families/families.hpp"
#include "engine/mutants/operators/flow.hpp"

#include <fmt/core.h>

namespace cmutate::operators {

// ---- branch-removal

static bool has_work(const Node& branch) {
  return !branch.children.empty() ||
         (branch.kind != NodeKind::block && branch.kind != NodeKind::other_statement);
}

/// An emptied `else` is kept, or an outer `else` could bind to another `if`. Declines a branch that is jumped
/// into, or that the function needs in order to return.
static void propose_branch_removal(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::if_statement || node.child(Role::otherwise) == nullptr) return;
  for (const Node* branch : {node.child(Role::body), node.child(Role::otherwise)})
    if (has_work(*branch) && has_exact_end(*branch) && is_removable(*branch))
      edits.replace(*branch, has_own_terminator(*branch) ? "{}" : "");
}

const Operator branch_removal{.name = "branch-removal",
                              .summary =
                                  "Empties the first branch of an if with an else, or drops the second",
                              .before = "if (c) { a(); } else { b(); }",
                              .after = "if (c) {} else { b(); }",
                              .hint = "Check the effect of this branch.",
                              .propose = propose_branch_removal,
                              .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- branch-swap

static void swap_values(const Node& choice, Edits& edits) {
  const Node& yes = *choice.children.at(1);
  const Node& no = choice.right();
  if (!yes.span || !no.span || yes.text() == no.text()) return;
  const std::string_view between = Span{yes.span->end, no.span->begin}.in(choice.source);
  edits.replace({yes.span->begin, no.span->end},
                fmt::format("{}{}{}", no.text(), between, code_of(yes).binding(Precedence::assignment)),
                &choice);
}

static void copy_second_branch(const Node& first, const Node& second, Edits& edits) {
  if (!has_exact_end(first) || !has_exact_end(second) || first.text() == second.text()) return;
  // The copy must end as the first did, and must not take the `else` for its own.
  const bool fits = second.kind == NodeKind::block ? has_own_terminator(first)
                                                   : second.children.empty() || second.is_expression() ||
                                                         second.kind == NodeKind::return_statement;
  if (!fits || contains_label_or_static(second) || contains_label_or_static(first)) return;
  if (!always_leaves(second) && !is_removable(first)) return;
  const std::string text =
      std::string(second.text()) + (has_own_terminator(first) && !has_own_terminator(second) ? ";" : "");
  edits.replace(first, text).switched_text = text;
}

/// Declines equal branches, and a chain of `else if`.
static void propose_branch_swap(const Node& node, Edits& edits) {
  if (node.kind == NodeKind::conditional && node.children.size() == 3) swap_values(node, edits);
  if (const Node* second = node.child(Role::otherwise))
    copy_second_branch(*node.child(Role::body), *second, edits);
}

const Operator branch_swap{
    .name = "branch-swap",
    .summary = "Swaps the values of ?:, or runs the second branch of an if in place of the first",
    .before = "c ? a : b",
    .after = "c ? b : a",
    .hint = "Test both outcomes of the condition, and check what tells the branches apart.",
    .propose = propose_branch_swap,
    .limits = {.avoids_macro_bodies = true, .avoids_real_edits = true}};

// ---- switch-case

static bool is_case(const Node* node) {
  return node->kind == NodeKind::case_label || node->kind == NodeKind::default_label;
}

/// Labels in a row, and the statements up to the next label.
struct Section {
  std::vector<const Node*> labels;
  std::vector<const Node*> statements;
};

static std::vector<Section> sections_of(const Node& block) {
  std::vector<Section> sections;
  for (const Node* statement : block.children) {
    if (is_case(statement)) sections.emplace_back();
    if (sections.empty()) continue;
    for (; is_case(statement); statement = &statement->right()) sections.back().labels.push_back(statement);
    sections.back().statements.push_back(statement);
  }
  return sections;
}

static const Node* default_in(const Section& section) {
  const auto found = std::ranges::find(section.labels, NodeKind::default_label, &Node::kind);
  return found != section.labels.end() && (*found)->is_written ? *found : nullptr;
}

static void drop_label(const Node& label, const Node& default_label, Edits& edits) {
  const Node& value = *label.children.at(label.children.size() - 2);
  if (!label.is_written || !value.span) return;
  const auto colon = static_cast<std::uint32_t>(label.source.find_first_not_of(" \t", value.span->end));
  if (label.source[colon] != ':') return;
  Edit& edit = edits.replace({label.span->begin, colon + 1}, "", &label);
  edit.jumps_to = &default_label;
  edit.hint = fmt::format("Test with the value {}, and check what tells it from the default.", quoted(value));
}

static bool ends_in_break(const Node& statement) {
  return statement.kind == NodeKind::break_statement ||
         (statement.kind == NodeKind::block && !statement.children.empty() &&
          ends_in_break(statement.right()));
}

static void empty_section(const Section& section, bool is_last, Edits& edits) {
  const Node& first = *section.statements.front();
  const Node& last = *section.statements.back();
  const bool falls_through = !is_last && !ends_in_break(last) && !always_leaves(last);
  const auto does_work = [](const Node& part) { return part.is_expression() || always_leaves(part); };
  const auto must_stay = [](const Node* statement) {
    return statement->kind == NodeKind::declaration_statement || contains_label_or_static(*statement);
  };
  if (falls_through || !first.span || !has_exact_end(last) ||
      std::ranges::any_of(section.statements, must_stay) ||
      std::ranges::none_of(section.statements,
                           [&](const Node* statement) { return any_node(*statement, does_work); }))
    return;
  // Behind a mutant's switch, a compound literal of C would not outlive the first statement.
  const auto is_list = [](const Node& part) { return part.kind == NodeKind::initializer_list; };
  if (!edits.dialect().is_cxx && first.is_expression() && any_node(first, is_list)) return;
  if (!ends_in_break(last) && may_fall_off_after(*loop_or_switch_around(first))) return;
  edits.replace({first.span->begin, last.span->end}, has_own_terminator(last) ? "break;" : "break", &first)
      .switched_text = "break";
}

/// Only a `switch` with a `default` loses labels. Declines to empty a case that falls through, or that the
/// function needs in order to return.
static void propose_switch_case(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::switch_statement || node.right().kind != NodeKind::block) return;
  const std::vector<Section> sections = sections_of(node.right());
  const auto with_default = std::ranges::find_if(sections, default_in);
  for (const Section& section : sections) {
    if (with_default != sections.end() && &section != &*with_default)
      for (const Node* label : section.labels) drop_label(*label, *default_in(*with_default), edits);
    empty_section(section, &section == &sections.back(), edits);
  }
}

const Operator switch_case{.name = "switch-case",
                           .summary =
                               "Drops a case label so that default handles its value, or empties a case",
                           .before = "case 1: a(); break;",
                           .after = "case 1: break;",
                           .hint = "Test with this value, and check what tells its case from the others.",
                           .propose = propose_switch_case,
                           .limits = {.avoids_macro_bodies = true}};

// ---- loop-control

static bool repeats(const Node& loop) {
  const Node* condition = loop.child(Role::condition);
  return condition == nullptr || !is_zero(*condition);
}

static bool is_endless(const Node& loop) {
  const Node* condition = loop.child(Role::condition);
  return loop.kind != NodeKind::range_loop && (condition == nullptr || condition->value.has_value());
}

static void change_break(const Node& node, const Node& owner, Edits& edits) {
  const bool is_last = is_last_in(node, owner);
  const bool leaves_loop = owner.is_loop() && repeats(owner);
  if (!is_last || leaves_loop) edits.replace(node, "");
  if (!is_last && leaves_loop) edits.replace(node, "continue");
}

static void change_continue(const Node& node, const Node& owner, const Node& loop, Edits& edits) {
  if (!is_last_in(node, loop)) edits.replace(node, "");
  if (&owner == &loop && repeats(loop) && !(is_endless(loop) && may_fall_off_after(loop)))
    edits.replace(node, "break");
}

/// Declines what changes nothing: a jump to where control goes anyway, and a swap in `do … while (0)`.
static void propose_loop_control(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::break_statement && node.kind != NodeKind::continue_statement) return;
  const Node* owner = loop_or_switch_around(node);
  if (owner == nullptr) return;
  if (node.kind == NodeKind::break_statement)
    change_break(node, *owner, edits);
  else if (const Node* loop = loop_around(node))
    change_continue(node, *owner, *loop, edits);
}

const Operator loop_control{
    .name = "loop-control",
    .summary = "Removes a break or continue, or swaps one for the other",
    .before = "break;",
    .after = "continue;",
    .hint = "Test a case in which more would happen after this jump, and check that it does not.",
    .propose = propose_loop_control};

// ---- throw-removal

/// Declines a `throw` that the function needs because it has nothing to return.
static void propose_throw_removal(const Node& node, Edits& edits) {
  if (node.kind == NodeKind::throw_expression && is_discarded(node) && is_removable(node))
    edits.replace(node, "");
}

const Operator throw_removal{.name = "throw-removal",
                             .summary = "Removes a throw",
                             .before = "throw Error();",
                             .after = ";",
                             .hint = "Test the case that throws here, and expect the exception.",
                             .propose = propose_throw_removal,
                             .limits = {.avoids_macro_bodies = true}};

// ---- catch-handler

/// Declines an edit that changes nothing, and emptying a handler that the function needs in order to return.
static void propose_catch_handler(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::block || node.parent->kind != NodeKind::catch_handler || !has_exact_end(node))
    return;
  if (!node.children.empty() && is_removable(node)) edits.replace(node, "{}");
  const bool only_rethrows = node.children.size() == 1 && node.left().kind == NodeKind::throw_expression &&
                             node.left().children.empty();
  if (!only_rethrows) edits.replace(node, "{ throw; }");
}

const Operator catch_handler{.name = "catch-handler",
                             .summary = "Makes a handler swallow the exception, or throw it on",
                             .before = "catch (...) { undo(); }",
                             .after = "catch (...) {}",
                             .hint = "Make the guarded code throw, and check what the handler does.",
                             .propose = propose_catch_handler,
                             .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
