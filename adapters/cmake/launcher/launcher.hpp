#pragma once

#include "adapters/cmake/launcher/protocol.hpp"
#include "engine/support/paths.hpp"

#include <optional>

namespace cmutate::launcher {

/// These three give the exit code.
int compile(Words command, const Fields& settings, const Path& control_folder);
int link(Words command, const Fields& settings);
int run(const Words& command, bool silent = false);

/// Whether CMutate started this build, rather than a test.
bool is_own_build();

/// Puts the user's object where the command would put its own, if that is sure to be the same.
bool reuse_object(const Words& command);

std::optional<std::string> contents_of(const Path& file);

} // namespace cmutate::launcher
