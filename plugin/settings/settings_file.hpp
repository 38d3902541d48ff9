#pragma once

#include "engine/ports/observer.hpp"
#include "plugin/settings/table.hpp"

namespace cmutate {

/// Assigns the rows that a settings file names. Returns their keys, each with its "file:line".
std::map<std::string, std::string> read_settings_file(const Path& file, const std::vector<SettingRow>& rows,
                                                      const Path& base, Observer& observer);

} // namespace cmutate
