#pragma once

#include "engine/model/snapshot.hpp"

namespace cmutate {

/// The differences between an earlier snapshot and today's. Both must outlive this.
class Changes {
public:
  Changes(const Snapshot& then, const Snapshot& now);

  /// The first change to something in the evidence, such as "the function f changed", if there is one. A test
  /// that today's snapshot lacks counts as unchanged if the configuration is.
  std::optional<std::string> affecting(const Evidence& evidence);

  /// True if anything changed that one of the earlier tests was built from or may read.
  bool anything_changed();
  bool configuration_changed() const { return then_.configuration != now_.configuration; }

private:
  struct InTarget {
    std::optional<std::string> general;
    /// The target's inputs that differ.
    std::vector<std::string> files;
  };

  struct InProgram {
    /// A change that affects every run of the program.
    std::optional<std::string> general;
    std::map<Fingerprint, std::string> functions;
    std::map<Fingerprint, std::string> cases;
    std::set<std::string> files;
  };

  const InTarget& in_target(const std::string& target);
  const InProgram& in_program(std::uint32_t program);
  void compare_file(const std::string& file, InProgram& changes) const;
  std::optional<std::string> changed_data() const;
  const char* fate_of(const std::string& file) const {
    return now_.files.contains(file) ? "changed" : "is gone";
  }

  const Snapshot& then_;
  const Snapshot& now_;
  std::optional<std::string> data_;
  std::map<std::string, InTarget> targets_;
  std::map<std::uint32_t, InProgram> programs_;
};

} // namespace cmutate
