#pragma once

#include "engine/model/report_files.hpp"
#include "engine/ports/observer.hpp"
#include "engine/store/history/sqlite.hpp"

namespace cmutate {

/// The version of the schema that this CMutate writes.
int history_format_version();

/// For a command that holds the folder's lock. It makes a missing history, brings an older one up to date,
/// and sets a damaged one aside with a warning. One of a newer CMutate is refused, and left as it is.
Database open_history(const Path& reports_dir, Observer& observer);

/// Throws if there is none, or it is damaged or newer.
Database open_existing_history(const Path& reports_dir);

} // namespace cmutate
