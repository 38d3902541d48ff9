#include "engine/build/schemata/constant_evaluation.hpp"

#include "engine/support/compiler_errors.hpp"
#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"

#include <algorithm>
#include <charconv>

namespace cmutate {
namespace {

/// Both compilers list the calls that they were evaluating, with their arguments.
std::set<std::uint32_t> slots_named_in(std::string_view output) {
  constexpr std::string_view call = "cmutate_is_no_constant(";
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

bool ConstantEvaluation::allow_named_blocks(Schemata& schemata, std::string_view output) {
  constexpr unsigned most_rounds = 200;
  if (++rounds_ > most_rounds) return false;
  const std::set<std::uint32_t> slots = slots_named_in(output);
  bool is_named = false;
  for (std::size_t file = 0; file < schemata.plans().size(); ++file)
    is_named |= schemata.allow_evaluation(file, switches_beside(schemata.plans()[file], slots));
  return is_named;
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

bool allow_all_evaluation(Schemata& schemata) {
  bool is_changed = false;
  for (std::size_t file = 0; file < schemata.plans().size(); ++file)
    is_changed |= schemata.allow_evaluation(file, schemata.plans()[file].run_time_only);
  return is_changed;
}

} // namespace cmutate
