#include "engine/build/test_probes/test_probes.hpp"

#include "engine/build/test_probes/test_text.hpp"
#include "engine/model/serialisers.hpp"
#include "engine/mutants/scope/file_roles.hpp"
#include "engine/support/stored.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestProbes::State, files, failing_tests, is_disabled)

namespace {

constexpr std::string_view state_format = "test probes/1";

Path state_file(const Tools& tools) {
  return tools.work_folder() / "test-probes";
}

std::string with_insertions(const TestText& file) {
  std::string text;
  std::uint32_t copied = 0;
  for (const auto& [offset, leads, probe] : file.insertions)
    text.append(Span{std::exchange(copied, offset), offset}.in(file.text)).append(probe);
  return text.append(file.text, copied);
}

bool uses_case_functions(std::string_view text, const FrameworkTraits& framework) {
  const auto is_in_text = [&](std::string_view word) { return contains(text, word); };
  const std::vector<std::string_view>& registrations = framework.case_functions.registrations;
  return !registrations.empty() && (std::ranges::any_of(framework.headers, is_in_text) ||
                                    std::ranges::any_of(registrations, [&](std::string_view macro) {
                                      return is_in_text(std::string(macro) + "(");
                                    }));
}

/// Probes the programs whose framework cannot choose cases by itself.
void probe_frameworks(const Tools& tools,
                      const std::function<std::optional<std::string>(const Path&)>& text_of,
                      std::map<Path, TestText>& files) {
  std::optional<FileRoles> roles;
  for (const Target& target : tools.project().targets) {
    if (target.kind != TargetKind::program) continue;
    std::map<const TestFramework*, std::vector<TestText*>> by_framework;
    for (const Path& path : target.sources) {
      const std::string text = text_of(path).value_or("");
      for (const TestFramework* framework : tools.frameworks.all()) {
        if (!uses_case_functions(text, framework->traits())) continue;
        if (!roles) roles.emplace(tools.project(), tools.frameworks);
        if (roles->of(path).role == CodeRole::test)
          by_framework[framework].push_back(&files.try_emplace(path, text).first->second);
      }
    }
    for (const auto& [framework, own] : by_framework) probe_case_functions(own, framework->traits());
  }
}

} // namespace

TestProbes::TestProbes(const Tools& tools, const ShadowBuild& shadow, std::set<Path> mutated, bool is_on)
    : tools_(tools), shadow_(shadow), mutated_(std::move(mutated)),
      state_(load_stored<State>(state_file(tools), state_format).value_or(State())),
      is_on_(is_on && !state_.is_disabled) {
  make_texts();
}

void TestProbes::make_texts() {
  texts_.clear();
  records_.clear();
  if (!is_on_) return;
  const auto text_of = [&](const Path& path) {
    return mutated_.contains(path) ? std::nullopt : shadow_.copied_text(path);
  };
  std::map<Path, TestText> files;
  probe_frameworks(tools_, text_of, files);
  for (const auto& [target, paths] : state_.files) {
    std::vector<TestText*> own;
    for (const Path& path : paths)
      if (const std::optional<std::string> text = text_of(path))
        own.push_back(&files.try_emplace(path, *text).first->second);
    probe_case_functions(own);
    records_[target] = probe_failure_records(own);
  }
  for (const auto& [path, file] : files)
    if (!file.insertions.empty()) texts_[path] = with_insertions(file);
}

void TestProbes::save() const {
  store(state_file(tools_), state_format, state_);
}

std::vector<std::uint32_t> TestProbes::failure_records(const std::string& target) const {
  return records_.contains(target) ? records_.at(target) : std::vector<std::uint32_t>();
}

bool TestProbes::add(const std::map<std::string, std::set<Path>>& targets,
                     const std::set<std::string>& failing_tests) {
  if (!is_on_ || targets.empty()) return false;
  const FileRoles roles(tools_.project(), tools_.frameworks);
  const auto before = state_.files;
  for (const auto& [target, inputs] : targets) {
    std::set<Path>& files = state_.files[target] = inputs;
    std::erase_if(files, [&](const Path& file) {
      return !is_within(file, tools_.project().source_root) || roles.of(file).role != CodeRole::test;
    });
  }
  if (state_.files == before) return false;
  state_.failing_tests = failing_tests;
  save();
  const std::map<Path, std::string> old_texts = texts_;
  make_texts();
  return texts_ != old_texts;
}

bool TestProbes::remove_if_tests_broke(const std::set<std::string>& failing_tests) {
  if (const auto with_probes = std::exchange(failing_with_probes_, {})) {
    state_.is_disabled = !std::ranges::includes(failing_tests, *with_probes);
    state_.failing_tests = failing_tests;
    save();
    // A failing program gains the most from its cases, since the others can then still kill.
    if (!state_.is_disabled && !std::exchange(has_come_back_, true)) {
      is_on_ = true;
      make_texts();
      return true;
    }
  }
  if (texts_.empty() || std::ranges::includes(state_.failing_tests, failing_tests)) return false;
  failing_with_probes_ = failing_tests;
  return remove_for_this_run();
}

bool TestProbes::remove_for_this_run() {
  if (texts_.empty()) return false;
  is_on_ = false;
  make_texts();
  return true;
}

void TestProbes::disable_for_good() {
  state_.is_disabled = true;
  save();
}

} // namespace cmutate
