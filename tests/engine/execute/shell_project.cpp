#include "tests/engine/execute/shell_project.hpp"

#include "engine/baseline/driver_check.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"
#include "tests/support/in_place_build.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate::test {
namespace {

constexpr const char* build_script = R"(text=$(cat code.c)
case $text in
  *'#include'*) echo 'code.c:2: error: no such file'; echo COMPILER; exit 1;;
  *unlinked*) echo 'ld: undefined reference'; echo COMPILER; exit 1;;
  *wordless*) echo COMPILER; exit 1;;
  *step*) echo "it has $CMUTATE_BUILD_STEP_SECONDS seconds"; exit 1;;
  *full*) echo 'No space left on device'; exit 1;;
  *large*) echo 'Killed signal terminated program'; exit 1;;
  *crash*) kill -9 $$;;
esac
echo "$text" >built)";

bool says(const ProcessResult& result, const std::string& line) {
  return result.output.find(line + "\n") != std::string::npos;
}

class ShellFramework final : public TestFramework {
public:
  ShellFramework() : TestFramework({.name = "shell"}) {}

  std::optional<std::string> single_case(const Command& test) const override {
    return test.arguments.size() == 2 ? std::optional(test.arguments[1]) : std::nullopt;
  }

  std::optional<Command> list_command(const Command& test, const Path& list_file) const override {
    if (test.arguments.size() > 1) return std::nullopt;
    return Command{{test.arguments[0], "--list", list_file}, test.directory};
  }

  std::vector<TestCase> read_list(const ProcessResult& /*listing*/,
                                  std::string_view list_text) const override {
    std::vector<TestCase> cases;
    for (const std::string_view name : split(trim(list_text), ' '))
      cases.push_back({std::string(name), "cases.sh", static_cast<std::uint32_t>(cases.size() + 1)});
    return cases;
  }

  Command select(const Command& test, std::span<const TestCase* const> cases) const override {
    Command command = test;
    for (const TestCase* each : cases) command.arguments.push_back(each->name);
    return command;
  }

  CaseProgress read_progress(const ProcessResult& run,
                             std::span<const TestCase* const> cases) const override {
    const auto open =
        std::ranges::find_if(cases, [&](auto* each) { return !says(run, "end " + each->name); });
    if (open == cases.end()) return {.complete = true};
    if (!says(run, "begin " + (*open)->name)) return {};
    return {.failed_case = open - cases.begin()};
  }
};

TestFrameworks shell_frameworks() {
  static const ShellFramework framework;
  return TestFrameworks({&framework}, [](const Path& program, const TestFrameworks::List& frameworks) {
    return program.extension() == ".sh" ? frameworks.front() : nullptr;
  });
}

} // namespace

class ShellProject::Build final : public InPlaceBuild {
public:
  explicit Build(const ShellProject& project) : InPlaceBuild(project.tree()), project_(project) {}

  Command build_command(const std::vector<std::string>& targets, unsigned /*jobs*/) const override {
    project_.log("build " + join(targets, " "));
    return {{"sh", "-c", build_script}, root()};
  }

  bool failed_to_compile(std::string_view output) const override { return output.ends_with("COMPILER\n"); }

private:
  const ShellProject& project_;
};

ShellProject::ShellProject(unsigned workers)
    : workers_(workers), file_{tree() / "code.c", "good"}, build_(std::make_unique<Build>(*this)),
      rules_{.build = build_.get(), .targets = {"all"}, .step_seconds = 6} {
  put_probe_in(tree());
  write_file(file_.path, file_.text);
  write_file(tree() / "built", file_.text + "\n");
  fs::create_directory(common());
  // Tests keep references to what they have added.
  tests_.reserve(64);
}

ShellProject::~ShellProject() = default;

Test& ShellProject::add(const std::string& name, const std::string& script) {
  return tests_.emplace_back(Test{.name = name, .command = {{"sh", "-c", script}, tree()}});
}

Test& ShellProject::add_probe(const std::string& name, const Words& arguments) {
  Test& test = add(name, "");
  test.command.arguments = arguments;
  test.command.arguments.insert(test.command.arguments.begin(), tree() / "probe");
  return test;
}

