#pragma once

#include <optional>
#include <string>
#include <string_view>

// What a test that passes prints with a mutant on, and not without.
namespace cmutate {

/// A line that reports a failure of which the usual output has no report: the first short one, or the first.
std::optional<std::string_view> new_failure_in(std::string_view usual, std::string_view mutated);

/// "printed `a`, not `b`", for the first line that differs. Empty if none does, or if it holds an address.
std::string other_output_text(std::string_view usual, std::string_view mutated);

} // namespace cmutate
