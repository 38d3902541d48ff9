#include "engine/build/schemata/rewriter.hpp"

#include "engine/build/schemata/trace_text.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

namespace cmutate {
namespace {

std::string mutated_code(const Switch& recipe, std::uint32_t slot) {
  static const std::map<std::string_view, std::string_view> helpers = {{"+", "plus"},
                                                                       {"-", "minus"},
                                                                       {"*", "times"},
                                                                       {"/", "divides"},
                                                                       {"%", "modulo"},
                                                                       {"<", "less"},
                                                                       {"<=", "less_equal"},
                                                                       {">", "greater"},
                                                                       {">=", "greater_equal"},
                                                                       {"++x", "pre_increment"},
                                                                       {"--x", "pre_decrement"},
                                                                       {"x++", "post_increment"},
                                                                       {"x--", "post_decrement"}};
  if (recipe.swap && helpers.contains(recipe.swap->from) && helpers.contains(recipe.swap->to))
    return fmt::format("::cmutate_swap<{}, ::cmutate_{}, ::cmutate_{}>(0, {})", slot,
                       helpers.at(recipe.swap->from), helpers.at(recipe.swap->to), recipe.swap->operands);
  return recipe.mutated.empty() ? "(void)0" : recipe.mutated;
}

/// Makes a probe false during constant evaluation, if the code can be evaluated by the compiler.
std::string guarded(const std::string& probe, bool may_be_constant) {
  return may_be_constant ? "CMUTATE_RUNNING && " + probe : probe;
}

/// An expression that is true if the switch is on. `differs` may be empty.
std::string test_of(const Switch& recipe, std::uint32_t slot, bool run_time_only, std::string_view differs) {
  // A call is slower than a load, but takes half as long to compile.
  std::string probe =
      fmt::format("{}({})", recipe.copy_cost == CopyCost::low ? "CMUTATE_ON" : "cmutate_on", slot);
  if (!differs.empty()) probe = fmt::format("CMUTATE_ON_IF({}, ({}))", slot, differs);
  return run_time_only && recipe.may_be_constant
             ? fmt::format("(CMUTATE_RUNNING ? {} : CMUTATE_CONSTANT_ON({}))", probe, slot)
             : guarded(probe, recipe.may_be_constant);
}

/// The text to put before a switched region: the test of the switch, and the mutated arm.
std::string opening_of(const Switch& recipe, std::uint32_t slot, bool run_time_only) {
  if (recipe.form == SwitchForm::static_text) return fmt::format(" (1 ? CMUTATE_TEXT({}) : (", slot);
  const std::string is_on = test_of(recipe, slot, run_time_only, recipe.differs);
  if (recipe.form == SwitchForm::block)
    return fmt::format("{{ if ({}) {{ {}; }} else ", is_on, recipe.mutated);
  // This `if` has its own `else`, so it cannot capture the `else` of an outer `if`.
  if (recipe.form == SwitchForm::statement)
    return fmt::format(" if ({}) {{ {}; }} else ", is_on, mutated_code(recipe, slot));
  std::string_view cast;
  if (recipe.form == SwitchForm::discarded) cast = "(void)";
  if (recipe.form == SwitchForm::truth) cast = "CMUTATE_TRUTH";
  // The space keeps the body of `#define A a + b` from becoming a list of parameters.
  return fmt::format(" ({0} ? {1}({2}) : {1}(", is_on, cast, mutated_code(recipe, slot));
}

/// With fewer or sparser switches than this, a second body costs more to compile than it saves.
constexpr std::size_t fewest_switches_to_gate = 3;
constexpr std::size_t most_bytes_per_switch = 400;

/// The order of what is added at one offset.
enum class Layer { buffers, closing, line_number, entry, loop, label, section, symbol, opening, keyword };

struct Insertion {
  std::uint32_t offset = 0;
  Layer layer = Layer::opening;
  /// Within a layer, a lower rank goes first.
  std::pair<std::int64_t, std::int64_t> rank;
  std::string text;
  std::optional<Probe> probe;
  /// How many bytes of the file the text replaces.
  std::uint32_t replaced = 0;
};

/// How the additions to one region lie within each other.
enum class Nesting { outermost, switched, in_place };

/// Among the closings at one offset, that of the region which begins last goes first.
std::pair<std::int64_t, std::int64_t> closing_rank(Span region, Nesting nesting) {
  return {0, (-3 * std::int64_t{region.begin}) - static_cast<int>(nesting)};
}

class Rewriter {
public:
  explicit Rewriter(const FilePlan& plan) : plan_(plan), file_(*plan.file), lines_(file_.source.text) {}

