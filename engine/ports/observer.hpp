#pragma once

#include "engine/model/verdict.hpp"

#include <string>
#include <string_view>

namespace cmutate {

/// Hears how a run is going, from any thread. As it stands it ignores everything.
class Observer {
public:
  virtual ~Observer() = default;

  /// A new activity, such as "Running mutants". `steps` is 0 if their number is unknown.
  virtual void begin(std::string_view /*activity*/, std::size_t /*steps*/) {}
  virtual void step() {}
  /// A step that gave a verdict.
  virtual void judged(Verdict /*verdict*/) {}

  virtual void warn(const std::string& /*message*/) {}
  virtual void note(const std::string& /*message*/) {}
  /// Shown only with `-v`.
  virtual void detail(const std::string& /*message*/) {}
};

} // namespace cmutate
