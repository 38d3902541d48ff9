#pragma once

#include "engine/support/installation.hpp"

namespace cmutate::test {

/// The program of `actor.c`.
inline Path actor_program() {
  return installation_prefix() / "tests/actor";
}

} // namespace cmutate::test