  RewrittenFile run() {
    for (std::uint32_t index = 0; index < plan_.switched.size(); ++index)
      if (plan_.writes_switch(index)) add_switch(index);
    for (const auto& [symbol, mutants] : changes_) add_changes(mutants);
    add_sections();
    if (plan_.traces) add_tracing();
    for (std::uint32_t index = 0; index < file_.bodies.size(); ++index) add_entry(index);
    for (std::uint32_t index = 0; index < file_.loops.size(); ++index) add_loop(index);
    add_buffers();
    add_line_numbers();
    std::ranges::sort(insertions_, {},
                      [](const Insertion& each) { return std::tuple(each.offset, each.layer, each.rank); });
    return join_all();
  }

private:
  void add_switch(std::uint32_t index) {
    const Switch& recipe = file_.switches[index].value();
    const Span region = recipe.region;
    if (recipe.form == SwitchForm::static_element) {
      insertions_.push_back({region.end,
                             Layer::closing,
                             {0, index},
                             fmt::format(" CMUTATE_AT_START(element_{0}) {{ if (CMUTATE_ON({0})) {1}; }}",
                                         plan_.first_switch + index, recipe.mutated),
                             Probe{.index = index, .region = region}});
      return;
    }
    if (recipe.form == SwitchForm::case_label) return add_case_switch(index, recipe);
    if (recipe.is_in_place()) return changes_[recipe.change.value().symbol].push_back(index);
    const std::int64_t depth = (static_cast<std::int64_t>(recipe.form) << 32) + index;
    const std::int64_t reach =
        recipe.form == SwitchForm::statement ? std::numeric_limits<std::int64_t>::max() : region.end;
    insertions_.push_back(
        {region.begin,
         Layer::opening,
         {-reach, depth},
         opening_of(recipe, plan_.first_switch + index, plan_.run_time_only.contains(index)),
         Probe{.index = index, .region = region}});
    if (recipe.form == SwitchForm::block) insertions_.push_back({region.end, Layer::closing, {-1, 0}, "}"});
    if (recipe.form > SwitchForm::statement)
      insertions_.push_back({region.end, Layer::closing, closing_rank(region, Nesting::switched), "))"});
  }

  std::string test_for(std::uint32_t index) const {
    return test_of(file_.switches[index].value(), plan_.first_switch + index,
                   plan_.run_time_only.contains(index), {});
  }

  /// Switches one operator in place, inside any other switches of its region.
  void add_changes(const std::vector<std::uint32_t>& mutants) {
    const Switch& first = file_.switches[mutants.front()].value();
    const auto& [symbol, from, to] = first.change.value();
    std::string before = " __extension__({ CMUTATE_OPERAND(cmutate_left) (";
    std::string between = ") CMUTATE_OPERAND_END CMUTATE_OPERAND(cmutate_right) (";
    std::string after = ") CMUTATE_OPERAND_END " + choice_among(mutants, from) + "; })";
    if (from == "&&" || from == "||") {
      const std::string is_on = "(" + test_for(mutants.front()) + " != 0)";
      before = fmt::format(" ({} {} CMUTATE_TRUTH(", is_on, from == "&&" ? "!=" : "==");
      between = ") ? CMUTATE_TRUTH(";
      after = fmt::format(") : {}{})", from == "&&" ? "" : "!", is_on);
    }
    const Span region = first.region;
    insertions_.push_back({region.begin,
                           Layer::opening,
                           {-std::int64_t{region.end}, std::numeric_limits<std::int64_t>::max()},
                           std::move(before),
                           Probe{.index = mutants.front(), .region = region}});
    insertions_.push_back({symbol.begin, Layer::symbol, {}, std::move(between), {}, symbol.size()});
    insertions_.push_back(
        {region.end, Layer::closing, closing_rank(region, Nesting::in_place), std::move(after)});
  }

