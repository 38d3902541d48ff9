#pragma once

#include "engine/ports/observer.hpp"

namespace cmutate {

/// For work on a second build. It keeps all steps in one phase, and says which build they are about.
class SideObserver final : public Observer {
public:
  /// `where` is as in "at the base".
  SideObserver(Observer& next, std::string where) : next_(next), where_(std::move(where)) {}

  void begin(std::string_view activity, std::size_t steps) override {
    next_.begin(std::string(activity) + ", " + where_, steps);
  }
  void step() override { next_.step(); }
  void step_with_verdict(Verdict /*verdict*/) override { next_.step(); }
  void warn(const std::string& message) override { next_.warn(where_ + ": " + message); }
  void detail(const std::string& message) override { next_.detail(message); }

private:
  Observer& next_;
  std::string where_;
};

} // namespace cmutate
