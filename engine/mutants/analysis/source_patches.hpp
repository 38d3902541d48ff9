#pragma once

#include "engine/model/project.hpp"
#include "engine/mutants/analysis/active_branches.hpp"
#include "engine/tokens/tokens.hpp"

// Patched versions of the project's files, which libclang reads instead. All but `expose_switch_initializers`
// keep every offset.
namespace cmutate {

bool needs_patch(const Tokens& tokens);

/// The text without the branches that the compiler does not take, and without the directives around the
/// others.
std::string apply_decisions(std::string_view text, const BranchDecisions& decisions);

/// The text without the code in these spans. The directives in them stay.
std::string without_code_in(std::string_view text, const std::vector<Span>& spans);

/// The text without its `module` and `import` lines.
std::string without_module_lines(std::string_view text);

/// What `expose_switch_initializers` inserts.
inline constexpr std::string_view switch_insertion = ";) switch (";

/// libclang hides the initialiser of a `switch`, so this turns `switch (a; b)` into `for (a;;) switch (b)`.
/// Returns the original offsets of the insertions, in order.
std::vector<std::uint32_t> expose_switch_initializers(std::string& text);

/// The text without `#pragma GCC system_header`, which CMake puts before a precompiled header and which would
/// hide its functions. With `as_gcc`, directives also test aliases instead of macros such as `__GNUC__` and
/// `__clang__`.
std::string patch_directives(std::string_view text, bool as_gcc);

/// Flags that give those aliases the values of this GCC. The real macros stay, since system headers must know
/// that Clang reads them.
std::vector<std::string> gcc_version_defines(const Compiler& compiler);

/// The text with nothing but directives after its last `#include`, which is enough to see its headers.
/// A member of a unity file that the build has yet to generate is left out.
std::string cut_after_includes(std::string_view text);

} // namespace cmutate
