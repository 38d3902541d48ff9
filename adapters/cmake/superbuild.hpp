#pragma once

#include "adapters/cmake/cmake_project.hpp"

namespace cmutate::cmake {

/// Thrown for a project that compiles nothing itself, and builds others through ExternalProject.
struct IsSuperbuild : std::exception {};

/// The build folder of the one inner project that is the user's own. Throws with the candidates if that is
/// not clear.
Path find_inner_build(const BuildLocation& outer);

/// Commands that only read reports do not read the project, so the outer folder has a note of the inner one.
/// An empty path removes the note.
void note_inner_build(const Path& outer, const Path& inner);
/// The noted inner folder, if it is still there, or else `outer`.
Path noted_inner_build(const Path& outer);

} // namespace cmutate::cmake
