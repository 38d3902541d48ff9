#include "engine/build/schemata/constant_evaluation.hpp"

#include "engine/support/compiler_errors.hpp"
#include "engine/support/compiler_macros.hpp"
#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <ranges>

namespace cmutate {
namespace {

/// Both compilers list the calls that they were evaluating, with their arguments.
std::set<std::uint32_t> slots_named_in(std::string_view output) {
  constexpr std::string_view call = refused_evaluation;
  std::set<std::uint32_t> slots;
  for (std::size_t at = output.find(call); at != std::string_view::npos; at = output.find(call, at + 1)) {
    const std::string_view rest = output.substr(at + call.size());
    if (std::uint32_t slot = 0;
        std::from_chars(rest.data(), rest.data() + rest.size(), slot).ec == std::errc())
      slots.insert(slot);
  }
  return slots;
}

/// The switches that refuse evaluation, and are directly within the same braces as one of these slots.
std::set<std::uint32_t> switches_beside(const FilePlan& plan, const std::set<std::uint32_t>& slots) {
  const auto is_named = [&](std::uint32_t mutant) { return slots.contains(plan.first_switch + mutant); };
  if (std::ranges::none_of(plan.run_time_only, is_named)) return {};
  const Tokens tokens(plan.file->source.text);
  const auto block_of = [&](std::uint32_t mutant) {
    TokenIndex bracket = tokens.enclosing(tokens.from(plan.file->switches[mutant].value().region.begin));
    while (bracket != no_token && tokens[bracket] != "{") bracket = tokens.enclosing(bracket);
    return std::pair(plan.file->source.mutants[mutant].function, bracket);
  };
  std::set<std::pair<std::optional<std::uint32_t>, TokenIndex>> blocks;
  for (const std::uint32_t mutant : plan.run_time_only)
    if (is_named(mutant)) blocks.insert(block_of(mutant));
  std::set<std::uint32_t> beside = plan.run_time_only;
  std::erase_if(beside, [&](std::uint32_t mutant) { return !blocks.contains(block_of(mutant)); });
  return beside;
}

} // namespace

bool ConstantEvaluation::allow_named_blocks(Schemata& schemata, const Path& own_header,
                                            std::string_view output) {
  constexpr unsigned most_rounds = 60;
  const bool allows_files = ++rounds_[own_header] > most_rounds;
  const std::set<std::uint32_t> slots = slots_named_in(output);
  bool is_new = false;
  for (std::size_t file = 0; file < schemata.plans().size(); ++file) {
    const FilePlan& plan = schemata.plans()[file];
    const std::set<std::uint32_t> blocks = switches_beside(plan, slots);
    if (!blocks.empty())
      is_new |= schemata.allow_evaluation_in(own_header, file, allows_files ? plan.run_time_only : blocks);
  }
  return is_new;
}

bool ConstantEvaluation::allow_blamed(Schemata& schemata, std::string_view build_output) {
  // Each build shows only the outermost functions of the evaluations, and costs about as much as a real edit.
  constexpr unsigned most_failures = 4;
  std::map<std::string, std::set<std::uint32_t>> lines_by_name;
  for (const CompilerError& error : read_compiler_errors(build_output))
    for (const ErrorLocation& place : error.locations)
      lines_by_name[Path(place.file).filename()].insert(place.line);
  bool is_blamed = false;
  for (std::size_t file = 0; file < schemata.plans().size(); ++file) {
    const FilePlan& plan = schemata.plans()[file];
    const SourceFile& source = plan.file->source;
    const auto named = lines_by_name.find(source.path.filename());
    if (named == lines_by_name.end()) continue;
    const LineIndex lines(source.text);
    std::set<std::uint32_t> blamed = plan.run_time_only;
    std::erase_if(blamed, [&](std::uint32_t mutant) {
      const Span whole = source.functions[source.mutants[mutant].function.value()].whole;
      const auto line = named->second.lower_bound(lines.position(whole.begin).line);
      return line == named->second.end() || *line > lines.position(whole.end).line;
    });
    is_blamed |= schemata.allow_evaluation(file, std::move(blamed));
  }
  if (is_blamed && ++failures_ >= most_failures) allow_all_evaluation(schemata);
  return is_blamed;
}

bool names_switch(std::string_view output) {
  return !slots_named_in(output).empty();
}

bool allow_all_evaluation(Schemata& schemata) {
  bool is_changed = false;
  for (std::size_t file = 0; file < schemata.plans().size(); ++file)
    is_changed |= schemata.allow_evaluation(file, schemata.plans()[file].run_time_only);
  return is_changed;
}

std::map<Path, std::string> own_headers(const Schemata& schemata) {
  std::map<Path, std::string> texts;
  for (std::size_t file = 0; file < schemata.plans().size(); ++file)
    for (const auto& [header, mutants] : schemata.evaluated_in(file))
      for (const std::uint32_t mutant : mutants)
        texts[header] += fmt::format("  || slot == {}\n", schemata.plans()[file].first_switch + mutant);
  for (std::string& text : texts | std::views::values)
    text = fmt::format(R"(#ifndef CMUTATE_COMPILE_TIME_SWITCH
static constexpr bool cmutate_may_evaluate(unsigned slot) {{ return false
{};}}
#undef CMUTATE_CONSTANT_ON
#define CMUTATE_CONSTANT_ON(n) (!::cmutate_may_evaluate(n) && ::cmutate_is_no_constant(n))
#endif
)",
                       text);
  return texts;
}

std::optional<std::vector<Path>> evaluating_compilations(const Schemata& schemata, std::size_t file,
                                                         std::uint32_t mutant) {
  const FilePlan& plan = schemata.plans()[file];
  std::vector<Path> headers;
  if (plan.file->source.mutants.at(mutant).evaluation == Evaluation::run_time) return headers;
  if (!plan.run_time_only.contains(mutant)) return std::nullopt;
  for (const auto& [header, mutants] : schemata.evaluated_in(file))
    if (mutants.contains(mutant)) headers.emplace_back(header);
  return headers;
}

} // namespace cmutate
