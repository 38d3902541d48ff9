#pragma once

#include "engine/store/history/sqlite.hpp"

#include <span>

namespace cmutate {

/// Adds the history in another reports folder to `history`, all of it or nothing. For `judged_there`, the
/// other's verdicts replace those here; of its other verdicts and its runs, only those are taken that are
/// missing here. Throws if the other is damaged or newer.
void join_history(const Database& history, const Path& other_dir, std::span<const std::string> judged_there);

} // namespace cmutate
