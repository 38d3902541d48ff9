#pragma once

#include "engine/model/snapshot.hpp"

#include <functional>

namespace cmutate {

/// Where `Changes` finds what earlier runs read, and what has become of it.
struct InputLookup {
  /// Nothing if the set is lost.
  std::function<std::optional<InputSet>(Fingerprint id)> stored_set;
  std::function<std::string(const std::string& input)> state_today;
};

/// The differences between an earlier snapshot and today's. Both must outlive this.
class Changes {
public:
  Changes(const Snapshot& then, const Snapshot& now, InputLookup inputs = {})
      : then_(then), now_(now), inputs_(std::move(inputs)) {}

  /// The first change to something in the evidence, such as "the function f changed", if there is one. A test
  /// that today's snapshot lacks counts as unchanged if the configuration is.
  std::optional<std::string> affecting(const Evidence& evidence);

  /// True if anything changed that one of the earlier tests was built from or has read, or if that is
  /// unknown.
  bool anything_changed();
  /// True if a file or variable that one of the earlier tests read is known to have changed.
  bool any_input_changed();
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

    bool any() const { return general || !functions.empty() || !cases.empty(); }
    std::optional<std::string> affecting(const Evidence& evidence) const;
  };

  struct InInputs {
    std::optional<std::string> first;
    /// Never null.
    const InProgram* built = nullptr;
  };

  const InTarget& in_target(const std::string& target);
  const InProgram& in_program(const Program& program);
  const InProgram& in_program(std::uint32_t index);
  const InInputs& in_inputs(Fingerprint id);
  void compare_file(const std::string& file, InProgram& changes) const;
  const char* fate_of(const std::string& file) const {
    return now_.files.contains(file) ? "changed" : "is gone";
  }

  const Snapshot& then_;
  const Snapshot& now_;
  InputLookup inputs_;
  std::map<std::string, InTarget> targets_;
  std::map<std::vector<std::string>, InProgram> programs_;
  std::map<std::uint32_t, const InProgram*> programs_by_index_;
  std::map<Fingerprint, InInputs> input_sets_;
};

} // namespace cmutate
