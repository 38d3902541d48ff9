#pragma once

#include "engine/ports/observer.hpp"

#include <mutex>
#include <vector>

namespace cmutate::test {

/// Keeps all that it hears.
class Listener final : public Observer {
public:
  void begin(std::string_view activity, std::size_t count) override {
    keep(activities, std::string(activity) + " " + std::to_string(count));
  }
  void step() override { keep(steps, "step"); }
  void step_with_verdict(Verdict verdict) override { keep(steps, std::string(name_of(verdict))); }
  void warn(const std::string& message) override { keep(warnings, message); }
  void note(const std::string& message) override { keep(notes, message); }
  void detail(const std::string& message) override { keep(details, message); }

  /// Each with its number of steps.
  std::vector<std::string> activities;
  std::vector<std::string> steps;
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
  std::vector<std::string> details;

private:
  void keep(std::vector<std::string>& list, std::string text) {
    const std::scoped_lock lock(mutex_);
    list.push_back(std::move(text));
  }

  std::mutex mutex_;
};

} // namespace cmutate::test
