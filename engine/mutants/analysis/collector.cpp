#include "engine/mutants/analysis/collector.hpp"

#include "engine/mutants/analysis/copy_cost.hpp"
#include "engine/mutants/analysis/effects.hpp"
#include "engine/mutants/operators/catalogue.hpp"
#include "engine/mutants/operators/exemption_rules.hpp"

namespace cmutate {
namespace {

bool holds_declarations(CXCursor cursor) {
  const CXCursorKind kind = kind_of(cursor);
  return is_class(kind) || kind == CXCursor_EnumDecl || kind == CXCursor_FriendDecl;
}

/// A node that comes from a macro's body, and the token of that body with which it begins.
struct Anchor {
  ParsedNode* node = nullptr;
  MacroDefinition macro;
  TokenIndex first = no_token;
};

/// A statement or a parenthesis is located in a macro's body by its first token.
std::optional<Anchor> anchor_by_first_token(ParsedNode& node) {
  if (!node.is_statement() && node.kind != NodeKind::parentheses) return std::nullopt;
  UnitFile* file = node.spelled.file;
  if (file == nullptr || !file->source().is_wanted) return std::nullopt;
  const TokenIndex first = node.spelled.token();
  std::optional<MacroDefinition> macro = MacroDefinition::read(*file, file->tokens().directive_around(first));
  if (!macro || macro->name == "true" || macro->name == "false") return std::nullopt;
  return Anchor{&node, std::move(*macro), first};
}

/// An expression whose text is one use of a macro is that macro's whole body.
std::optional<Anchor> anchor_by_use(ParsedNode& node, Macros& macros) {
  if (!node.is_expression() || !node.span || node.is_written || !node.is_macro_use()) return std::nullopt;
  const std::vector<MacroDefinition>& candidates = macros.definitions(node.leading_macro);
  if (candidates.size() != 1 || !candidates[0].file->source().is_wanted) return std::nullopt;
  return Anchor{&node, candidates[0], candidates[0].body.first};
}

/// A site in a macro's body, as one expansion gives it.
struct MacroSite {
  const Node* node = nullptr;
  /// The sites of the macro's file.
  std::vector<Site>* sites = nullptr;
  Site site;
  bool copies_arguments = false;
};

bool is_same(const Site& one, const Site& other) {
  const auto traits = [](const Site& site) {
    const Mutant& mutant = site.mutant;
    return std::tuple(std::tie(mutant.replacement, mutant.evaluation, mutant.replaces_body, site.recipe,
                               site.operator_uses, site.only_objects, site.user),
                      mutant.exemption.has_value());
  };
  return traits(one) == traits(other);
}

/// The operators to apply, and their settings.
struct Search {
  std::vector<const Operator*> operators;
  EditOptions options;
  NoiseRules noise;
};

Search search_for(const MutationSettings& mutation, const Dialect& dialect) {
  Search search{.options = {dialect, mutation.skip_raw_strings, expand_operators(mutation.operators)},
                .noise = {mutation.ignore_noise ? mutation.noise_rules : std::vector<std::string>(),
                          mutation.ignore_calls}};
  for (const std::string& name : search.options.operators) search.operators.push_back(find_operator(name));
  return search;
}

class Collector {
public:
  /// Declarations in `skipped` files are left to other units.
  Collector(UnitFiles& files, const Search& search, const std::set<Path>& skipped)
      : files_(files), search_(search), skipped_(skipped), facts_(search.options.dialect), macros_(files) {}

  std::map<Path, FileFindings> collect(CXTranslationUnit unit,
                                       const std::vector<CXCursor>& variable_templates) {
    const std::vector<CXCursor> top = children_of(clang_getTranslationUnitCursor(unit));
    for (const CXCursor cursor : top) note_preprocessing(cursor);
    for (const CXCursor cursor : top) visit_declaration(cursor);
    for (const CXCursor cursor : variable_templates) visit_declaration(cursor);
    return std::move(findings_);
  }

private:
  struct Owner {
    std::string name;
    Span span;
  };

  void note_preprocessing(CXCursor cursor) {
    if (kind_of(cursor) == CXCursor_MacroDefinition) macros_.add(cursor);
    if (kind_of(cursor) != CXCursor_MacroExpansion || is_in_system_header(cursor)) return;
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    const Place begin = files_.used(clang_getRangeStart(extent));
    if (begin.file != nullptr)
      begin.file->add_macro_use({begin.offset, files_.used(clang_getRangeEnd(extent)).offset});
  }

  bool is_searched(const UnitFile* file) const {
    return file != nullptr && file->source().is_wanted && !skipped_.contains(file->source().path);
  }

