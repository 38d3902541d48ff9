#pragma once

#include "engine/model/command.hpp"
#include "engine/support/text.hpp"

namespace cmutate::test {

/// The texts of what the process read, with `folder` and its slash left out of the paths.
inline std::set<std::string> inputs_of(const ProcessResult& result, const Path& folder) {
  std::set<std::string> texts;
  for (const RunInputs::List& list : result.inputs.lists)
    for (const std::string_view text : split(*list, '\0'))
      if (!text.empty()) texts.insert(replace_all(text, folder.native() + "/", ""));
  return texts;
}

} // namespace cmutate::test
