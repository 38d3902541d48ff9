#pragma once

#include "adapters/cmake/cmake_project.hpp"
#include "adapters/cmake/copy/plan.hpp"

// Chooses where the work folder and each copy lie. A copy's `home` is its entry in the work folder: the copy
// itself, or a link to it.
namespace cmutate::cmake {

/// A file that marks a work folder, so that the folder is never copied.
inline constexpr std::string_view work_marker = "cmutate-owner";

/// A link from a copy with a short path back to its `home`.
inline constexpr std::string_view short_folder_marker = ".cmutate-home";

/// `<build>/cmutate/work`, without following links.
Path work_link(const BuildLocation& location);

/// Makes `<build>/cmutate/work` and gives its real path. It is a link to the user's cache folder if the build
/// folder lies in the sources, where the project's own globs would find the copies.
Path make_work_root(const BuildLocation& location);

/// Places a mounted copy at `home`. Throws if the project needs mounts and this machine allows none.
Placement mounted_placement(const Path& home, const CopyPlan& plan);

/// Places a shadow build. It is mounted if possible. Otherwise it gets a private folder with a short path,
/// unless other machines must see it.
Placement place_copy(const Path& home, const CopyPlan& plan, bool for_other_machines);

/// What `place_copy` last chose.
Placement last_placement(const Path& home);

/// Removes all that the copy holds. The folder stays, so that no other user can take its name.
void empty_copy(const Path& root);

/// If `home` links to a folder with a short path, removes the folder and the link.
void remove_short_folder(const Path& home);

} // namespace cmutate::cmake