  void visit_declaration(CXCursor declaration) {
    const CXCursorKind kind = kind_of(declaration);
    if (clang_isDeclaration(kind) == 0 || is_in_system_header(declaration)) return;
    // A namespace may be opened in one file and include another.
    const bool is_scope = kind == CXCursor_Namespace || kind == CXCursor_LinkageSpec;
    if (!is_scope && !is_searched(files_.used(clang_getCursorLocation(declaration)).file)) return;
    if (is_scope || holds_declarations(declaration))
      for (const CXCursor member : children_of(declaration)) visit_declaration(member);
    else
      visit_tree(declaration);
  }

  void visit_tree(CXCursor declaration) {
    TreeBuilder builder(files_, facts_);
    ParsedNode& root = builder.build(declaration);
    if (root.children.empty()) return;
    declaring_file_ = files_.used(clang_getCursorLocation(declaration)).file;
    place_in_file(root, files_);
    assign_contexts(root, search_.options.dialect);

    const MacroContext within{macros_, search_.options.dialect.is_cxx};
    const bool is_function = root.kind == NodeKind::function;
    if (is_function) effects_.note_definition(root);
    if (is_function && root.file != nullptr && root.file->source().is_wanted)
      if (auto found = describe_definition(root, within))
        findings_[root.file->source().path].functions.push_back(std::move(*found));
    const Owner owner{is_function ? signature_of(root) : qualified_name_of(declaration),
                      root.file == nullptr ? Span{} : root.file->tokens().span(root.range)};
    for_each_node(root, [&](ParsedNode& node) {
      if (node.file == nullptr || !node.file->source().is_wanted) return;
      node.is_system_macro = is_system_macro(node);
      const auto size = static_cast<std::uint32_t>(node.file->source().text.size());
      // A file that is included in the middle of a declaration owns its mutants itself.
      visit_node(node, within, node.file == root.file ? owner : Owner{"", {0, size}});
    });
    visit_macro_bodies(root);
  }

  void visit_macro_bodies(ParsedNode& root) {
    std::vector<Anchor> anchors;
    for_each_node(root, [&](ParsedNode& node) {
      if (auto anchor = anchor_by_use(node, macros_)) anchors.push_back(std::move(*anchor));
      if (auto anchor = anchor_by_first_token(node)) anchors.push_back(std::move(*anchor));
    });
    if (anchors.empty()) return;
    for_each_node(root, [](ParsedNode& node) {
      node.span.reset();
      node.is_written = node.is_system_macro = false;
    });
    std::set<std::pair<const ParsedNode*, std::string_view>> done;
    for (const Anchor& anchor : anchors) {
      if (done.contains({anchor.node, anchor.macro.name})) continue;
      for (const ParsedNode* node : visit_macro_body(*anchor.node, anchor.macro, anchor.first))
        done.emplace(node, anchor.macro.name);
    }
    keep_macro_sites(root);
  }

  /// Every expansion of a macro gives the same sites again, mostly with nothing new.
  void keep_macro_sites(const ParsedNode& root) {
    std::vector<ExpandedSwitch> switches;
    for (MacroSite& each : macro_sites_)
      if (each.site.recipe) switches.push_back({each.node, &*each.site.recipe, each.copies_arguments});
    rate_nesting(root, switches);
    for (MacroSite& each : std::exchange(macro_sites_, {})) {
      std::vector<std::size_t>& known = kept_macro_sites_[{each.sites, each.site.mutant.span}];
      if (std::ranges::any_of(known,
                              [&](std::size_t index) { return is_same((*each.sites)[index], each.site); }))
        continue;
      known.push_back(each.sites->size());
      each.sites->push_back(std::move(each.site));
    }
  }

  bool copies_arguments(const Site& site, const MacroDefinition& macro) {
    if (!site.recipe) return false;
    const Tokens copy(site.recipe->mutated);
    for (TokenIndex token = 0; token < copy.size(); ++token)
      if (std::ranges::count(macro.parameters, copy[token]) > 0 || macros_.is_own(copy[token])) return true;
    return false;
  }

  /// Returns the nodes that are written in that body.
  std::vector<ParsedNode*> visit_macro_body(ParsedNode& anchor, const MacroDefinition& macro,
                                            TokenIndex first) {
    // The edit applies to every use of the macro, so the code around this use must be hidden from the
    // operators.
    Node* const parent = std::exchange(anchor.parent, nullptr);
    const Role role = std::exchange(anchor.role, Role::none);
    const std::vector<ParsedNode*> placed = place_in_macro(anchor, macro, first);
    const Owner owner{std::string(macro.name), macro.file->tokens().span(macro.whole)};
    std::vector<ParsedNode*> written;
    for (ParsedNode* node : placed) {
      visit_node(*node, {macros_, search_.options.dialect.is_cxx, &macro}, owner);
      if (node->is_written) written.push_back(node);
    }
    for (ParsedNode* node : placed) {
      node->span.reset();
      node->is_written = node->is_delimited = false;
    }
    anchor.parent = parent;
    anchor.role = role;
    return written;
  }

