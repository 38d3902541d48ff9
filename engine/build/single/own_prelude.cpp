#include "engine/build/single/own_prelude.hpp"

#include "engine/support/module_macros.hpp"
#include "engine/support/text.hpp"
#include "engine/tokens/modules.hpp"

#include <fmt/core.h>

namespace cmutate {

// A header may be included within a module. `extern "C++"` then keeps the prelude out of that module, so that
// it is the same as its importers'.
std::string with_own_prelude(std::string_view text) {
  const ModuleLines unit = module_lines_in(Tokens(text));
  const auto top = static_cast<std::uint32_t>(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  const std::uint32_t offset = unit.fragment ? unit.fragment->end : top;
  const std::string lines =
      fmt::format("{0}\n#if defined {1} && !defined CMUTATE_PROBES_H\nextern \"C++\" {{\n#include {1}\n"
                  "#ifdef {2}\n#include {2}\n#endif\n}}\n#endif\n#line {3}\n",
                  !unit.name.empty() && !unit.fragment ? "module;" : "", prelude_macro, own_header_macro,
                  LineIndex(text).position(offset).line);
  return Span{offset, offset}.replaced_in(std::string(text), lines);
}

} // namespace cmutate
