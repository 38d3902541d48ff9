#include "engine/mutants/operators/flow.hpp"
#include "engine/mutants/operators/language/language.hpp"

#include <fmt/core.h>

namespace cmutate::operators {
namespace {

bool is_case(const Node* node) {
  return node->kind == NodeKind::case_label || node->kind == NodeKind::default_label;
}

/// Labels in a row, and the statements up to the next label.
struct Section {
  std::vector<const Node*> labels;
  std::vector<const Node*> statements;
};

std::vector<Section> sections_of(const Node& block) {
  std::vector<Section> sections;
  for (const Node* statement : block.children) {
    if (is_case(statement)) sections.emplace_back();
    if (sections.empty()) continue;
    for (; is_case(statement); statement = &statement->right()) sections.back().labels.push_back(statement);
    sections.back().statements.push_back(statement);
  }
  return sections;
}

const Node* default_in(const Section& section) {
  const auto found = std::ranges::find(section.labels, NodeKind::default_label, &Node::kind);
  return found != section.labels.end() && (*found)->is_written ? *found : nullptr;
}

void drop_label(const Node& label, const Node& default_label, Edits& edits) {
  const Node& value = *label.children.at(label.children.size() - 2);
  if (!label.is_written || !value.span) return;
  const auto colon = static_cast<std::uint32_t>(label.source.find_first_not_of(" \t", value.span->end));
  if (label.source[colon] != ':') return;
  Edit& edit = edits.replace({label.span->begin, colon + 1}, "", &label);
  edit.jumps_to = &default_label;
  edit.hint = fmt::format("Test with the value {}, and check what tells it from the default.", quoted(value));
}

bool ends_in_break(const Node& statement) {
  return statement.kind == NodeKind::break_statement ||
         (statement.kind == NodeKind::block && !statement.children.empty() &&
          ends_in_break(statement.right()));
}

void empty_section(const Section& section, bool is_last, Edits& edits) {
  const Node& first = *section.statements.front();
  const Node& last = *section.statements.back();
  const bool falls_through = !is_last && !ends_in_break(last) && !always_leaves(last);
  const auto does_work = [](const Node& part) { return part.is_expression() || always_leaves(part); };
  const auto must_stay = [](const Node* statement) {
    return statement->kind == NodeKind::declaration_statement || holds_unique_part(*statement);
  };
  if (falls_through || !first.span || !has_exact_end(last) ||
      std::ranges::any_of(section.statements, must_stay) ||
      std::ranges::none_of(section.statements,
                           [&](const Node* statement) { return holds(*statement, does_work); }))
    return;
  // Behind a switch, a compound literal of C would not outlive the first statement.
  const auto is_list = [](const Node& part) { return part.kind == NodeKind::initializer_list; };
  if (!edits.dialect().is_cxx && first.is_expression() && holds(first, is_list)) return;
  if (!ends_in_break(last) && may_fall_off_after(*loop_or_switch_around(first))) return;
  edits.replace({first.span->begin, last.span->end}, closes_itself(last) ? "break;" : "break", &first)
      .stand_in = "break";
}

/// Only a `switch` with a `default` loses labels. Declines to empty a case that falls through, or that the
/// function needs in order to return.
void propose_switch_case(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::switch_statement || node.right().kind != NodeKind::block) return;
  const std::vector<Section> sections = sections_of(node.right());
  const auto with_default = std::ranges::find_if(sections, default_in);
  for (const Section& section : sections) {
    if (with_default != sections.end() && &section != &*with_default)
      for (const Node* label : section.labels) drop_label(*label, *default_in(*with_default), edits);
    empty_section(section, &section == &sections.back(), edits);
  }
}

} // namespace

const Operator switch_case{.name = "switch-case",
                           .set = OperatorSet::full,
                           .summary =
                               "Drops a case label so that default handles its value, or empties a case",
                           .before = "case 1: a(); break;",
                           .after = "case 1: break;",
                           .hint = "Test with this value, and check what tells its case from the others.",
                           .propose = propose_switch_case,
                           .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
