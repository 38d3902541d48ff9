#include "engine/mutants/analysis/collector.hpp"

namespace cmutate {
namespace {

/// In bytes. A smaller function is one section.
constexpr std::uint32_t large_body = 4000;

/// The ways into a piece of code that do not lead through its start.
struct SideEntries {
  /// A label, or a type whose functions later code can call.
  bool named = false;
  /// A `case` whose `switch` is outside the piece.
  bool by_case = false;

  void add(SideEntries more) {
    named |= more.named;
    by_case |= more.by_case;
  }
};

bool is_label(const Node& node) {
  return !node.children.empty() && (node.kind == NodeKind::case_label ||
                                    node.kind == NodeKind::default_label || node.kind == NodeKind::label);
}

class SectionFinder {
public:
  SectionFinder(const ParsedNode& body, const MacroContext& within) : body_(body), within_(within) {}

  std::vector<Span> find() {
    visit(body_);
    std::ranges::sort(found_);
    return std::move(found_);
  }

private:
  /// The statements of a block from one label to the next.
  struct OpenSection {
    std::optional<std::uint32_t> begin;
    SideEntries entries;
  };

  SideEntries visit(const ParsedNode& node) {
    if (holds_sections(node)) return visit_block(node);
    SideEntries entries = entries_of(node);
    for (const Node* child : node.children) entries.add(visit(parsed(*child)));
    if (node.kind == NodeKind::switch_statement) entries.by_case = false;
    return entries;
  }

  static SideEntries entries_of(const Node& node) {
    return {.named = node.kind == NodeKind::label || node.kind == NodeKind::local_type,
            .by_case = node.kind == NodeKind::case_label || node.kind == NodeKind::default_label};
  }

  bool holds_sections(const ParsedNode& node) const {
    return node.kind == NodeKind::block && node.is_written && node.span && node.file == body_.file &&
           node.context == Context::run_time && !node.may_be_constant && !node.is_in_macro_argument() &&
           !node.parent->is_expression();
  }

  SideEntries visit_block(const ParsedNode& block) {
    SideEntries all;
    OpenSection run;
    for (const Node* statement : block.children) {
      if (is_label(*statement)) close(std::exchange(run, {}), start_of(parsed(*statement)));
      for (; is_label(*statement); statement = statement->children.back()) all.add(entries_of(*statement));
      if (!run.begin && can_start_section(parsed(*statement))) run = {start_of(parsed(*statement))};
      const SideEntries entries = visit(parsed(*statement));
      run.entries.add(entries);
      all.add(entries);
    }
    close(run, block.span.value().end);
    return all;
  }

  std::optional<std::uint32_t> start_of(const ParsedNode& statement) const {
    if (statement.file != body_.file || !statement.range.is_valid()) return std::nullopt;
    return statement.file->tokens().span(statement.range.first).begin;
  }

  /// In C89, no statement may come before a declaration.
  bool can_start_section(const ParsedNode& statement) const {
    return statement.kind != NodeKind::declaration_statement && start_of(statement) &&
           statement.begins_cleanly && !statement.is_in_macro_argument() && can_precede(statement, within_);
  }

  void close(const OpenSection& run, std::optional<std::uint32_t> end) {
    if (run.begin && end > run.begin && !run.entries.named && !run.entries.by_case)
      found_.push_back({*run.begin, end.value()});
  }

  const ParsedNode& body_;
  const MacroContext& within_;
  std::vector<Span> found_;
};

} // namespace

std::vector<Span> sections_within(const ParsedNode& body, const MacroContext& within) {
  return body.text().size() < large_body ? std::vector<Span>() : SectionFinder(body, within).find();
}

} // namespace cmutate
