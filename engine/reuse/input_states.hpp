#pragma once

#include "engine/reuse/file_digests.hpp"
#include "engine/reuse/input_names.hpp"

#include <functional>
#include <unordered_map>

namespace cmutate {

/// Today's state of the files, folders and environment variables that tests depend on. See `InputSet`.
class InputStates {
public:
  /// Gives the digest that a file of the copy had before any mutant went in, or null.
  using CopiedDigest = std::function<const std::string*(const Path& file)>;

  InputStates(const Project& project, const ShadowBuild& shadow, const Path& work_folder,
              CopiedDigest copied_digest);

  const InputNames& names() const { return names_; }
  FileDigests& digests() { return digests_; }

  /// Always the answer that was given first.
  const std::string& state_of(const std::string& input);
  /// True if the input lies outside the copy, and no longer has that state.
  bool has_changed(const std::string& input);

  /// The digest of a file in the copy.
  std::string digest_in_copy(const Path& file);
  /// True for what the build system keeps for itself in the copy. That holds times and the copy's paths, and
  /// tests' definitions and targets' recipes stand for it.
  bool is_build_record(const Path& file) const;

private:
  std::string current_state(const std::string& input);
  std::string state_of_file(InputKind kind, const Path& file);
  std::string state_of_variable(const std::string& name) const;
  std::string digest_of_entries(const Path& folder) const;

  const Project& project_;
  const ShadowBuild& shadow_;
  Path copied_build_root_;
  CopiedDigest copied_digest_;
  InputNames names_;
  /// What tests inherit, without CMutate's own variables.
  std::map<std::string, std::string> environment_;
  FileDigests digests_;
  std::unordered_map<std::string, std::string> states_;
};

} // namespace cmutate
