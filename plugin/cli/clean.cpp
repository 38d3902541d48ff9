#include "engine/model/report_files.hpp"
#include "engine/os/linux/folder_lock.hpp"
#include "engine/support/printable.hpp"
#include "plugin/cli/invocation.hpp"

#include <nlohmann/json.hpp>

namespace cmutate {
namespace {

std::vector<Path> entries_of(const Path& folder) {
  std::error_code missing;
  return {fs::directory_iterator(folder, missing), {}};
}

int clean_action(Invocation& invocation) {
  const BuildLocation location = locate_build(invocation.build_request());
  const Settings settings = invocation.settings(location);
  const bool reports_too = invocation.has("--all") && fs::exists(settings.reports_dir);
  const Path work = work_root(location);
  std::vector<FolderLock> locks;
  if (reports_too) locks.emplace_back(settings.reports_dir, settings.wait, invocation.observer());
  for (const Path& configuration : entries_of(work))
    if (fs::is_directory(configuration))
      locks.emplace_back(configuration, settings.wait, invocation.observer());

  std::vector<std::string> removed;
  if (fs::exists(work)) removed.push_back(work);
  // The reports folder may be one of the user's own, so only what CMutate put there goes.
  for (const Path& entry : reports_too ? entries_of(settings.reports_dir) : std::vector<Path>())
    if (is_report_file(entry.filename().native())) removed.push_back(entry);
  std::string text;
  for (const std::string& path : removed) {
    if (path == work)
      remove_work_root(work);
    else
      remove_tree(path);
    text += "Removed " + printable(path) + "\n";
  }
  if (invocation.json())
    invocation.print_json({{"removed", removed}});
  else
    invocation.print(removed.empty() ? "There is nothing to remove.\n" : text);
  return 0;
}

} // namespace

CliCommand clean_command() {
  return {.name = "clean",
          .summary = "Delete CMutate's work files",
          .option_groups = {{{"--all", "",
                              "Delete the reports, the written tests, the logs and the history too"}},
                            project_options(),
                            run_options({"--wait"})},
          .action = clean_action,
          .examples = {"cmutate clean", "cmutate clean --all -B out/debug"}};
}

} // namespace cmutate
