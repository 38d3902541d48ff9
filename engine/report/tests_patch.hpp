#pragma once

#include "engine/report/written_tests.hpp"

// Takes written tests to their files. Both functions throw if a file has changed since its tests were
// written.
namespace cmutate {

/// A unified diff, in the files' own bytes, that `git apply` takes at the source root.
std::string patch_of_tests(const std::vector<const WrittenTest*>& tests, const Path& source_root);

/// Edits the files, keeping their permissions. None is touched until the new text of all is on the disk.
void apply_tests(const std::vector<const WrittenTest*>& tests, const Path& source_root);

} // namespace cmutate
