#include "engine/build/schemata/schemata.hpp"

#include "engine/build/schemata/faulty_probes.hpp"
#include "engine/build/schemata/slot_table.hpp"

#include <algorithm>
#include <utility>

namespace cmutate {

namespace embedded {
std::string_view schemata_probes();
std::string_view schemata_switches();
} // namespace embedded

namespace {

void add_text(const FilePlan& plan, const Omission& omission, std::map<Path, std::string>& texts) {
  if (!plan.has_probes()) return;
  texts[plan.file->source.path] =
      omission.rule == Omission::Rule::by_includer ? text_by_includer(plan, omission) : rewrite(plan).text;
}

} // namespace

std::string_view prelude() {
  static const std::string text =
      std::string(embedded::schemata_probes()).append(embedded::schemata_switches());
  return text;
}

struct Schemata::State {
  std::span<const AnalysedFile> files;
  std::vector<Choice> choices;
  Path state_file;
  SlotTable table;
  /// The table as it was before this run withdrew anything.
  SlotTable first_table;
  std::vector<FilePlan> plans;
  std::map<std::uint32_t, std::size_t> file_by_first_counter;
  FaultFinder fault_finder;
  /// The files whose switches are left out until the tests have run once.
  std::set<Path> unmapped;
  bool may_count = true;

  FileSlots& slots_of(std::size_t file) { return table.at(files[file].source.path); }

  const Omission& omission_of(std::size_t file) {
    static const Omission none{.rule = Omission::Rule::none};
    return choices[file].may_omit && may_count ? slots_of(file).omission : none;
  }

  void plan_all() {
    unmapped.clear();
    for (std::size_t file = 0; file < files.size(); ++file)
      if (omission_of(file).rule == Omission::Rule::until_mapped) unmapped.insert(files[file].source.path);
    for (std::size_t file = 0; file < files.size(); ++file) plan_file(file);
  }