Test& ShellProject::add_cases(const std::string& name, const Words& scripts) {
  std::string text = "#!/bin/sh\n";
  Words names;
  for (const std::string& script : scripts) {
    names.emplace_back(1, static_cast<char>('a' + names.size()));
    text += fmt::format("{}() {{ {}; }}\n", names.back(), script);
  }
  text += fmt::format(R"([ "$1" != --list ] || {{ echo {0} >"$2"; exit; }}
[ $# != 0 ] || set -- {0}
chosen=$*
for each; do echo begin $each; $each || exit 1; echo end $each; done
)",
                      join(names, " "));
  Test& test = add(name, "");
  test.command.arguments = {tree() / (name + ".sh")};
  write_script(test.command.arguments[0], text);
  return test;
}

void ShellProject::measure(Splitting splitting, bool keep_runs) {
  pool_.reset();
  pool_ = std::make_unique<SandboxPool>(
      SandboxSpec{.tree = tree(),
                  .work_folder = folder_.path(),
                  .writable = has_common_folder ? std::vector{common()} : std::vector<Path>(),
                  .probes = {40, 3},
                  .disposable_machine = true},
      workers_);
  baseline = measure_whole_tests(*pool_, *this, options, listener);
  if (checks_driver) check_against_driver(*pool_, *this, options, baseline, listener);
  split_into_cases(*pool_, *this, options, shell_frameworks(), splitting, baseline, listener);
  runner_ = std::make_unique<SandboxRunner>(*pool_, *this, baseline, rules_);
  tester_ = std::make_unique<MutantTester>(*runner_);
  if (keep_runs) return;
  runs();
  listener.activities.clear();
  listener.steps.clear();
}

Words ShellProject::ids() const {
  Words all;
  for (const MeasuredUnit& each : baseline.units) all.push_back(each.description.id);
  return all;
}

UnitIndex ShellProject::index_of(const std::string& id) const {
  const Words all = ids();
  return static_cast<UnitIndex>(std::ranges::find(all, id) - all.begin());
}

MutantJob ShellProject::edited(const std::string& text, const Words& ids) {
  std::vector<UnitIndex> units;
  for (const std::string& id : ids) units.push_back(index_of(id));
  return {.id = "m" + std::to_string(jobs_made_++),
          .file = &file_,
          .span = {0, 4},
          .replacement = text,
          .settings = JobSettings::of(settings),
          .choice = UnitChoice::of(units, "given")};
}

MutantJob ShellProject::switched(std::uint32_t slot, const Words& ids) {
  MutantJob job = edited("bad", ids);
  job.switched = SwitchSlots{slot};
  return job;
}

void ShellProject::log(std::string run) const {
  const std::scoped_lock lock(mutex_);
  runs_.push_back(std::move(run));
}

std::string ShellProject::runs() {
  return join(std::exchange(runs_, {}), ", ");
}

std::vector<Path> ShellProject::required_files(std::size_t test) const {
  const auto files = required.find(tests_[test].name);
  return files == required.end() ? std::vector<Path>() : files->second;
}

Command ShellProject::driver_command(std::span<const std::size_t> tests) const {
  std::string script = hook;
  for (const std::size_t test : std::set(tests.begin(), tests.end()))
    script += fmt::format("\n{} >/dev/null 2>&1; echo $? {}", shell_join(tests_[test].command.arguments),
                          tests_[test].name);
  return {{"sh", "-c", script}, tree()};
}

std::optional<DriverReport> ShellProject::read_driver_run(const ProcessResult& result) const {
  log("driver");
  if (!result.succeeded()) return std::nullopt;
  DriverReport report;
  for (const std::string_view line : split_lines(result.output))
    if (!line.starts_with("0 "))
      report.outcomes.emplace(line.substr(line.find(' ') + 1),
                              line.starts_with("77 ") ? Outcome::skipped : Outcome::failed);
  return report;
}

Outcome ShellProject::outcome(std::size_t test, const ProcessResult& result) const {
  std::string run = tests_[test].name;
  for (const std::string_view line : split_lines(result.output))
    if (line.starts_with("begin ")) run += line.substr(5);
  log(run);

  const std::scoped_lock lock(mutex_);
  std::string& forced = forced_[tests_[test].name];
  const char next = forced.empty() ? '.' : forced.front();
  forced.erase(0, 1);
  if (next != '.') return next == 'p' ? Outcome::passed : Outcome::failed;
  if (result.ending == Ending::exited && result.code == 77) return Outcome::skipped;
  return result.succeeded() ? Outcome::passed : Outcome::failed;
}

} // namespace cmutate::test
