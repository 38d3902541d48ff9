#include "engine/mutants/analysis/merge.hpp"

#include "engine/mutants/analysis/copy_cost.hpp"
#include "engine/mutants/operators/catalogue.hpp"

#include <algorithm>
#include <tuple>

namespace cmutate {
namespace {

/// The smallest edit that gives the same text, so that equal edits with different spans compare equal.
std::pair<Span, std::string> minimal_edit(const Mutant& mutant, std::string_view text) {
  std::string_view before = mutant.span.in(text);
  std::string_view after = mutant.replacement;
  const auto same_start =
      static_cast<std::uint32_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  before.remove_prefix(same_start);
  after.remove_prefix(same_start);
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before.remove_suffix(1);
    after.remove_suffix(1);
  }
  const std::uint32_t begin = mutant.span.begin + same_start;
  return {{begin, begin + static_cast<std::uint32_t>(before.size())}, std::string(after)};
}

std::uint16_t rank_of(const Site& site) {
  return site.operator_uses.front().rank;
}

bool is_dropped(const Site& site, std::string_view text) {
  return site.only_objects || site.mutant.span.in(text) == site.mutant.replacement ||
         (!site.recipe && all_operators()[rank_of(site)].limits.avoids_real_edits);
}

void merge_recipes(std::optional<Switch>& sum, const std::optional<Switch>& more) {
  // If one use needs the value, both arms have the same type, and the `value` form serves every use.
  if (!sum || !more || sum->region != more->region || sum->mutated != more->mutated ||
      (sum->form != more->form && std::max(sum->form, more->form) != SwitchForm::value)) {
    sum.reset();
    return;
  }
  sum->form = std::max(sum->form, more->form);
  if (sum->differs != more->differs) sum->differs.clear();
  if (sum->value_change != more->value_change) sum->value_change = {};
  if (sum->trace_point != more->trace_point || sum->value_change.kind == ValueChange::Kind::other)
    sum->trace_point.reset();
  if (sum->swap != more->swap) sum->swap.reset();
  if (sum->change != more->change) sum->change.reset();
  sum->copy_cost = std::max(sum->copy_cost, more->copy_cost);
  sum->may_change_effects = sum->may_change_effects || more->may_change_effects;
  sum->may_be_constant = sum->may_be_constant || more->may_be_constant;
}

void merge_site(Site& sum, const Site& more) {
  if (std::ranges::count(sum.operator_uses, more.operator_uses.front()) == 0)
    sum.operator_uses.push_back(more.operator_uses.front());
  sum.mutant.replaces_body = sum.mutant.replaces_body || more.mutant.replaces_body;
  // If a later operator makes the same edit, the first operator's switch is kept.
  if (rank_of(more) != rank_of(sum)) return;
  merge_recipes(sum.recipe, more.recipe);
  sum.mutant.evaluation =
      sum.recipe ? std::max(sum.mutant.evaluation, more.mutant.evaluation) : Evaluation::compile_time;
  sum.mutant.runs_elsewhere = sum.mutant.runs_elsewhere || more.mutant.runs_elsewhere;
  sum.mutant.may_not_compile = sum.mutant.may_not_compile || more.mutant.may_not_compile;
  if (sum.mutant.is_ruled_out && !more.mutant.is_ruled_out) sum.mutant.hint = more.mutant.hint;
  sum.mutant.is_ruled_out = sum.mutant.is_ruled_out && more.mutant.is_ruled_out;
  if (!more.mutant.exemption) sum.mutant.exemption.reset();
  sum.only_objects = sum.only_objects && more.only_objects;
}

/// In a header that both languages read, an edit must be valid C.
void prefer_c(std::vector<Site>& sites) {
  std::map<std::pair<Span, std::string>, std::vector<std::string>> in_c;
  for (const Site& site : sites)
    if (site.is_from_c)
      in_c[{site.mutant.span, site.mutant.operator_name}].push_back(site.mutant.replacement);
  std::erase_if(sites, [&](const Site& site) {
    const auto found = in_c.find({site.mutant.span, site.mutant.operator_name});
    return found != in_c.end() && std::ranges::count(found->second, site.mutant.replacement) == 0;
  });
}

using UsersByEdit = std::map<std::pair<Span, std::string>, std::set<Path>>;

/// An empty path stands for the file itself.
UsersByEdit users_by_edit(const std::vector<Site>& sites, std::string_view text) {
  UsersByEdit users;
  for (const Site& site : sites)
    if (!site.only_objects) users[minimal_edit(site.mutant, text)].insert(site.user);
  return users;
}

std::vector<Site> merge_sites(std::vector<Site> found, std::string_view text) {
  prefer_c(found);
  std::ranges::sort(found, {}, [](const Site& site) {
    return std::tuple(rank_of(site), site.mutant.span, std::string_view(site.owner));
  });
  std::vector<Site> sites;
  std::map<std::pair<Span, std::string>, std::size_t> by_edit;
  for (Site& site : found) {
    const auto [entry, is_new] = by_edit.try_emplace(minimal_edit(site.mutant, text), sites.size());
    if (is_new)
      sites.push_back(std::move(site));
    else
      merge_site(sites[entry->second], site);
  }
  std::erase_if(sites, [&](const Site& site) { return is_dropped(site, text); });
  std::ranges::sort(sites, {}, [](const Site& site) {
    return std::tuple(site.mutant.span.begin, rank_of(site), site.mutant.span.end,
                      std::string_view(site.mutant.replacement));
  });
  return sites;
}

void merge_functions(AnalysedFile& file, std::vector<FoundFunction> found) {
  std::ranges::sort(found, {}, [](const FoundFunction& each) {
    return std::tie(each.function.body, each.function.signature);
  });
  std::vector<Function>& functions = file.source.functions;
  std::vector<std::vector<Span>> sections;
  for (FoundFunction& each : found) {
    if (functions.empty() || functions.back().body.end <= each.function.body.begin) {
      functions.push_back(std::move(each.function));
      file.bodies.push_back(each.body);
      sections.push_back(std::move(each.sections));
      continue;
    }
    Body& body = file.bodies.back();
    const bool is_same = functions.back().body == each.function.body;
    body = {is_same && body.can_count && each.body.can_count, is_same && body.can_copy && each.body.can_copy,
            body.may_be_constant || each.body.may_be_constant, body.is_inline || each.body.is_inline,
            body.results == each.body.results ? body.results : TracedResults()};
    functions.back().acts_without_call =
        functions.back().acts_without_call || each.function.acts_without_call;
    std::erase_if(sections.back(),
                  [&](Span span) { return !std::ranges::binary_search(each.sections, span); });
  }
  for (std::uint32_t function = 0; function < functions.size(); ++function) {
    if (!file.bodies[function].can_count || functions[function].acts_without_call) continue;
    file.sections.push_back({functions[function].body, function});
    for (const Span span : sections[function]) file.sections.push_back({span, function});
  }
}

std::vector<Loop> merge_loops(std::vector<Loop> loops) {
  std::ranges::sort(loops, {},
                    [](const Loop& loop) { return std::pair(loop.offset, !loop.may_be_constant); });
  loops.erase(std::ranges::unique(loops, {}, &Loop::offset).begin(), loops.end());
  return loops;
}

std::optional<std::uint32_t> function_holding(const std::vector<Function>& functions, const Site& site) {
  const auto found = std::ranges::partition_point(
      functions, [&](const Function& each) { return each.whole.end < site.mutant.span.end; });
  // A macro that is defined within a function is not part of it.
  if (found == functions.end() || !found->whole.contains(site.mutant.span) ||
      !site.owner_span.contains(found->body))
    return std::nullopt;
  return static_cast<std::uint32_t>(found - functions.begin());
}

} // namespace

