#pragma once

#include "engine/os/linux/tool.hpp"

#include <nlohmann/json.hpp>

// Other people's parsers, for reading what CMutate writes.
namespace cmutate::test {

/// By expat: the elements in document order, each with its attributes, "tag" and "text". Throws if it is
/// malformed.
inline nlohmann::json xml_elements(std::string_view xml) {
  constexpr const char* script = R"(
import json, sys, xml.etree.ElementTree as tree
print(json.dumps([dict(e.attrib, tag=e.tag, text=e.text or "") for e in tree.parse(sys.argv[1]).iter()])))";
  const TemporaryFolder folder;
  write_file(folder.path() / "input", xml);
  return nlohmann::json::parse(tool_output({{"python3", "-c", script, folder.path() / "input"}}));
}

/// By GitHub's own parser, likewise: the nodes of the syntax tree.
inline nlohmann::json markdown_nodes(std::string_view markdown) {
  const TemporaryFolder folder;
  write_file(folder.path() / "input", markdown);
  nlohmann::json nodes =
      xml_elements(tool_output({{"cmark-gfm", "--to", "xml", "-e", "table", "-e", "autolink", "-e",
                                 "strikethrough", folder.path() / "input"}}));
  for (nlohmann::json& node : nodes) {
    const std::string tag = node["tag"];
    node["tag"] = tag.substr(tag.find('}') + 1); // without its namespace
  }
  return nodes;
}

/// One member of each element with that tag.
inline std::vector<std::string> members_of(const nlohmann::json& elements, std::string_view tag,
                                           const char* member) {
  std::vector<std::string> found;
  for (const nlohmann::json& element : elements)
    if (element.at("tag").get<std::string>() == tag) found.push_back(element.at(member));
  return found;
}

} // namespace cmutate::test
