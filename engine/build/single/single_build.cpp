#include "engine/build/single/single_build.hpp"

#include "engine/build/runtime/build_log.hpp"
#include "engine/build/single/own_prelude.hpp"
#include "engine/build/single/shard_targets.hpp"
#include "engine/build/single/unreached_code.hpp"
#include "engine/os/linux/confinement.hpp"
#include "engine/os/linux/probe_layout.h"
#include "engine/support/stored.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <utility>

namespace cmutate {
namespace {

Path checked_state_file(const Path& work_folder, const BuildVariant& variant, Observer& observer) {
  Path file = work_folder / (variant.flags.empty() ? "slots" : variant.name + "-slots");
  set_aside_if_damaged(file, observer);
  return file;
}

WantedTests tests_for_all(const Request& request, const Tools& tools, const Inventory& inventory) {
  const std::vector<const Settings*> used = settings_in_use(request, inventory);
  std::vector<TestFilter> filters(used.size());
  std::ranges::transform(used, filters.begin(), &Settings::tests);
  return {widest_filter(filters), targets_of_shard(request, tools, inventory)};
}

bool needs_probes(const Settings* settings) {
  return settings->isolation != Isolation::rebuild || goes_by_reach(settings->targeting);
}

bool runs_only_what_is_reached(const Settings* settings) {
  return settings->isolation != Isolation::rebuild && goes_by_reach(settings->targeting);
}

/// A file carries all its mutants, also those out of scope, so that its text is the same from one scope to
/// the next.
std::vector<Choice> choose_for_build(const Request& request, const Inventory& inventory,
                                     const ConstexprUses& uses) {
  std::vector<Choice> choices(inventory.files.size());
  const std::vector<const Settings*> used = settings_in_use(request, inventory);
  if (std::ranges::none_of(used, needs_probes)) return choices;
  for (const ScopedMutant& scoped : inventory.in_scope)
    if (!inventory.mutant_of(scoped).exemption) choices[scoped.file].always_count = true;
  for (const ScopedMutant& scoped : inventory.earlier) choices[scoped.file].always_count = true;
  for (std::size_t file = 0; file < choices.size(); ++file) {
    choices[file].traces = request.settings.explain;
    choices[file].may_omit =
        choices[file].always_count && std::ranges::all_of(used, runs_only_what_is_reached);
    const std::vector<Mutant>& mutants = inventory.files[file].source.mutants;
    for (std::uint32_t mutant = 0; choices[file].always_count && mutant < mutants.size(); ++mutant)
      if (!mutants[mutant].exemption) choices[file].mutants.push_back(mutant);
    const std::vector<Function>& functions = inventory.files[file].source.functions;
    for (std::uint32_t function = 0; function < functions.size(); ++function)
      if (uses.may_select_overload(functions[function])) choices[file].evaluated_functions.insert(function);
  }
  return choices;
}

std::set<Path> paths_of(const Inventory& inventory) {
  std::set<Path> paths;
  for (const AnalysedFile& file : inventory.files) paths.insert(file.source.path);
  return paths;
}

/// Through links a compiler may know a file by another name than the analysis does.
std::map<std::string, std::set<Path>> inputs_under_analysed_names(const ShadowBuild& shadow,
                                                                  const Inventory& inventory) {
  std::map<Path, Path> by_copy;
  for (const AnalysedFile& file : inventory.files)
    by_copy[shadow.to_shadow(file.source.path)] = file.source.path;
  std::map<std::string, Path> names;
  std::map<std::string, std::set<Path>> inputs;
  for (const auto& [target, files] : shadow.inputs_by_target())
    for (std::set<Path>& of_target = inputs[target]; const Path& file : files) {
      const auto [name, is_new] = names.try_emplace(file, file);
      if (const auto analysed = is_new ? by_copy.find(shadow.to_shadow(file)) : by_copy.end();
          analysed != by_copy.end())
        name->second = analysed->second;
      of_target.insert(name->second);
    }
  return inputs;
}

} // namespace

SingleBuild::SingleBuild(const Request& request, const Tools& tools, const Inventory& inventory,
                         Observer& observer, const BuildVariant& variant)
    : project_(tools.project()), observer_(observer), inventory_(inventory),
      wanted_(tests_for_all(request, tools, inventory)),
      build_tree_(tools, request.settings, observer, variant.name, wanted_, variant.flags),
      state_file_(checked_state_file(tools.work_folder(), variant, observer)),
      oversized_(state_file_.native() + "-oversized", project_),
      constexpr_uses_(inventory.files, tools.project()),
      schemata_(inventory.files,
                build_tree_.has_runtime() ? choose_for_build(request, inventory, constexpr_uses_)
                                          : std::vector<Choice>(),
                state_file_),
      test_probes_(tools, build_tree_.shadow(), paths_of(inventory),
                   build_tree_.is_hosted() &&
                       std::ranges::all_of(settings_in_use(request, inventory), runs_only_what_is_reached)) {
  if (!build_tree_.has_runtime())
    observer.note("Each mutant gets a build of its own, because CMutate has no runtime for this target.");
  require_room_in_build(probes());
  choose_omissions(schemata_, project_);
  // Files that an earlier run has left edited are copied only now.
  build_tree_.shadow().set_sources(with_other_texts(texts_ = choose_texts()));
  for (const FilePlan& plan : schemata_.plans())
    if (plan.has_probes()) originals_[plan.file->source.path] = plan.file->source.text;
  inventory.require_unchanged_sources();
  build();
}

void SingleBuild::build() {
  observer_.begin("Building all mutants at once", 0);
  std::map<Path, std::string> oversized;
  while (const std::optional<std::string> failure = build_with(texts_ = choose_texts())) {
    observer_.detail("The single build failed:\n" + std::string(last_lines(*failure, 60)));
    if (build_tree_.shadow().failed_to_compile(*failure) &&
        (allow_evaluation(*failure) || schemata_.withdraw_blamed(*failure)))
      continue;
    if (!is_split_) oversized = texts_;
    if (make_room()) continue;
    if (test_probes_.remove_for_this_run()) {
      if (!build_with(texts_)) test_probes_.disable_for_good();
      continue;
    }
    try {
      build_tree_.build_plain(originals_);
    } catch (const Error&) {
      fs::remove(state_file_); // the withdrawn mutants were not at fault
      throw;
    }
    if (allow_all_evaluation(schemata_)) continue;
    const Suspects suspects = rewritten_files();
    if (suspects.empty()) break; // the build is flaky, and has now succeeded
    withdraw(bisect(suspects, [&](const Suspects& files) { return builds_without(files); }),
             "the build fails");
  }
  if (is_split_ && !oversized.empty()) oversized_.remember(oversized);
  if (const std::size_t withdrawn = schemata_.withdrawn_count(); withdrawn > 0)
    observer_.detail(counted(withdrawn, "mutant") + " did not fit into the single build");
  inputs_ = inputs_under_analysed_names(build_tree_.shadow(), inventory_);
}

std::map<Path, std::string> SingleBuild::choose_texts() {
  if (!is_split_) {
    std::map<Path, std::string> texts = schemata_.texts();
    is_split_ = oversized_.are(texts);
    if (!is_split_) return texts;
  }
  return schemata_.texts_with_only({});
}

// Linkers, the assertions of their scripts and checks after the link all have their own words for a lack of
// room. So on bare metal any failure that points to no probe is taken for one.
bool SingleBuild::make_room() {
  if (build_tree_.is_hosted() || texts_.empty()) return false;
  return !std::exchange(is_split_, true) || schemata_.stop_counting();
}

// What the compiler may evaluate can take a real edit after its switch has run. That edit must not be linked
// beside the switches of a part, so such a mutant gets none.
Part SingleBuild::switches_to_split() const {
  Part switches;
  for (const ScopedMutant& scoped : inventory_.in_scope)
    if (const FilePlan& plan = schemata_.plans()[scoped.file];
        plan.writes_switch(scoped.mutant) && inventory_.mutant_of(scoped).evaluation == Evaluation::run_time)
      switches.push_back(plan.first_switch + scoped.mutant);
  std::ranges::sort(switches);
  return switches;
}

std::optional<std::size_t> SingleBuild::part_of(std::uint32_t slot) const {
  const auto part =
      std::ranges::partition_point(parts_, [&](const Part& each) { return each.back() < slot; });
  if (part == parts_.end() || !std::ranges::binary_search(*part, slot)) return std::nullopt;
  return part - parts_.begin();
}

std::optional<std::string> SingleBuild::try_part(const Part& part) {
  if (built_part_ == part) return std::nullopt;
  built_part_.reset();
  observer_.detail("Building with the switches of " + counted(part.size(), "mutant"));
  std::optional<std::string> failure = build_with(schemata_.texts_with_only(part));
  if (!failure) built_part_ = part;
  return failure;
}

void SingleBuild::build_part(const Part& part) {
  if (const std::optional<std::string> failure = try_part(part))
    throw Error("a build that has succeeded before now fails:\n" + std::string(last_lines(*failure, 20)),
                "Check the free space on the disk, and run again with --force.");
}

std::optional<SwitchSlots> SingleBuild::slots(std::size_t file, std::size_t mutant) const {
  const std::optional<SwitchSlots> slots = schemata_.slots(file, mutant);
  const bool is_in_no_part =
      is_split_ && slots && schemata_.plans()[file].writes_switch(mutant) && !part_of(slots->mutant);
  return is_in_no_part ? std::nullopt : slots;
}

// The compilations of one source mostly evaluate the same, so each starts from the errors of the earlier
// ones.
bool SingleBuild::allow_evaluation(const std::string& failure) {
  ShadowBuild& shadow = build_tree_.shadow();
  std::map<Path, std::string> errors_by_source;
  bool is_changed = false;
  if (names_switch(failure))
    for (const auto& [source, check, own_header] : shadow.failed_compilations(failure)) {
      std::string& errors = errors_by_source[source];
      is_changed |= evaluation_.allow_named_blocks(schemata_, own_header, errors);
      while (true) {
        shadow.set_own_headers(own_headers(schemata_));
        const std::string more = build_tree_.check_syntax(check).value_or("");
        if (!evaluation_.allow_named_blocks(schemata_, own_header, more)) break;
        errors += more;
        is_changed = true;
      }
    }
  return is_changed || evaluation_.allow_blamed(schemata_, failure);
}

bool SingleBuild::awaits_map() const {
  return cmutate::awaits_map(schemata_);
}

bool SingleBuild::add_reached_switches(const Baseline& baseline) {
  std::set<std::uint32_t> slots;
  const auto add = [&](const std::vector<std::uint32_t>& more) { slots.insert(more.begin(), more.end()); };
  for (const MeasuredUnit& unit : baseline.units) add(unit.reach.reached);
  for (const Suite& suite : baseline.suites) add(suite.startup_reach.reached);
  for (const CaseList& list : baseline.case_lists) add(list.reach.reached);
  const auto locate = [&](const Path& program) { return build_tree_.shadow().to_shadow(program); };
  for (const BuildStep& step : read_build_log(build_tree_.build_log(), locate)) add(step.reached_slots);
  return cmutate::add_reached_switches(schemata_, slots);
}

void SingleBuild::take_all_tests() {
  observer_.detail("This shard's tests may depend on others, or others on them, so all are built.");
  wanted_.used_targets.clear();
  build_tree_.set_wanted_tests(wanted_);
}

bool SingleBuild::builds_without(const Suspects& files) {
  std::map<Path, std::string> texts = texts_;
  for (const std::size_t file : files) texts.erase(inventory_.files[file].source.path);
  return !build_with(std::move(texts));
}

std::optional<std::string> SingleBuild::build_with(std::map<Path, std::string> texts) {
  build_tree_.shadow().set_own_headers(own_headers(schemata_));
  return build_tree_.build(with_other_texts(std::move(texts)));
}

std::map<Path, std::string> SingleBuild::with_other_texts(std::map<Path, std::string> texts) const {
  texts.insert(test_probes_.texts().begin(), test_probes_.texts().end());
  if (!project_.module_sources.empty())
    for (auto& [path, text] : texts) text = with_own_prelude(text);
  texts.insert(originals_.begin(), originals_.end());
  return texts;
}

void SingleBuild::withdraw(const Suspects& files, std::string_view because) {
  for (const std::size_t file : files) {
    if (!schemata_.withdraw_file(file)) continue;
    observer_.note(
        fmt::format("Each mutant of {} gets a build of its own, because with all of them in it {}.",
                    project_.relative(inventory_.files[file].source.path), because));
  }
}

Suspects SingleBuild::rewritten_files() const {
  Suspects files;
  for (std::size_t file = 0; file < inventory_.files.size(); ++file)
    if (texts_.contains(inventory_.files[file].source.path)) files.push_back(file);
  return files;
}

SingleBuild build_with_switches(const Request& request, const Tools& tools, const Inventory& inventory,
                                Observer& observer) {
  require_confinement(request.settings.disposable_machine);
  observer.enter_phase("build");
  return {request, tools, inventory, observer};
}

void require_room_in_build(ProbeCounts probes) {
  if (std::max(probes.switches, probes.counters) <= CMUTATE_MOST_PROBES) return;
  throw Error(fmt::format("one build can hold {} mutants and functions, and as many loops and functions, but "
                          "this one would have {} and {}",
                          int{CMUTATE_MOST_PROBES}, probes.switches, probes.counters),
              "Mutate the project in parts, by folder or by --subject, each with a build folder of its own.");
}

} // namespace cmutate
