#include "engine/mutants/analysis/source_store.hpp"

#include "engine/support/digest.hpp"
#include "engine/support/error.hpp"

#include <utility>

namespace cmutate {

constexpr std::uintmax_t too_many_source_bytes = std::uintmax_t{1} << 31U;

bool FileAsRead::is_current() const try {
  // File times are too coarse to show every save, so the digest is compared too.
  return version_of(path) == version && digest_of(read_file(path)) == digest;
} catch (const Error&) {
  return false;
}

std::vector<FileAsRead> SourceStore::files_read() {
  const std::scoped_lock lock(mutex_);
  std::vector<FileAsRead> files;
  for (const auto& [path, source] : by_real_path_)
    if (!source.digest.empty()) files.push_back(source.as_read());
  return files;
}

std::vector<Path> SourceStore::copies_of(const StoredSource& source) {
  const std::scoped_lock lock(mutex_);
  return copies_[&source];
}

const StoredSource& SourceStore::get(const Path& path) {
  const std::scoped_lock lock(mutex_);
  const StoredSource*& known = by_any_name_[path.native()];
  if (known != nullptr) return *known;
  const std::optional<Path> original = original_of_ ? original_of_(path) : std::nullopt;
  known = &read(original.value_or(path));
  if (original) copies_[known].push_back(path);
  return *known;
}

const StoredSource& SourceStore::read(const Path& path) {
  std::error_code failure;
  const Path real = fs::canonical(path, failure);
  const auto [entry, is_new] = by_real_path_.try_emplace(failure ? path : real);
  StoredSource& source = entry->second;
  if (!is_new) return source;
  source.path = failure ? path : real;
  if (failure || !fs::is_regular_file(real, failure)) return source;

  if (std::cmp_greater_equal(version_of(real).size, too_many_source_bytes))
    throw Error(real.string() + " has 2 GiB or more, which is more than Clang can parse",
                "Split it, or keep it out of this build.");
  source.is_wanted = wanted_(real);
  // The project itself may be known by a path through a symlink.
  if (const Path normal = normal_path(path); !source.is_wanted && normal != real && wanted_(normal)) {
    source.is_wanted = true;
    source.path = normal;
  }
  source.version = version_of(real);
  try {
    source.text = read_file(real);
  } catch (const Error&) {
    if (version_of(real) != source.version) throw FileWasSaved(real);
    throw;
  }
  source.digest = digest_of(source.text);
  return source;
}

} // namespace cmutate
