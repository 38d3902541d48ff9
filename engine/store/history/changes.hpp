#pragma once

#include "engine/store/history/snapshot.hpp"

namespace cmutate {

/// What differs between two snapshots, and whether that matters to some evidence from the first. It refers to
/// both.
class Changes {
public:
  Changes(const Snapshot& then, const Snapshot& now);

  /// Empty if the runs would go today just as they went then; else the first reason why not, such as "the
  /// function f changed". A test that today's snapshot lacks counts as unchanged if the configuration is.
  std::optional<std::string> against(const Evidence& evidence);

  /// Whether anything at all changed that a test of then was built from, or reads.
  bool anything();
  bool configuration() const { return then_.configuration != now_.configuration; }

private:
  struct InTarget {
    std::optional<std::string> general;
    /// Those of its inputs that differ.
    std::vector<std::string> files;
  };

  struct InProgram {
    /// What concerns every run of it.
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
