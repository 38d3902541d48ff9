#pragma once

#include "engine/gaps/branches.hpp"
#include "engine/model/results.hpp"

namespace cmutate {

/// The code of one file that few would write a test for.
class LowPriorityCode {
public:
  LowPriorityCode(const FileResults& file, const Tokens& tokens, const std::vector<Branch>& branches);

  /// Such as "failed allocation". Empty for any other mutant.
  std::string_view reason_for(const MutantResult& mutant) const;

private:
  enum class Reason : std::uint8_t { none, allocation, overflow, excluded };

  void mark(Span span, Reason reason);
  void mark_excluded_lines(const Tokens& tokens);

  bool is_vendored_ = false;
  /// For each byte of the file.
  std::vector<Reason> reasons_;
};

} // namespace cmutate