  /// An expression that applies the operator of the mutant that is on, or else `original`.
  std::string choice_among(const std::vector<std::uint32_t>& mutants, std::string_view original) const {
    const auto applied = [](std::string_view symbol) {
      return fmt::format("(cmutate_left {} cmutate_right)", symbol);
    };
    const bool compares = is_among(original, {"<", "<=", ">", ">=", "==", "!="});
    std::string choice = applied(original);
    for (const std::uint32_t index : mutants) {
      const std::string mutated = applied(file_.switches[index].value().change.value().to);
      // A comparison cannot trap, so both can be made, which needs no branch.
      choice = compares ? fmt::format("(cmutate_choose({}, {}, {}) != 0)", plan_.first_switch + index,
                                      mutated, choice)
                        : fmt::format("{} ? {} : {}", test_for(index), mutated, choice);
    }
    return choice;
  }

  void add_tracing() {
    const std::vector<std::uint32_t> slots = trace_slots(plan_);
    std::map<Span, std::uint32_t> slots_by_result;
    // By function. One whose switches are all left out is not reached.
    std::vector<bool> has_switch(file_.bodies.size());
    std::vector<bool> omits_switch(file_.bodies.size());
    for (std::uint32_t index = 0; index < slots.size(); ++index) {
      const std::optional<std::uint32_t> function = file_.source.mutants[index].function;
      if (function && plan_.switched[index])
        (plan_.writes_switch(index) ? has_switch : omits_switch)[*function] = true;
      if (slots[index] != plan_.first_switch + index) continue;
      const Switch& recipe = file_.switches[index].value();
      if (recipe.trace_point)
        add_trace_point(recipe, index);
      else
        slots_by_result[recipe.value_change.expression] = slots[index];
    }
    for (std::uint32_t function = 0; function < file_.bodies.size(); ++function)
      if (plan_.counted[function] && (has_switch[function] || !omits_switch[function]))
        for (const TracedResult& result : file_.bodies[function].results.returns)
          add_traced_result(function, result, slots_by_result[result.value]);
  }

  /// A condition is traced outside its switches, an operand outside its own, and a pair of operands inside
  /// all but the switches in place.
  void add_trace_point(const Switch& recipe, std::uint32_t index) {
    const TracePoint& point = recipe.trace_point.value();
    auto [before, after] = trace_point_text(recipe, plan_.first_switch + index, file_.source.text);
    const bool is_inside = point.form == TracePoint::Form::operands;
    const std::int64_t depth = is_inside ? std::numeric_limits<std::int64_t>::max() - 1 : -1;
    insertions_.push_back({point.region.begin,
                           Layer::opening,
                           {-std::int64_t{point.region.end}, depth},
                           std::move(before),
                           Probe{.index = index, .region = point.region}});
    insertions_.push_back({point.region.end, Layer::closing,
                           closing_rank(point.region, is_inside ? Nesting::switched : Nesting::outermost),
                           std::move(after)});
  }

  void add_traced_result(std::uint32_t function, const TracedResult& result, std::uint32_t slot) {
    auto [before, after] = traced_result_text(file_.bodies[function].results, result,
                                              plan_.gate_slot(function), slot, file_.source.text);
    const auto replaced = static_cast<std::uint32_t>(after.empty() ? 0 : std::string_view("return").size());
    insertions_.push_back({result.keyword, Layer::keyword, {}, std::move(before), {}, replaced});
    insertions_.push_back({result.value.end, Layer::closing, {0, 1}, std::move(after)});
  }

  void add_sections() {
    for (std::uint32_t index = 0; index < plan_.probed.size(); ++index) {
      if (!plan_.probed[index]) continue;
      const auto [span, function] = file_.sections[index];
      const std::string probe = fmt::format("CMUTATE_ON({})", plan_.section_slot(index));
      if (span == file_.source.functions[function].body)
        entry_probes_[function] = " | " + probe;
      else
        insertions_.push_back({span.begin, Layer::section, {}, " (void)" + probe + "; "});
    }
  }

