#pragma once

#include "engine/model/report_files.hpp"
#include "engine/ports/observer.hpp"
#include "engine/store/sqlite.hpp"

#include <span>

namespace cmutate {

/// The version of the schema that this CMutate writes.
int history_format_version();

/// For a command that holds the folder's lock. It makes a missing history, brings an older one up to date,
/// and sets a damaged one aside with a warning. A newer CMutate's history is refused, and left as it is.
Database open_history(const Path& reports_dir, Observer& observer);

/// For a command that only reads. Throws if there is no history, or it is damaged or newer.
Database open_existing_history(const Path& reports_dir);

/// Adds another reports folder's verdicts and runs to `history`, in one transaction. Its verdicts on the
/// mutants in `tested_there` replace those here; everything else is added only if it is missing. Throws if
/// the other history is damaged or newer.
void join_history(const Database& history, const Path& other_dir, std::span<const std::string> tested_there);

} // namespace cmutate