  void visit_node(const ParsedNode& node, const MacroContext& within, const Owner& owner) {
    if (const ParsedNode* iteration = start_of_iteration(node);
        iteration != nullptr && iteration->file == node.file && can_precede(*iteration, within))
      findings_[node.file->source().path].loops.push_back(
          {iteration->span.value().begin, node.may_be_constant || within.macro != nullptr});
    if (!node.is_written && !node.is_system_macro) return;

    Edits edits(search_.options);
    for (const Operator* each : search_.operators) {
      if (within.macro != nullptr && each->limits.avoids_macro_bodies) continue;
      if (!node.is_written && !each->limits.sees_system_macros) continue;
      each->propose(node, edits);
      for (const Edit& edit : edits.take()) add_site(edit, *each, node, within, owner);
    }
  }

  void add_site(const Edit& edit, const Operator& use, const ParsedNode& node, const MacroContext& within,
                const Owner& owner) {
    std::optional<Site> site = make_site(edit, node, within);
    if (!site) return;
    site->operator_uses = {{static_cast<std::uint16_t>(&use - all_operators().data()), edit.is_thorough}};
    site->mutant.operator_name = use.name;
    site->mutant.hint = edit.hint.empty() ? use.hint : edit.hint;
    site->mutant.is_ruled_out = edit.is_ruled_out;
    site->mutant.replaces_body = edit.replaces_body;
    site->mutant.exemption = exemption_of(edit, node, within);
    if (site->recipe) site->recipe->may_change_effects = effects_.may_change_with(edit);
    site->owner = owner.name;
    site->owner_span = owner.span;
    site->is_from_c = !search_.options.dialect.is_cxx;
    if (declaring_file_ != node.file) site->user = declaring_file_->source().path;
    std::vector<Site>& sites = findings_[node.file->source().path].sites;
    if (within.macro == nullptr) return sites.push_back(std::move(*site));
    const bool copies = copies_arguments(*site, *within.macro);
    macro_sites_.push_back({&node, &sites, std::move(*site), copies});
  }

  std::optional<Exemption> exemption_of(const Edit& edit, const ParsedNode& node,
                                        const MacroContext& within) {
    std::vector<std::string_view> macros = macros_.surroundings(node.file->tokens(), node.range).names;
    if (within.macro != nullptr) macros.push_back(within.macro->name);
    if (auto reason = noise_reason(innermost_around(node, edit.span), macros, search_.noise))
      return Exemption{Verdict::ignored, std::move(*reason)};
    if (auto reason = search_.noise.has("shortcuts") ? shortcut_reason(node, edit) : std::nullopt)
      return Exemption{Verdict::ignored, std::move(*reason)};
    // A macro's parameters may stand for anything.
    const bool uses_macro_parameter =
        within.macro != nullptr && any_node(node, [](const Node& part) { return !part.is_written; });
    if (auto reason = uses_macro_parameter ? std::nullopt : equivalence_reason(node, edit))
      return Exemption{Verdict::equivalent, std::move(*reason)};
    return std::nullopt;
  }

  bool is_system_macro(const ParsedNode& node) {
    return node.span && !node.leading_macro.empty() && node.is_macro_use() &&
           macros_.is_system(node.leading_macro);
  }

  UnitFiles& files_;
  const Search& search_;
  const std::set<Path>& skipped_;
  Facts facts_;
  Macros macros_;
  Effects effects_;
  /// The file of the declaration that is being visited.
  const UnitFile* declaring_file_ = nullptr;
  std::map<Path, FileFindings> findings_;
  std::vector<MacroSite> macro_sites_;
  std::map<std::pair<const std::vector<Site>*, Span>, std::vector<std::size_t>> kept_macro_sites_;
};

} // namespace

std::map<Path, FileFindings> collect_findings(CXTranslationUnit parsed_unit,
                                              const std::vector<CXCursor>& variable_templates,
                                              const Unit& unit, UnitFiles& files,
                                              const MutationSettings& mutation) {
  const Search search = search_for(mutation, unit.command->dialect);
  return Collector(files, search, unit.skipped).collect(parsed_unit, variable_templates);
}

} // namespace cmutate
