#pragma once

#include "engine/gaps/branches.hpp"
#include "engine/model/results.hpp"

namespace cmutate {

/// The reasons for which no test can be written, and the one for which a test needs an allocator that fails.
inline constexpr std::string_view ruled_out_reason = "ruled out by earlier conditions";
inline constexpr std::string_view asserted_reason = "asserted never to happen";
inline constexpr std::string_view allocation_reason = "failed allocation";

/// For a leak that the project's own build with sanitizers finds, and how its explanation's action begins.
inline constexpr std::string_view sanitized_reason = "the project has a build with sanitizers";
inline constexpr std::string_view own_sanitizers_action = "The project's own build with sanitizers";

/// The code of one file that few would write a test for.
class LowPriorityCode {
public:
  LowPriorityCode(const FileResults& file, const Tokens& tokens, const std::vector<Branch>& branches);

  /// Such as "failed allocation". Empty for any other mutant.
  std::string_view reason_for(const MutantResult& mutant) const;

private:
  enum class Reason : std::uint8_t { none, excluded, allocation, overflow, impossible };

  void mark(Span span, Reason reason);
  Reason reason_at(std::uint32_t offset) const;
  void mark_asserted_ends(const Tokens& tokens);
  void mark_excluded_lines(const Tokens& tokens);

  bool is_vendored_ = false;
  /// Sorted, and apart from each other.
  std::map<Reason, std::vector<Span>> spans_;
};

} // namespace cmutate
