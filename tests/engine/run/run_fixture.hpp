#pragma once

#include "adapters/frameworks/frameworks.hpp"
#include "engine/mutants/inventory/inventory.hpp"
#include "tests/support/listener.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {

using Texts = std::vector<std::string>;

/// A run's request and tools, for the steps that neither build nor run tests.
class RunFixture : public testing::Test, private BuildSystem, private TestDriver {
protected:
  RunFixture() { request.settings.reports_dir = scratch.root() / "reports"; }

  /// Gives the file a mutant for each letter, with that letter as its id. All are in scope, and can be
  /// switched.
  AnalysedFile& add_file(const std::string& name, const std::string& letters) {
    scratch.write(name, letters);
    const auto index = static_cast<std::uint32_t>(inventory.files.size());
    AnalysedFile& file =
        inventory.files.emplace_back(AnalysedFile{.source = {scratch.source() / name, letters}});
    for (std::uint32_t at = 0; at < letters.size(); ++at) {
      file.source.mutants.push_back({.id = {letters[at]}, .span = {at, at + 1}});
      file.switches.emplace_back(Switch());
      inventory.in_scope.push_back({index, at});
    }
    return file;
  }

  Results pending_results() const {
    return initial_results(request, described, inventory, inventory.in_scope);
  }

  ScratchProject scratch;
  Project described{.name = "shop",
                    .source_root = scratch.source(),
                    .build_root = scratch.build(),
                    .configuration = "Debug"};
  Listener listener;
  Request request{.current_folder = scratch.source()};
  Tools tools{.build_system = *this,
              .test_driver = *this,
              .frameworks = known_frameworks(),
              .current_revision = [] { return "abc"; }};
  Inventory inventory;

private:
  const Project& project() const override { return described; }
  Path work_folder() const override { return scratch.root() / "work"; }
  std::unique_ptr<ShadowBuild> open_shadow(const ShadowOptions& /*options*/) override { refuse(); }
  std::unique_ptr<BuildSystem> open_earlier(const ChangedFiles& /*changes*/,
                                            Observer& /*observer*/) override {
    refuse();
  }
  Texts targets_needed(const ShadowBuild& /*build*/, const WantedTests& /*wanted*/) override { refuse(); }
  std::unique_ptr<TestList> list_with_inputs(const ShadowBuild& /*build*/, const WantedTests& /*wanted*/,
                                             std::map<std::string, std::set<Path>> /*inputs*/) override {
    refuse();
  }
  bool matches(const std::string& /*pattern*/, const std::string& /*name*/) const override { refuse(); }
  bool chooses(const TestFilter& /*filter*/, const TestList& /*list*/, std::size_t /*test*/) const override {
    refuse();
  }

  [[noreturn]] static void refuse() { throw std::logic_error("this fixture builds nothing"); }
};

} // namespace cmutate::test
