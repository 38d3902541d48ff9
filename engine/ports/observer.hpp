#pragma once

#include "engine/model/verdict.hpp"

#include <string>
#include <string_view>

namespace cmutate {

/// Receives a run's progress and messages, from any thread. The base class ignores them.
class Observer {
public:
  virtual ~Observer() = default;

  /// A new phase, such as "build", whose time the reports list.
  virtual void enter_phase(std::string_view /*name*/) {}
  /// A new activity, such as "Running mutants". `steps` is 0 if their number is unknown.
  virtual void begin(std::string_view /*activity*/, std::size_t /*steps*/) {}
  virtual void step() {}
  virtual void step_with_verdict(Verdict /*verdict*/) {}

  virtual void warn(const std::string& /*message*/) {}
  virtual void note(const std::string& /*message*/) {}
  /// Shown only with `-v`.
  virtual void detail(const std::string& /*message*/) {}
};

} // namespace cmutate
