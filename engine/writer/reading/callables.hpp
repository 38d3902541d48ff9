#pragma once

#include "engine/writer/reading/types.hpp"

#include <set>

namespace cmutate::writer {

struct CallableRules {
  std::function<bool(const Path&)> is_own_header;
  /// The words of the test's file. What is marked as internal may be used only if it is among them.
  std::set<std::string> words_of_test;
  bool is_cxx = false;
  bool has_initialiser_lists = false;
};

/// What the project's headers in a translation unit let a test do. Releasers are not yet known.
Api read_callables(CXCursor translation_unit, const CallableRules& rules);

/// The key of the callable that passes so many arguments to a function.
std::string callable_key(CXCursor function, std::size_t arguments);

} // namespace cmutate::writer
