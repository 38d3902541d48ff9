#pragma once

#include <string_view>

// No declaration may come before the first line of a module unit, so the launcher cannot use `-include`
// there. It names the files in these macros instead, and rewritten files include them.
namespace cmutate {

inline constexpr std::string_view prelude_macro = "CMUTATE_PRELUDE";
inline constexpr std::string_view own_header_macro = "CMUTATE_OWN_HEADER";

} // namespace cmutate
