#pragma once

#include "adapters/frameworks/output.hpp"

namespace cmutate {

/// A framework whose programs cannot choose among their cases. The single build puts a probe into each test
/// function, which lists the function or skips it as the environment says.
class ProbedFramework : public TestFramework {
public:
  using TestFramework::TestFramework;

  std::optional<std::string> single_case(const Command& /*test*/) const override { return std::nullopt; }
  std::optional<Command> list_command(const Command& test, const Path& list_file) const override;
  /// A function that runs several times is one case.
  std::vector<TestCase> read_list(const ProcessResult& listing, std::string_view list_text) const override;
  Command select(const Command& test, CaseSpan cases) const override;
  CaseProgress read_progress(const ProcessResult& run, CaseSpan cases) const override;

private:
  /// Whether a run's output says that this case has failed.
  virtual bool reports_failure(std::string_view output, const std::string& name) const = 0;
};

} // namespace cmutate