  void plan_file(std::size_t index) {
    const AnalysedFile& file = files[index];
    const FileSlots& slots = slots_of(index);
    FilePlan& plan = plans[index];
    plan = {.file = &file, .first_switch = slots.switches.first, .first_counter = slots.counters.first};
    plan.traces = choices[index].traces;
    plan.switched.resize(file.switches.size());
    bool counts = choices[index].always_count;
    for (const std::uint32_t mutant : choices[index].mutants) {
      plan.switched[mutant] = file.switches.at(mutant) && !slots.withdrawn_switches.contains(mutant);
      counts = counts || plan.switched[mutant];
    }
    for (std::uint32_t counter = 0; counter < slots.counters.count; ++counter)
      plan.counted.push_back(may_count && counts && !slots.withdrawn_counters.contains(counter) &&
                             (counter >= file.bodies.size() || file.bodies[counter].can_count));
    drop_crossing_switches(plan);
    if (const Omission& omission = omission_of(index);
        omission.rule == Omission::Rule::until_mapped || omission.rule == Omission::Rule::unreached)
      omit_unreached(plan, omission.reached);
    if (!unmapped.empty()) omit_macro_bodies(plan, unmapped);
    choose_gates(plan);
    for (const std::uint32_t index_of_mutant : choices[index].mutants) {
      const Mutant& mutant = file.source.mutants[index_of_mutant];
      if (plan.switched[index_of_mutant] && mutant.evaluation == Evaluation::run_or_compile_time &&
          mutant.function && !choices[index].evaluated_functions.contains(*mutant.function) &&
          !slots.evaluated_switches.contains(index_of_mutant))
        plan.run_time_only.insert(index_of_mutant);
    }
  }
};

Schemata::Schemata(std::span<const AnalysedFile> files, std::vector<Choice> choices, const Path& state_file)
    : state_(std::make_unique<State>(
          State{.files = files, .choices = std::move(choices), .state_file = state_file})) {
  state_->choices.resize(files.size());
  state_->table = read_slot_table(state_file);
  assign_slots(state_->table, files);
  write_slot_table(state_file, state_->table);
  state_->first_table = state_->table;
  state_->plans.resize(files.size());
  state_->plan_all();
  for (std::size_t file = 0; file < files.size(); ++file)
    if (const SlotRange counters = state_->slots_of(file).counters; counters.count > 0)
      state_->file_by_first_counter[counters.first] = file;
}

Schemata::~Schemata() = default;
Schemata::Schemata(Schemata&&) noexcept = default;
Schemata& Schemata::operator=(Schemata&&) noexcept = default;

std::map<Path, std::string> Schemata::texts() const {
  std::map<Path, std::string> texts;
  for (std::size_t file = 0; file < state_->plans.size(); ++file)
    add_text(state_->plans[file], omission(file), texts);
  return texts;
}

std::map<Path, std::string> Schemata::texts_with_only(std::span<const std::uint32_t> slots) const {
  std::map<Path, std::string> texts;
  for (std::size_t file = 0; file < state_->plans.size(); ++file) {
    FilePlan plan = state_->plans[file];
    for (std::uint32_t mutant = 0; mutant < plan.switched.size(); ++mutant)
      if (!std::ranges::binary_search(slots, plan.first_switch + mutant)) plan.switched[mutant] = false;
    plan.traces = false;
    add_text(plan, omission(file), texts);
  }
  return texts;
}

bool Schemata::stop_counting() {
  if (!std::exchange(state_->may_count, false)) return false;
  state_->plan_all();
  return true;
}

std::uint32_t Schemata::switch_count() const {
  std::uint32_t count = 1;
  for (const FilePlan& plan : state_->plans)
    count = std::max(count, plan.section_slot(plan.file->sections.size()));
  return count;
}

std::uint32_t Schemata::counter_count() const {
  const auto& files = state_->file_by_first_counter;
  return files.empty() ? 0 : state_->slots_of(files.rbegin()->second).counters.end();
}

std::optional<SwitchSlots> Schemata::slots(std::size_t file, std::size_t mutant) const {
  const FilePlan& plan = state_->plans.at(file);
  if (!plan.switched.at(mutant)) return std::nullopt;
  SwitchSlots slots{.mutant = plan.first_switch + static_cast<std::uint32_t>(mutant)};
  if (const auto function = plan.file->source.mutants[mutant].function; function && plan.counted[*function])
    slots.gate = plan.gate_slot(*function);
  return slots;
}

std::optional<std::uint32_t> Schemata::entry_counter(std::size_t file, std::size_t function) const {
  const FilePlan& plan = state_->plans.at(file);
  if (!plan.counted.at(function)) return std::nullopt;
  return plan.first_counter + static_cast<std::uint32_t>(function);
}

std::vector<std::optional<std::uint32_t>> Schemata::section_slots(std::size_t file) const {
  const FilePlan& plan = state_->plans.at(file);
  if (plan.probed.empty()) return std::vector<std::optional<std::uint32_t>>(plan.switched.size());
  std::vector<std::optional<std::uint32_t>> slots = sections_of_mutants(*plan.file);
  for (std::optional<std::uint32_t>& slot : slots)
    slot = slot && plan.probed[*slot] ? std::optional(plan.section_slot(*slot)) : std::nullopt;
  return slots;
}

std::optional<CounterSite> Schemata::counter_site(std::uint32_t counter) const {
  const auto after = state_->file_by_first_counter.upper_bound(counter);
  if (after == state_->file_by_first_counter.begin()) return std::nullopt;
  const auto [first, file] = *std::prev(after);
  const FilePlan& plan = state_->plans[file];
  const std::uint32_t index = counter - first;
  if (index >= plan.counted.size() || !plan.counted[index]) return std::nullopt;

  CounterSite site{.file = static_cast<std::uint32_t>(file), .function = index};
  const std::vector<Function>& functions = plan.file->source.functions;
  if (index < functions.size()) return site;
  const std::uint32_t offset = plan.file->loops[index - functions.size()].offset;
  const auto around =
      std::ranges::partition_point(functions, [&](const Function& each) { return each.body.end <= offset; });
  const bool is_inside = around != functions.end() && around->whole.begin <= offset;
  if (!is_inside) return CounterSite{.file = site.file};
  site.function = static_cast<std::uint32_t>(around - functions.begin());
  return site;
}

std::span<const FilePlan> Schemata::plans() const {
  return state_->plans;
}

bool Schemata::allow_evaluation(std::size_t file, std::set<std::uint32_t> mutants) {
  if (mutants.empty()) return false;
  state_->slots_of(file).evaluated_switches.merge(mutants);
  state_->plan_file(file);
  write_slot_table(state_->state_file, state_->table);
  return true;
}

bool Schemata::allow_evaluation_in(const Path& own_header, std::size_t file,
                                   const std::set<std::uint32_t>& mutants) {
  if (mutants.empty()) return false;
  std::set<std::uint32_t>& allowed = state_->slots_of(file).evaluated_in[own_header];
  if (std::ranges::includes(allowed, mutants)) return false;
  allowed.insert(mutants.begin(), mutants.end());
  write_slot_table(state_->state_file, state_->table);
  return true;
}

const std::map<std::string, std::set<std::uint32_t>>& Schemata::evaluated_in(std::size_t file) const {
  return state_->slots_of(file).evaluated_in;
}

const Omission& Schemata::omission(std::size_t file) const {
  return state_->omission_of(file);
}

void Schemata::set_omissions(std::map<std::size_t, Omission> by_file) {
  if (by_file.empty()) return;
  for (auto& [file, omission] : by_file) state_->slots_of(file).omission = std::move(omission);
  state_->plan_all();
  write_slot_table(state_->state_file, state_->table);
}

bool Schemata::withdraw_blamed(std::string_view build_output) {
  std::set<std::size_t> changed;
  for (const auto& [file, probe] :
       state_->fault_finder.find(state_->plans, read_compiler_errors(build_output))) {
    FileSlots& slots = state_->slots_of(file);
    (probe.is_switch ? slots.withdrawn_switches : slots.withdrawn_counters).insert(probe.index);
    changed.insert(file);
  }
  for (const std::size_t file : changed) state_->plan_file(file);
  // If no probe is at fault, the project itself may be broken, so this run's withdrawals are not stored.
  write_slot_table(state_->state_file, changed.empty() ? state_->first_table : state_->table);
  return !changed.empty();
}

bool Schemata::withdraw_file(std::size_t file) {
  if (omission(file).is_in_force()) {
    set_omissions({{file, {.rule = Omission::Rule::none}}});
    return false;
  }
  const FilePlan& plan = state_->plans.at(file);
  FileSlots& slots = state_->slots_of(file);
  const bool removes_switches = plan.run_time_only.empty() && std::ranges::count(plan.switched, true) > 0;
  if (removes_switches)
    for (std::uint32_t mutant = 0; mutant < plan.switched.size(); ++mutant)
      slots.withdrawn_switches.insert(mutant);
  else if (!allow_evaluation(file, plan.run_time_only))
    for (std::uint32_t counter = 0; counter < slots.counters.count; ++counter)
      slots.withdrawn_counters.insert(counter);
  state_->plan_file(file);
  write_slot_table(state_->state_file, state_->table);
  return removes_switches;
}

std::size_t Schemata::withdrawn_count() const {
  std::size_t count = 0;
  for (std::size_t file = 0; file < state_->files.size(); ++file)
    for (const std::uint32_t mutant : state_->choices[file].mutants)
      if (state_->files[file].switches[mutant] && !state_->plans[file].switched[mutant]) ++count;
  return count;
}

} // namespace cmutate
