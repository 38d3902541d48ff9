#include "engine/build/runtime/build_log.hpp"

#include "engine/support/text.hpp"

#include <cstring>

namespace cmutate {

std::vector<BuildStep> read_build_log(const Path& folder, const std::function<Path(const Path&)>& locate) {
  std::vector<BuildStep> steps;
  for (const Path& command_file : std::vector<Path>(fs::directory_iterator(folder), {})) {
    if (command_file.extension() != ".command") continue;
    const Path slots_file = Path(command_file).replace_extension(".slots");
    const std::string command = read_file(command_file);
    const std::vector<std::string_view> words = split(command, '\0');
    const Path program = words.size() < 3 ? Path() : locate(words[0]);
    std::error_code gone;
    if (fs::last_write_time(program, gone) > fs::last_write_time(command_file) || gone) {
      fs::remove(slots_file);
      fs::remove(command_file);
      continue;
    }
    BuildStep& step = steps.emplace_back(BuildStep{program, {words.begin() + 2, words.end() - 1}});
    if (!fs::exists(slots_file)) continue;
    const std::string slots = read_file(slots_file);
    step.reached_slots.resize(slots.size() / sizeof(std::uint32_t));
    std::memcpy(step.reached_slots.data(), slots.data(), step.reached_slots.size() * sizeof(std::uint32_t));
  }
  return steps;
}

} // namespace cmutate
