#include "adapters/cmake/launcher/launcher.hpp"

namespace cmutate::launcher {
namespace {

bool has_option(const Words& command, std::initializer_list<std::string_view> beginnings) {
  return std::ranges::any_of(command, [&](const std::string& word) {
    return std::ranges::any_of(beginnings, [&](std::string_view start) { return word.starts_with(start); });
  });
}

bool links_statically(const Words& command) {
  return std::ranges::any_of(command, [](const std::string& word) {
    return word == "-static" || word == "--static" || word == "-static-pie";
  });
}

void add_runtime(Words& command, const Fields& settings) {
  const bool is_static = links_statically(command);
  const std::string runtime = settings.one(is_static ? Field::static_runtime : Field::shared_runtime);
  if (runtime.empty()) return;
  // Before the output come no libraries, so the runtime precedes even a libc that the project names.
  command.insert(std::ranges::find(command, "-o"), {is_static ? "-Wl,--push-state,--whole-archive"
                                                              : "-Wl,--push-state,--no-as-needed,-Bdynamic",
                                                    runtime, "-Wl,--pop-state"});
}

/// Whether the project picks a linker, or asks for something in which linkers differ.
bool needs_own_linker(const Words& command) {
  return links_statically(command) ||
         has_option(command, {"-fuse-ld", "--ld-path", "-B", "-flto", "-T", "-Wl,-T", "-Wl,--script",
                              "-Wl,--wrap", "-Wl,-wrap", "-Wl,--defsym", "-Wl,--allow-multiple", "-z"});
}

} // namespace

int link(Words command, const Fields& settings) {
  const bool keeps_linker = !is_own_build() || needs_own_linker(command);
  add_runtime(command, settings);
  if (is_own_build()) command.emplace_back("-w");
  for (std::string& flag : settings.all(Field::extra_flag)) command.push_back(std::move(flag));

  if (Words faster = settings.all(Field::linker_flag); !faster.empty() && !keeps_linker) {
    faster.insert(faster.begin(), command.begin(), command.end());
    if (run(faster, /*silent=*/true) == 0) return 0;
  }
  return run(command);
}

} // namespace cmutate::launcher
