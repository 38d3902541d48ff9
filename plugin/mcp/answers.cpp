#include "plugin/mcp/answers.hpp"

#include "engine/report/json_fields.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "plugin/mcp/tool.hpp"

#include <fmt/core.h>

namespace cmutate::mcp {
namespace {

std::string without_middle(std::string_view whole_text, std::size_t most) {
  const std::size_t half = most / 2;
  return to_valid_utf8(fmt::format("{}[... {} bytes left out ...]{}", whole_text.substr(0, half),
                                   whole_text.size() - 2 * half,
                                   whole_text.substr(whole_text.size() - half)));
}

void cut_lists(Json& object, std::size_t most) {
  Json counts = Json::object();
  for (const auto& member : object.items()) {
    Json& list = member.value();
    if (!list.is_array() || list.size() <= most) continue;
    counts[member.key() + "Omitted"] = list.size() - most;
    list.get_ref<Json::array_t&>().resize(most);
  }
  object.update(counts);
}

} // namespace

Json abridged(Json value, const SizeLimits& limits) {
  if (value.is_string() && value.get<std::string_view>().size() > limits.text_bytes)
    return without_middle(value.get<std::string_view>(), limits.text_bytes);
  if (value.is_object()) cut_lists(value, limits.list_items);
  if (value.is_structured())
    for (Json& member : value) member = abridged(std::move(member), limits);
  return value;
}

std::vector<Parameter> paging_parameters(std::size_t default_limit) {
  return {
      with_default(integer("offset", 0, INT32_MAX, "How many to skip: the nextOffset of the previous page"),
                   0),
      with_default(integer("limit", 1, 200, "How many to list at most. A page ends sooner if it grows large"),
                   default_limit)};
}

Json page_of(std::size_t total, const std::function<Json(std::size_t index)>& item_at, const Json& arguments,
             std::size_t most_bytes) {
  std::size_t next = arguments.at("offset");
  const std::size_t end = std::min(total, next + arguments.at("limit").get<std::size_t>());
  Json page = {{"total", total}, {"items", Json::array()}};
  for (std::size_t bytes = 0; next < end && bytes < most_bytes; ++next)
    bytes += dump_json(page["items"].emplace_back(item_at(next))).size();
  if (next < total) page["nextOffset"] = next;
  return page;
}

Json page_of(const Json& list, const Json& arguments, std::size_t most_bytes) {
  return page_of(
      list.size(), [&](std::size_t index) { return abridged(list[index], {.text_bytes = 300}); }, arguments,
      most_bytes);
}

Json error_json(const std::exception& failure) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  const bool was_stopped = dynamic_cast<const Interrupted*>(&failure) != nullptr;
  return abridged(
      {{"cause", was_stopped ? "interrupted" : failure.what()}, {"cure", error ? error->cure() : ""}},
      {.text_bytes = 6000});
}

} // namespace cmutate::mcp
