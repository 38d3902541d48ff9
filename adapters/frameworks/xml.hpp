#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cmutate {

/// A tag in a framework's XML report. Such a report is no document for a parser: the tests' own output runs
/// through it, and a crash cuts it off.
struct XmlTag {
  /// With a slash before it if the tag closes an element.
  std::string_view name;
  /// All from the name to the next tag.
  std::string_view rest;

  /// Both with their entities resolved, and empty if missing.
  std::string attribute(std::string_view key) const;
  std::string text() const;
};

std::vector<XmlTag> xml_tags(std::string_view report);

} // namespace cmutate