  /// Wraps the label in `if (0) { … }`, which only the jump from the `switch` enters. Control that falls
  /// through from above skips it.
  void add_case_switch(std::uint32_t index, const Switch& recipe) {
    const std::uint32_t slot = plan_.first_switch + index;
    const std::string label = fmt::format("cmutate_default_{}", slot);
    insertions_.push_back({recipe.region.begin,
                           Layer::opening,
                           {0, index},
                           " if (0) { ",
                           Probe{.index = index, .region = recipe.region}});
    insertions_.push_back({recipe.region.end,
                           Layer::closing,
                           {},
                           fmt::format(" if (CMUTATE_ON({})) goto {}; }} ", slot, label)});
    insertions_.push_back({recipe.target, Layer::label, {0, index}, fmt::format(" {}: ", label)});
  }

  std::string count(std::uint32_t counter, bool may_be_constant) const {
    return guarded(fmt::format("CMUTATE_COUNT({})", plan_.first_counter + counter), may_be_constant);
  }

  /// Behind a gate the counter is in the switched body, so that other calls test one byte once.
  void add_entry(std::uint32_t function) {
    const Span body = file_.source.functions[function].body;
    const Span inside{body.begin + 1, body.end - 1};
    if (plan_.counted[function])
      insertions_.push_back(
          {inside.begin,
           Layer::entry,
           {2, 0},
           fmt::format(" CMUTATE_ENTER({}{})",
                       guarded(fmt::format("CMUTATE_ENTRY({}, {})", plan_.gate_slot(function),
                                           plan_.first_counter + function),
                               file_.bodies[function].may_be_constant),
                       entry_probes_[function]),
           Probe{.is_switch = false, .index = function, .region = {body.begin, inside.begin}}});
    if (!plan_.gated[function]) return;
    insertions_.push_back(
        {inside.begin,
         Layer::entry,
         {1, 0},
         fmt::format(" if (!CMUTATE_SET({})) {{{}}} else {{\n#line {}\n", plan_.gate_slot(function),
                     with_loop_counters(inside), lines_.position(inside.begin).line)});
    insertions_.push_back({inside.end, Layer::closing, {1, 0}, "}"});
    first_added_line_ = std::min(first_added_line_, inside.begin);
  }

  std::uint32_t counter_of_loop(std::size_t loop) const {
    return static_cast<std::uint32_t>(file_.bodies.size() + loop);
  }

  std::string loop_counter(std::size_t loop) const {
    return fmt::format(" if ({}) {{}} else ",
                       count(counter_of_loop(loop), file_.loops[loop].may_be_constant));
  }

  void add_loop(std::uint32_t loop) {
    if (!plan_.counted[counter_of_loop(loop)]) return;
    const std::uint32_t offset = file_.loops[loop].offset;
    insertions_.push_back(
        {offset,
         Layer::loop,
         {},
         loop_counter(loop),
         Probe{.is_switch = false, .index = counter_of_loop(loop), .region = {offset, offset + 1}}});
  }

  std::string with_loop_counters(Span part) const {
    std::string text;
    const auto& loops = file_.loops;
    for (auto loop = std::ranges::lower_bound(loops, part.begin, {}, &Loop::offset);
         loop != loops.end() && loop->offset < part.end; ++loop) {
      const auto index = static_cast<std::size_t>(loop - loops.begin());
      if (!plan_.counted[counter_of_loop(index)]) continue;
      text.append(Span{part.begin, loop->offset}.in(file_.source.text)).append(loop_counter(index));
      part.begin = loop->offset;
    }
    return text.append(part.in(file_.source.text));
  }

