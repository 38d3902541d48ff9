#pragma once

#include "adapters/cmake/presets.hpp"

#include <nlohmann/json.hpp>

#include <functional>

// The presets files as they are written: includes, inheritance and the syntax of macros.
namespace cmutate::cmake {

/// A preset with all that it inherits. Its macros are not expanded yet.
struct WrittenPreset {
  PresetKind kind = PresetKind::configure;
  std::string name;
  Path file;
  nlohmann::json fields;
};

/// Hidden ones too, in the order of the files. Throws if a file is broken.
std::vector<WrittenPreset> read_preset_files(const Path& source_root);

/// The error for what is wrong in that file.
Error broken_presets(const Path& file, std::string_view fault);

/// Gives the value of `$space{name}`, or nothing if it knows no such macro.
using MacroValues =
    std::function<std::optional<std::string>(const std::string& space, const std::string& name)>;

/// Expands the macros of a text in `file`: those that `own` knows, and those that need no preset.
std::string expand_macros(std::string_view text, const Path& source_root, const Path& file,
                          const MacroValues& own = {});

} // namespace cmutate::cmake
