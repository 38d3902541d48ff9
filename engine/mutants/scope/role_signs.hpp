#pragma once

#include "engine/ports/test_framework.hpp"

#include <string_view>

// What names and comments give away about the purpose of code.
namespace cmutate {

enum class CodeRole { own, test, example, benchmark, fuzzer, generated, third_party, outside };

/// The role as messages print it: "third-party".
std::string_view name_of(CodeRole role);

/// Some names, such as "contrib", only count right below the root.
CodeRole role_of_folder_name(std::string_view name, bool top_level);

/// For a target, or a file without its extension. It also sees the "test" in "xmltest".
CodeRole role_of_name(std::string_view name);

/// Whether this is the usual name of a copy of a well-known library, such as "googletest" or "catch.hpp".
bool names_known_library(std::string_view name, const TestFrameworks& frameworks);

/// Whether the comments before the file's first code say that a program wrote it.
bool says_generated(std::string_view text);

/// `test`, `benchmark` or `fuzzer` if the text uses a well-known harness for that.
CodeRole role_of_harness(std::string_view text, const TestFrameworks& frameworks);

} // namespace cmutate