  /// Declares the buffers for static strings, each under its literal's line number, so that diagnostics point
  /// there.
  void add_buffers() {
    std::string buffers;
    std::string patches;
    const std::string& text = file_.source.text;
    for (std::uint32_t index = 0; index < plan_.switched.size(); ++index) {
      const std::optional<Switch>& recipe = file_.switches[index];
      if (!plan_.switched[index] || !recipe || recipe->form != SwitchForm::static_text) continue;
      const std::uint32_t slot = plan_.first_switch + index;
      buffers +=
          fmt::format("#line {}\nCMUTATE_BUFFER({}, {}, {})\n", lines_.position(recipe->region.begin).line,
                      slot, recipe->region.in(text), recipe->mutated);
      patches += fmt::format(" CMUTATE_PATCH({}, {})", slot, recipe->mutated);
    }
    if (buffers.empty()) return;
    const auto top =
        static_cast<std::uint32_t>(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    insertions_.push_back(
        {top,
         Layer::buffers,
         {},
         fmt::format("#ifndef CMUTATE_BUFFERS_{0}\n#define CMUTATE_BUFFERS_{0}\n{1}CMUTATE_AT_START({0}) "
                     "{{{2} }}\n#endif\n#line 1\n",
                     plan_.first_switch, buffers, patches)});
  }

  /// In a skipped `#if` branch, added lines count but their `#line` does not, so the numbers are reset after
  /// each branch.
  void add_line_numbers() {
    for (const std::uint32_t offset : file_.after_branches)
      if (offset > first_added_line_ && offset < file_.source.text.size())
        insertions_.push_back(
            {offset, Layer::line_number, {}, fmt::format("#line {}\n", lines_.position(offset).line)});
  }

  RewrittenFile join_all() const {
    RewrittenFile result;
    std::size_t line_start = 0;
    const auto append = [&](std::string_view text) {
      if (const std::size_t last = text.rfind('\n'); last != std::string_view::npos)
        line_start = result.text.size() + last + 1;
      result.text += text;
    };
    const auto column = [&] { return static_cast<std::uint32_t>(result.text.size() - line_start); };
    std::uint32_t copied = 0;
    for (const Insertion& insertion : insertions_) {
      append(Span{copied, insertion.offset}.in(file_.source.text));
      copied = insertion.offset + insertion.replaced;
      const std::uint32_t first_column = column() + 1;
      append(insertion.text);
      if (!insertion.probe) continue;
      Probe& probe = result.probes.emplace_back(*insertion.probe);
      probe.first_column = first_column;
      probe.last_column = column();
    }
    append(std::string_view(file_.source.text).substr(copied));
    return result;
  }

  const FilePlan& plan_;
  const AnalysedFile& file_;
  LineIndex lines_;
  std::vector<Insertion> insertions_;
  /// The mutants that are switched in place, by their operator.
  std::map<Span, std::vector<std::uint32_t>> changes_;
  /// By function.
  std::map<std::uint32_t, std::string> entry_probes_;
  std::uint32_t first_added_line_ = std::numeric_limits<std::uint32_t>::max();
};

} // namespace

RewrittenFile rewrite(const FilePlan& plan) {
  return Rewriter(plan).run();
}

// Two configurations can parse one text in two ways.
void drop_crossing_switches(FilePlan& plan) {
  std::vector<std::pair<Span, std::size_t>> regions;
  for (std::size_t index = 0; index < plan.switched.size(); ++index)
    if (const auto& recipe = plan.file->switches[index];
        plan.switched[index] && recipe && recipe->form != SwitchForm::statement)
      regions.emplace_back(recipe->region, index);
  std::ranges::sort(regions, {}, [](const auto& each) {
    return std::tuple(each.first.begin, ~each.first.end, each.second);
  });
  std::vector<Span> open;
  for (const auto& [region, index] : regions) {
    while (!open.empty() && open.back().end <= region.begin) open.pop_back();
    if (open.empty() || open.back().contains(region))
      open.push_back(region);
    else
      plan.switched[index] = false;
  }
}

void choose_gates(FilePlan& plan) {
  const AnalysedFile& file = *plan.file;
  std::vector<std::size_t> switches(file.bodies.size());
  for (std::size_t index = 0; index < plan.switched.size(); ++index) {
    const Mutant& mutant = file.source.mutants[index];
    if (plan.writes_switch(index) && mutant.function &&
        file.source.functions[*mutant.function].body.contains(mutant.span))
      ++switches[*mutant.function];
  }
  plan.gated.resize(file.bodies.size());
  for (std::size_t function = 0; function < file.bodies.size(); ++function)
    plan.gated[function] =
        file.bodies[function].can_copy && plan.counted[function] &&
        switches[function] >= fewest_switches_to_gate &&
        file.source.functions[function].body.size() < most_bytes_per_switch * switches[function];
}

} // namespace cmutate
