#include "engine/writer/text/counting_allocator.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate::writer {
namespace {

constexpr std::string_view counting_start = R"(/* An allocator that counts its blocks, and can fail once. */
static int allocated_blocks = 0;
static int allocations_before_failure = -1;

static void* counting_malloc(size_t size) {
	if (allocations_before_failure-- == 0) {
		return NULL;
	}
	allocated_blocks++;
	return malloc(size);
}

static void counting_free(void* block) {
	if (block != NULL) {
		allocated_blocks--;
	}
	free(block);
}
)";

constexpr std::string_view counting_realloc = R"(
static void* counting_realloc(void* block, size_t size) {
	if (block == NULL) {
		return counting_malloc(size);
	}
	return allocations_before_failure-- == 0 ? NULL : realloc(block, size);
}
)";

/// The statements that give the library the functions with this prefix.
std::string setting_text(const AllocatorHooks& hooks, const std::string& prefix) {
  if (prefix.empty() && hooks.resets_by_null) return fmt::format("\t{}(NULL);\n", hooks.setter);
  std::vector<std::string> functions = hooks.roles;
  for (std::string& function : functions) function.insert(0, prefix);
  if (hooks.table_type.empty()) return fmt::format("\t{}({});\n", hooks.setter, join(functions, ", "));
  return fmt::format("\tstatic {0} {1}_hooks = {{{2}}};\n\t{3}(&{1}_hooks);\n", hooks.table_type,
                     prefix.empty() ? "standard" : "counting", join(functions, ", "), hooks.setter);
}

} // namespace

std::vector<std::string> counting_allocator(const AllocatorHooks& hooks, const CodeStyle& style) {
  std::string text =
      fmt::format("{}{}\nstatic void {}(void) {{\n{}\tallocated_blocks = 0;\n\t{} = -1;\n}}\n\n"
                  "/* Returns the number of blocks that were not freed. */\nstatic int {}(void) "
                  "{{\n{}\treturn allocated_blocks;\n}}",
                  counting_start, std::ranges::count(hooks.roles, "realloc") > 0 ? counting_realloc : "",
                  start_counting_name, setting_text(hooks, "counting_"), failure_countdown_name,
                  stop_counting_name, setting_text(hooks, ""));
  if (style.star_binds_right) text = replace_all(text, "void* ", "void *");
  text = replace_all(text, "\t", style.indent);
  const std::vector<std::string_view> lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

} // namespace cmutate::writer
