#include "adapters/frameworks/xml.hpp"

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

std::string resolve_entities(std::string_view text) {
  using Entity = std::pair<std::string_view, char>;
  constexpr std::array entities = {Entity{"&lt;", '<'}, Entity{"&gt;", '>'}, Entity{"&amp;", '&'},
                                   Entity{"&quot;", '"'}, Entity{"&apos;", '\''}};
  std::string plain;
  while (!text.empty()) {
    const auto* entity =
        std::ranges::find_if(entities, [&](const Entity& one) { return text.starts_with(one.first); });
    plain += entity == entities.end() ? text.front() : entity->second;
    text.remove_prefix(entity == entities.end() ? 1 : entity->first.size());
  }
  return plain;
}

} // namespace

std::string XmlTag::attribute(std::string_view key) const {
  const std::string opening = std::string(" ").append(key).append("=\"");
  const std::size_t start = rest.find(opening);
  if (start == std::string_view::npos) return {};
  const std::string_view value = rest.substr(start + opening.size());
  return resolve_entities(value.substr(0, value.find('"')));
}

std::string XmlTag::text() const {
  return rest.starts_with('>') ? resolve_entities(rest.substr(1)) : std::string();
}

std::vector<XmlTag> xml_tags(std::string_view report) {
  std::vector<XmlTag> tags;
  for (std::size_t start = report.find('<'); start != std::string_view::npos;) {
    const std::size_t next = report.find('<', start + 1);
    const std::string_view tag = report.substr(0, next).substr(start + 1);
    const std::size_t name_end = std::min(tag.find_first_of(" >"), tag.size());
    tags.push_back({tag.substr(0, name_end), tag.substr(name_end)});
    start = next;
  }
  return tags;
}

} // namespace cmutate
