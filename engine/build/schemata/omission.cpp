#include "engine/build/schemata/omission.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace cmutate {
namespace {

/// Leaves out the switches of the sections that `is_kept` rejects, and probes those sections.
void omit_sections(FilePlan& plan, const std::function<bool(std::uint32_t section)>& is_kept) {
  const AnalysedFile& file = *plan.file;
  plan.probed.resize(file.sections.size());
  for (std::uint32_t section = 0; section < file.sections.size(); ++section)
    plan.probed[section] = plan.counted[file.sections[section].function] && !is_kept(section);
  const std::vector<std::optional<std::uint32_t>> sections = sections_of_mutants(file);
  plan.omitted.resize(sections.size());
  for (std::size_t mutant = 0; mutant < sections.size(); ++mutant)
    if (const std::optional<std::uint32_t> section = sections[mutant]; section && plan.probed[*section])
      plan.omitted[mutant] = true;
}

std::string without_byte_order_mark(std::string text) {
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

} // namespace

std::vector<std::optional<std::uint32_t>> sections_of_mutants(const AnalysedFile& file) {
  const std::vector<Section>& all = file.sections;
  std::vector<std::optional<std::uint32_t>> outer(all.size());
  const auto around = [&](std::optional<std::uint32_t> section, Span span) {
    while (section && !all[*section].span.contains(span)) section = outer[*section];
    return section;
  };
  for (std::uint32_t section = 1; section < all.size(); ++section)
    outer[section] = around(section - 1, all[section].span);

  std::vector<std::optional<std::uint32_t>> sections(file.source.mutants.size());
  for (std::size_t index = 0; index < sections.size(); ++index) {
    const Mutant& mutant = file.source.mutants[index];
    const std::optional<Switch>& recipe = file.switches[index];
    if (!mutant.function || mutant.runs_elsewhere || mutant.may_not_compile ||
        mutant.evaluation == Evaluation::run_or_compile_time)
      continue;
    const Span span = recipe ? recipe->region : mutant.span;
    const auto after = std::ranges::partition_point(
        all, [&](const Section& section) { return section.span.begin <= span.begin; });
    if (after != all.begin()) sections[index] = around(after - all.begin() - 1, span);
  }
  return sections;
}

void omit_unreached(FilePlan& plan, const std::set<std::uint32_t>& reached) {
  omit_sections(plan, [&](std::uint32_t section) { return reached.contains(section); });
  for (const std::uint32_t section : reached)
    plan.probed[section] = plan.counted[plan.file->sections[section].function];
}

void omit_macro_bodies(FilePlan& plan, const std::set<Path>& users) {
  const AnalysedFile& file = *plan.file;
  plan.omitted.resize(plan.switched.size());
  for (std::size_t index = 0; index < plan.switched.size(); ++index) {
    const Mutant& mutant = file.source.mutants[index];
    const std::optional<Switch>& recipe = file.switches[index];
    if (!recipe || recipe->form >= SwitchForm::static_text || mutant.function || !mutant.runs_elsewhere)
      continue;
    const auto own = file.users.find(mutant.id);
    if (users.contains(file.source.path) ||
        (own != file.users.end() &&
         std::ranges::any_of(own->second, [&](const Path& user) { return users.contains(user); })))
      plan.omitted[index] = true;
  }
}

std::string text_by_includer(const FilePlan& plan, const Omission& omission) {
  // The blank line ends a last line that has a backslash.
  std::string text = "#if 0";
  for (const auto& [includer, called] : omission.called_by_includer) {
    FilePlan own = plan;
    omit_sections(own, [&, &functions = called](std::uint32_t section) {
      return omission.reached.contains(section) || functions.contains(plan.file->sections[section].function);
    });
    choose_gates(own);
    text += fmt::format("\n\n#elif defined {}\n#line 1\n{}", includer,
                        without_byte_order_mark(rewrite(own).text));
  }
  return text +
         fmt::format("\n\n#else\n#line 1\n{}\n\n#endif\n", without_byte_order_mark(rewrite(plan).text));
}

} // namespace cmutate
