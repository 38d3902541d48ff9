#pragma once

#include "plugin/mcp/tool.hpp"

// Answers are read by a model, so they stay small however large the run is.
namespace cmutate::mcp {

struct Brevity {
  std::size_t text_bytes = 1000;
  std::size_t list_items = 20;
};

/// A longer text loses its middle. A longer list loses its end, and `<its key>Omitted` counts the loss.
Json abridged(Json value, const Brevity& brevity = {});

inline constexpr std::size_t page_bytes = 24'000;

/// `offset` and `limit`.
std::vector<Parameter> paging_parameters(std::size_t default_limit);

/// `{total, items, nextOffset}`, from `offset` on. It ends at `limit` items or about `most_bytes`, and has
/// `nextOffset` only if more follow.
Json page_of(std::size_t total, const std::function<Json(std::size_t index)>& item_at, const Json& arguments,
             std::size_t most_bytes = page_bytes);

/// Of a list, with each item abridged.
Json page_of(const Json& list, const Json& arguments, std::size_t most_bytes = page_bytes);

} // namespace cmutate::mcp
