#include "adapters/frameworks/arguments.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <cstdlib>

namespace cmutate {

std::span<const std::string> arguments_of(const Command& command) {
  return std::span(command.arguments).subspan(command.arguments.empty() ? 0 : 1);
}

std::optional<std::string> variable_of(const Command& command, const std::string& name) {
  if (const auto found = command.environment.find(name); found != command.environment.end())
    return found->second;
  const char* inherited = std::getenv(name.c_str());
  return inherited == nullptr ? std::nullopt : std::optional<std::string>(inherited);
}

Command with_arguments(Command command, std::initializer_list<std::string> more) {
  command.arguments.insert(command.arguments.end(), more);
  return command;
}

std::optional<std::string> literal_name(std::string_view filter, std::string_view special) {
  std::string name;
  for (std::size_t at = 0; at < filter.size(); ++at) {
    if (special.find(filter[at]) != std::string_view::npos) return std::nullopt;
    if (filter[at] == '\\' && at + 1 < filter.size()) ++at;
    name += filter[at];
  }
  return name.empty() ? std::nullopt : std::optional(name);
}

bool is_one_of(std::string_view word, std::string_view words) {
  return !word.empty() && std::ranges::count(split(words, ' '), word) > 0;
}

SortedArguments sort_arguments(const Command& test, const KnownOptions& known) {
  const std::span<const std::string> arguments = arguments_of(test);
  SortedArguments sorted{.command = test};
  std::vector<std::string>& kept = sorted.command.arguments;
  kept.resize(kept.size() - arguments.size());

  for (auto next = arguments.begin(); next != arguments.end() && *next != "--";) {
    const auto first = next++;
    const std::string_view option = std::string_view(*first).substr(0, first->find('='));
    const bool filters = is_one_of(option, known.filters_with_value);
    const bool takes_value =
        filters || is_one_of(option, known.kept_with_value) || is_one_of(option, known.dropped_with_value);
    if (takes_value && option == *first && next != arguments.end()) ++next;
    if (filters || !option.starts_with('-')) {
      sorted.filters.insert(sorted.filters.end(), first, next);
      continue;
    }
    if (is_one_of(option, known.dropped_flags) || is_one_of(option, known.dropped_with_value)) continue;
    if (!takes_value && !is_one_of(option, known.kept_flags)) sorted.understood = false;
    kept.insert(kept.end(), first, next);
  }
  return sorted;
}

} // namespace cmutate
