#pragma once

#include "engine/tokens/tokens.hpp"
#include "engine/writer/text/code_style.hpp"

namespace cmutate::writer {

/// What the class of this name offers its tests. Empty if the file does not define it.
Fixture fixture_in(const Tokens& tokens, std::string_view name);

} // namespace cmutate::writer
