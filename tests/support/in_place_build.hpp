#pragma once

#include "engine/ports/shadow_build.hpp"
#include "tests/support/scratch.hpp"

#include <stdexcept>

namespace cmutate::test {

/// A scratch project standing in for its own shadow, for the adapters that only read a build.
class InPlaceBuild : public ShadowBuild {
public:
  explicit InPlaceBuild(const ScratchProject& scratch) : root_(scratch.root()) {}
  explicit InPlaceBuild(Path root) : root_(std::move(root)) {}

  Path root() const override { return root_; }
  Path to_shadow(const Path& user_path) const override { return user_path; }
  std::string to_user(std::string_view text) const override { return std::string(text); }
  std::vector<BindMount> mounts() const override { return {}; }
  std::map<std::string, std::set<Path>> inputs_by_target() const override { return {}; }

  void set_sources(const std::map<Path, std::string>& /*texts*/) override { refuse(); }
  Command build_command(const std::vector<std::string>& /*targets*/, unsigned /*jobs*/) const override {
    refuse();
  }
  bool failed_to_compile(std::string_view /*build_output*/) const override { refuse(); }
  BuildCounts counts() const override { refuse(); }
  std::map<Path, std::string> file_digests() const override { return {}; }
  std::vector<Compilation> compilations_with_generated_files() const override { refuse(); }

private:
  [[noreturn]] static void refuse() { throw std::logic_error("an in-place build is only for reading"); }

  Path root_;
};

} // namespace cmutate::test
