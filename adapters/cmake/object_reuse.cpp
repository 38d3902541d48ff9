#include "adapters/cmake/object_reuse.hpp"

#include "adapters/cmake/launcher/protocol.hpp"
#include "adapters/cmake/location_hazards.hpp"
#include "adapters/cmake/tree_copy.hpp"
#include "adapters/cmake/user_objects.hpp"
#include "engine/support/digest.hpp"

#include <algorithm>
#include <unordered_map>

namespace cmutate::cmake {
namespace {

using launcher::Field;

/// Whether the object is all that the command writes, and holds no path but those of its sources.
bool is_relocatable(const CompileCommand& command, const PathMap& map) {
  const auto starts_with_any = [](const std::string& word, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return word.starts_with(start); });
  };
  const auto is_obstacle = [&](const std::string& word) {
    if (starts_with_any(word, {"@", "--coverage", "-coverage", "-fprofile", "-ftest-coverage",
                               "-gsplit-dwarf", "-save-temps", "-fmodule", "-fplugin",
                               "-fsanitize-ignorelist", "-fsanitize-blacklist", "-MMD"}))
      return true;
    return word.find(map.root().native()) != std::string::npos &&
           !starts_with_any(word, {"/", "-I", "-isystem", "-iquote", "-ffile-prefix-map",
                                   "-fmacro-prefix-map", "-fdebug-prefix-map"});
  };
  return !command.precompiles_header() && std::ranges::none_of(command.arguments, is_obstacle);
}

std::string depfile_word(const Path& file) {
  return replace_all(replace_all(replace_all(file.native(), "$", "$$"), " ", "\\ "), "#", "\\#");
}

class OfferWriter {
public:
  OfferWriter(const PathMap& map, const CopyMounts& mounts, const TestFrameworks& frameworks)
      : map_(map), mounts_(mounts), frameworks_(frameworks) {}

  std::optional<launcher::Fields> offer(const CompileCommand& command, const Path& object,
                                        const std::vector<std::string>& files) {
    const auto stamp = stamp_of(object);
    if (!stamp || stamp->size == 0 || files.empty() || !is_relocatable(command, map_)) return std::nullopt;
    launcher::Fields fields;
    fields.add(Field::object, mounts_.original(object).native());
    fields.add(Field::object_time, std::to_string(stamp->modified));
    for (const std::string& word : command.arguments) fields.add(Field::argument, word);
    std::string depfile;
    for (const std::string& file : files) {
      const Input& input = examine(file);
      if (!input.is_harmless || input.time >= stamp->modified) return std::nullopt;
      depfile += input.depfile_entry;
      if (input.copy.empty()) continue;
      fields.add(Field::original, input.original.native());
      fields.add(Field::copy, input.copy.native());
    }
    fields.add(Field::depfile_text, depfile + "\n");
    return fields;
  }

private:
  struct Input {
    bool is_harmless = false;
    std::int64_t time = 0;
    /// Set if the launcher must compare the two.
    Path original;
    Path copy;
    std::string depfile_entry;
  };

  const Input& examine(const std::string& name) {
    const auto [entry, is_new] = inputs_.try_emplace(name);
    Input& input = entry->second;
    if (!is_new) return input;
    const Path file = name;
    const auto stamp = stamp_of(file);
    if (!stamp) return input;
    const Path copy = map_.to_copy(file);
    const Path seen = map_.to_seen(file);
    Path original = mounts_.original(file);
    input = {.is_harmless = true, .time = stamp->modified, .depfile_entry = " \\\n " + depfile_word(seen)};
    // Under mounts, a link from outside leads into the copy too. The paths that an object holds are the
    // copy's.
    if (copy == file && (!map_.mounted() || original == real_path(file))) {
      input.is_harmless = map_.mounted() || file.native().find("ApprovalTests") == std::string::npos;
    } else if (file.extension() == ".pch" || file.extension() == ".gch") {
      input.is_harmless = is_include_list(file); // what went into CMake's own is listed too
    } else if (is_include_list(file)) {
      input.is_harmless = fs::exists(copy) && read_file(file) == map_.to_user(read_file(copy));
    } else {
      input.is_harmless = map_.mounted() || !may_use_own_location(file, read_file(file), frameworks_);
      input.original = std::move(original);
      input.copy = seen;
    }
    return input;
  }

  const PathMap& map_;
  const CopyMounts& mounts_;
  const TestFrameworks& frameworks_;
  std::unordered_map<std::string, Input> inputs_;
};

} // namespace

void offer_user_objects(const UserBuild& build, const ConfiguredProject& configured, const PathMap& map,
                        const CopyMounts& mounts, const std::vector<CompileCommand>& commands,
                        const TestFrameworks& frameworks) {
  Key key("offers/1");
  key.add("project", configured.key);
  for (const CompileCommand& command : commands)
    key.add("object",
            std::to_string(stamp_of(map.to_user(command.object.native())).value_or(FileStamp{}).changed));
  const Path stamp = control_folder(map.root()) / "offers";
  if (fs::exists(stamp) && read_file(stamp) == key.finish()) return;

  const Dependencies objects = objects_with_current_commands(build, configured, map, commands);
  OfferWriter writer(map, mounts, frameworks);
  for (const CompileCommand& command : commands) {
    const Path file = command.object.native() + std::string(launcher::offer_suffix);
    const auto object = objects.find(map.to_user(command.object.native()));
    const auto offer =
        object == objects.end() ? std::nullopt : writer.offer(command, object->first, object->second);
    if (offer)
      write_file(file, offer->bytes());
    else
      fs::remove(file);
  }
  write_file(stamp, key.finish());
}

} // namespace cmutate::cmake
