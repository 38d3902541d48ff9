#include "engine/build/runtime/build_record.hpp"

#include "engine/support/stored.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace cmutate {
namespace {

constexpr std::string_view record_format = "build-record/1";

struct StoredRecord {
  std::string id;
  double longest_seconds = 0;
  /// By name, the size and digest of each file of the log.
  std::map<std::string, std::pair<std::size_t, std::string>> files;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredRecord, id, longest_seconds, files)

Path record_file(const Path& folder) {
  return folder.native() + ".record";
}

/// A build that was cut short may have added to the log since.
std::optional<Path> first_damaged_file(const StoredRecord& record, const Path& folder) {
  for (const auto& [name, contents] : record.files)
    if (Path file = folder / name;
        !fs::is_regular_file(file) || digest_of(read_file(file).substr(0, contents.first)) != contents.second)
      return file;
  return std::nullopt;
}

} // namespace

BuildRecord::BuildRecord(Path folder, Observer& observer) : folder_(std::move(folder)) {
  set_aside_if_damaged(record_file(folder_), observer);
  const std::optional<StoredRecord> record = load_stored<StoredRecord>(record_file(folder_), record_format);
  const std::optional<Path> damaged = record ? first_damaged_file(*record, folder_) : std::nullopt;
  if (record && !damaged) {
    id_ = record->id;
    longest_seconds_ = record->longest_seconds;
    fs::create_directories(folder_);
    return;
  }
  if (damaged)
    observer.warn(fmt::format("{} is damaged or missing, so the copy is built anew", damaged->string()));
  std::random_device random;
  id_ = fmt::format("{:08x}{:08x}", random(), random());
  remove_tree(folder_);
  fs::create_directories(folder_);
  save();
}

void BuildRecord::add_build(double seconds) {
  longest_seconds_ = std::max(longest_seconds_, seconds);
  save();
}

void BuildRecord::save() const {
  StoredRecord record{id_, longest_seconds_};
  for (const Path& file : std::vector<Path>(fs::directory_iterator(folder_), {})) {
    if (file.extension() != ".command" && file.extension() != ".slots") continue;
    const std::string bytes = read_file(file);
    record.files[file.filename()] = {bytes.size(), digest_of(bytes)};
  }
  store(record_file(folder_), record_format, record);
}

} // namespace cmutate
