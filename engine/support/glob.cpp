#include "engine/support/glob.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <fnmatch.h>
#include <string>

namespace cmutate {

bool name_matches(std::string_view pattern, std::string_view name) {
  // Brackets are plain, as in `operator[]`.
  return fnmatch(escaped(pattern, "[\\").c_str(), std::string(name).c_str(), 0) == 0;
}

bool path_matches(std::string_view pattern, std::string_view path) {
  const std::vector<std::string_view> names = split(path, '/');
  // Entry n: the pattern so far matches the first n names.
  std::vector<bool> matched(names.size() + 1);
  matched[0] = true;
  for (const std::string_view part : split(pattern, '/')) {
    if (part.empty() || part == ".") continue;
    std::vector<bool> next(matched.size());
    for (std::size_t count = 0; count < next.size(); ++count)
      next[count] = part == "**" ? matched[count] || (count > 0 && next[count - 1])
                                 : count > 0 && matched[count - 1] && name_matches(part, names[count - 1]);
    matched = std::move(next);
  }
  return std::ranges::find(matched, true) != matched.end();
}

} // namespace cmutate
