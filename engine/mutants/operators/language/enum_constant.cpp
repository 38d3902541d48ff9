#include "engine/mutants/operators/language/language.hpp"

namespace cmutate::operators {
namespace {

/// Declines an enumeration whose members all have one value.
void propose_enum_constant(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::name || node.entity == nullptr || node.entity->next_enumerator.empty()) return;
  const std::string& name = node.entity->name;
  if (!node.text().ends_with(name)) return;
  const std::string_view scope = node.text().substr(0, node.text().size() - name.size());
  edits.replace(node, std::string(scope) + node.entity->next_enumerator);
}

} // namespace

const Operator enum_constant{.name = "enum-constant",
                             .set = OperatorSet::full,
                             .summary = "Turns an enumerator into the next one",
                             .before = "Color::Red",
                             .after = "Color::Green",
                             .hint = "Check something that depends on which enumerator this is.",
                             .propose = propose_enum_constant,
                             .limits = {.avoids_real_edits = true}};

} // namespace cmutate::operators
