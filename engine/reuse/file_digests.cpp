#include "engine/reuse/file_digests.hpp"

#include "engine/reuse/variable_names.hpp"
#include "engine/support/error.hpp"
#include "engine/support/stored.hpp"

#include <fmt/format.h>

#include <sys/stat.h>

namespace cmutate {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileDigests::Entry, stamp, digest, searched, variables)

namespace {

constexpr std::string_view file_digests_format = "file digests/1";
/// A larger file is known by its size and time.
constexpr off_t most_hashed_bytes = off_t{512} << 20U;

std::int64_t nanoseconds_in(const timespec& time) {
  return (time.tv_sec * std::int64_t{1'000'000'000}) + time.tv_nsec;
}

std::int64_t time_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return nanoseconds_in(now);
}

std::optional<struct stat> status_of_regular(const Path& file) {
  struct stat status = {};
  return stat(file.c_str(), &status) == 0 && S_ISREG(status.st_mode) ? std::optional(status) : std::nullopt;
}

std::string stamp_for(const struct stat& status) {
  return fmt::format("{} {} {} {}", nanoseconds_in(status.st_ctim), nanoseconds_in(status.st_mtim),
                     status.st_size, status.st_ino);
}

std::string contents_for_digest(const Path& file, const struct stat& status) try {
  return status.st_size > most_hashed_bytes
             ? fmt::format("{} {}", nanoseconds_in(status.st_mtim), status.st_size)
             : read_file(file);
} catch (const Error&) {
  return "unreadable";
}

} // namespace

// File times come from the coarse clock, which lags behind the usual one.
FileDigests::FileDigests(Path cache, std::set<std::string> variables)
    : cache_(std::move(cache)), variables_(std::move(variables)),
      variables_digest_(digest_of(fmt::format("{}", fmt::join(variables_, "=")))),
      made_at_(time_on(CLOCK_REALTIME_COARSE)),
      cached_(load_stored<decltype(cached_)>(cache_, file_digests_format).value_or(decltype(cached_)())) {}

FileDigests::~FileDigests() {
  try {
    if (has_changed_) store(cache_, file_digests_format, used_);
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the next run reads the files again
  }
}

FileDigests::Entry& FileDigests::entry_of(const Path& file) {
  if (auto cached = cached_.extract(file)) used_.insert(std::move(cached));
  return used_[file];
}

FileDigests::Digest FileDigests::of(const Path& file) {
  const std::optional<struct stat> status = status_of_regular(file);
  if (!status) return {};
  Entry& entry = entry_of(file);
  const std::string stamp = stamp_for(*status);
  if (entry.stamp == stamp) return {entry.digest};
  const std::string digest = digest_of(contents_for_digest(file, *status));
  const bool is_new = is_recent(file);
  // A test may write the file that it reads, with the same bytes each time.
  const bool is_same = entry.digest == digest;
  if (!is_same) entry = {.digest = digest};
  entry.stamp = is_new ? "" : stamp;
  has_changed_ = true;
  return {digest, is_same || !is_new};
}

std::set<std::string> FileDigests::variables_in(const Path& file) {
  const std::optional<struct stat> status = status_of_regular(file);
  if (!status) return {};
  of(file);
  Entry& entry = entry_of(file);
  if (entry.searched != variables_digest_) {
    entry.variables = variables_named_in(contents_for_digest(file, *status), variables_);
    entry.searched = variables_digest_;
    has_changed_ = true;
  }
  return entry.variables;
}

// A date in the future means a wrong clock, not a change.
bool FileDigests::is_recent(const Path& file) const {
  struct stat status = {};
  return stat(file.c_str(), &status) == 0 && nanoseconds_in(status.st_ctim) >= made_at_ &&
         nanoseconds_in(status.st_ctim) <= time_on(CLOCK_REALTIME);
}

} // namespace cmutate
