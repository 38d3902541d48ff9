#pragma once

#include <string>
#include <string_view>

namespace cmutate {

/// A rewritten text that includes the prelude itself when it is part of a module unit. Lines keep their
/// numbers.
std::string with_own_prelude(std::string_view text);

} // namespace cmutate
