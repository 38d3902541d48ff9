#include "plugin/mcp/error_json.hpp"

#include "engine/support/error.hpp"
#include "plugin/mcp/abridge.hpp"

namespace cmutate::mcp {

Json error_json(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  const bool was_stopped = dynamic_cast<const Interrupted*>(&failure) != nullptr;
  return abridged(
      {{"cause", was_stopped ? "interrupted" : failure.what()}, {"cure", error ? error->cure() : ""}},
      {.text_bytes = 6000});
}

} // namespace cmutate::mcp
