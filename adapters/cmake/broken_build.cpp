#include "adapters/cmake/broken_build.hpp"

#include "adapters/cmake/build_tool.hpp"
#include "adapters/cmake/compile_commands.hpp"
#include "adapters/cmake/tree_copy.hpp"

namespace cmutate::cmake {
namespace {

Path marker_in(const Path& root) {
  return control_folder(root) / "building";
}

} // namespace

Command marked_while_running(Command command, const UserBuild& build, const Path& root) {
  if (build.generator == Generator::ninja) return command;
  constexpr const char* script = R"(: > "$0"; "$@"; code=$?; [ $code -gt 128 ] || rm -f "$0"; exit $code)";
  command.arguments.insert(command.arguments.begin(), {"/bin/sh", "-c", script, marker_in(root)});
  return command;
}

void undo_broken_build(const UserBuild& build, const PathMap& map) {
  const Path& root = map.root();
  const Path marker = marker_in(root);
  if (!fs::exists(marker)) return;
  const fs::file_time_type began = fs::last_write_time(marker);
  std::set<Path> products = build_products(build, map);
  for (const CompileCommand& command : read_compile_commands(map, build.build_root, ""))
    products.insert(command.object);
  for (const Path& product : products)
    if (is_within(product, root) && fs::is_regular_file(product) && fs::last_write_time(product) >= began)
      fs::remove(product);
  fs::remove(marker);
}

void remove_empty_products(const UserBuild& build, const PathMap& map, const Project& project) {
  std::vector<Path> products;
  for (const CompileCommand& command : read_compile_commands(map, build.build_root, ""))
    products.push_back(command.object);
  for (const Target& target : project.targets)
    for (const Path& artifact : target.artifacts) products.push_back(map.to_copy(artifact));
  for (const Path& product : products)
    if (std::error_code missing; is_within(product, map.root()) && fs::file_size(product, missing) == 0)
      fs::remove(product);
}

} // namespace cmutate::cmake
