#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace cmutate {

/// A failure that the user can act on: `what()` names the cause, `cure()` what to do. It ends in exit 2.
class Error : public std::runtime_error {
public:
  explicit Error(const std::string& cause, std::string cure = {})
      : std::runtime_error(cause), cure_(std::move(cure)) {}

  const std::string& cure() const { return cure_; }

private:
  std::string cure_;
};

/// A stored file that a later CMutate wrote. The file is not damaged, and must be left as it is.
struct NewerFormat : Error {
  using Error::Error;
};

/// Unwinds the run after Ctrl-C or a like signal. It ends in exit 128 + `signal`.
struct Interrupted : std::exception {
  explicit Interrupted(int number) : signal(number) {}
  int signal;
};

/// The project defines no test at all.
struct NoTests : Error {
  using Error::Error;
};

} // namespace cmutate
