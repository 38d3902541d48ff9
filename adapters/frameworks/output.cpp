#include "adapters/frameworks/output.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_set>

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

CaseLog::CaseLog(CaseSpan chosen) : started_(chosen.size(), false) {
  for (std::size_t position = 0; position < chosen.size(); ++position)
    positions_.emplace(chosen[position]->name, position);
}

bool CaseLog::start(std::string_view name) {
  const auto found = positions_.find(name);
  if (found == positions_.end()) {
    running_.reset();
    mark_unexpected();
    return false;
  }
  running_ = found->second;
  const bool first_time = !started_[found->second];
  started_[found->second] = true;
  return first_time;
}

void CaseLog::fail() {
  if (!failed_) failed_ = running_;
}

CaseProgress CaseLog::progress(const ProcessResult& run) const {
  // If the output was truncated, the summary of a passing run is proof enough: only a failure makes a
  // framework skip cases that it ran in the baseline.
  const bool all_started = std::ranges::count(started_, false) == 0 || (run.truncated && run.succeeded());
  CaseProgress progress{.complete = finished_ && all_started && !has_unexpected_};
  if (!run.succeeded() || !finished_) progress.failed_case = failed_ ? failed_ : running_;
  return progress;
}

std::vector<TestCase> without_repeats(std::vector<TestCase> cases) {
  std::unordered_set<std::string> names;
  std::erase_if(cases, [&](const TestCase& listed) { return !names.insert(listed.name).second; });
  return cases;
}

std::uint32_t line_number(std::string_view text) {
  std::uint32_t line = 0;
  std::from_chars(text.data(), text.data() + text.size(), line);
  return line;
}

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
