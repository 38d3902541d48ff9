#pragma once

#include "engine/tokens/tokens.hpp"
#include "engine/writer/text/code_style.hpp"

namespace cmutate::writer {

struct OwnChecks {
  /// Empty if the file has no function or macro that checks a condition.
  std::string name;
  Checks forms;
};

/// How a test without a framework checks things, going by the calls that it makes most.
OwnChecks own_checks_in(const Tokens& tokens);

} // namespace cmutate::writer
