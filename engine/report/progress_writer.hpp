#pragma once

#include "engine/ports/observer.hpp"
#include "engine/support/descriptor.hpp"
#include "engine/support/paths.hpp"

namespace cmutate {

/// Writes `--progress-file` for other programs, with a line of JSON for each event.
class ProgressWriter final : public Observer {
public:
  /// Appends to the file. Throws if it cannot be opened.
  explicit ProgressWriter(const Path& file);

  void begin(std::string_view activity, std::size_t steps) override;
  void step() override;
  void step_with_verdict(Verdict verdict) override;
  void note(const std::string& message) override;

private:
  Descriptor file_;
};

} // namespace cmutate
