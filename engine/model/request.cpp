#include "engine/model/request.hpp"

namespace cmutate {

const Settings& Request::settings_of(const std::string& subject) const {
  const auto own = subject_settings.find(subject);
  return own == subject_settings.end() ? settings : own->second;
}

std::vector<std::string> Request::declared_among(std::vector<std::string> subjects) const {
  std::erase_if(subjects, [&](const std::string& name) { return !subject_settings.contains(name); });
  return subjects;
}

std::vector<std::string> Request::owners_of(const std::vector<std::string>& subjects) const {
  std::vector<std::string> owners = declared_among(subjects);
  if (owners.empty()) owners.emplace_back();
  return owners;
}

bool Request::fails_on_new() const {
  const auto does = [](const auto& subject) { return subject.second.thresholds.fail_on_new; };
  return settings.thresholds.fail_on_new || std::ranges::any_of(subject_settings, does);
}

std::vector<TestFilter> Request::filters_for(const std::vector<std::string>& subjects) const {
  std::vector<TestFilter> filters;
  for (const std::string& owner : owners_of(subjects)) filters.push_back(settings_of(owner).tests);
  return filters;
}

TestFilter widest_filter(std::span<const TestFilter> filters) {
  TestFilter widest = filters.front();
  for (const TestFilter& filter : filters) {
    if (filter.names.empty()) widest.names.clear();
    for (const std::string& name : filter.names)
      if (!widest.names.empty() && std::ranges::count(widest.names, name) == 0) widest.names.push_back(name);
    std::erase_if(widest.excluded_names,
                  [&](auto& name) { return std::ranges::count(filter.excluded_names, name) == 0; });
    std::erase_if(widest.excluded_labels,
                  [&](auto& name) { return std::ranges::count(filter.excluded_labels, name) == 0; });
  }
  return widest;
}

} // namespace cmutate