AnalysedFile merge_findings(const StoredSource& source, std::string_view name, FileFindings findings,
                            const AnalysisRequest& request) {
  AnalysedFile file{.source = {.path = source.path, .text = source.text}};
  merge_functions(file, std::move(findings.functions));
  file.loops = merge_loops(std::move(findings.loops));

  const Tokens tokens(source.text);
  for (const TokenRange directive : tokens.directives())
    if (const std::string_view word = tokens.directive_name(directive);
        word.starts_with("el") || word == "endif")
      file.after_branches.push_back(tokens.line_after(directive));

  UsersByEdit users = users_by_edit(findings.sites, source.text);
  std::vector<Site> sites = merge_sites(std::move(findings.sites), source.text);
  drop_costly_switches(sites, source.text.size());
  assign_ids(sites, name, tokens);
  const bool is_thorough = asks_for_full_set(request.mutation.operators);
  for (Site& site : sites) {
    if (!is_thorough && std::ranges::all_of(site.operator_uses, &OperatorUse::is_thorough) &&
        !request.known_ids.contains(site.mutant.id))
      continue;
    if (std::set<Path>& its_users = users[minimal_edit(site.mutant, source.text)];
        !its_users.contains(Path()))
      file.users[site.mutant.id] = std::move(its_users);
    site.mutant.function = function_holding(file.source.functions, site);
    file.source.mutants.push_back(std::move(site.mutant));
    file.switches.push_back(std::move(site.recipe));
    file.operator_uses.push_back(std::move(site.operator_uses));
  }
  return file;
}

} // namespace cmutate
