#pragma once

#include "plugin/mcp/tool.hpp"

#include <exception>

// A language model reads the answers, so they must stay small however large the run is.
namespace cmutate::mcp {

struct SizeLimits {
  std::size_t text_bytes = 1000;
  std::size_t list_items = 20;
};

/// Cuts the middle out of long strings and the end off long lists. `<key>Omitted` counts the items cut from a
/// list.
Json abridged(Json value, const SizeLimits& limits = {});

inline constexpr std::size_t page_bytes = 24'000;

/// `offset` and `limit`.
std::vector<Parameter> paging_parameters(std::size_t default_limit);

/// `{total, items, nextOffset}`, from `offset` on. It ends at `limit` items or about `most_bytes`, and has
/// `nextOffset` only if more follow.
Json page_of(std::size_t total, const std::function<Json(std::size_t index)>& item_at, const Json& arguments,
             std::size_t most_bytes = page_bytes);

/// A page of a list, with each item abridged.
Json page_of(const Json& list, const Json& arguments, std::size_t most_bytes = page_bytes);

/// `{cause, cure}`, as commands print it.
Json error_json(const std::exception& failure);

} // namespace cmutate::mcp
