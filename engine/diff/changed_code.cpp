#include "engine/diff/changed_code.hpp"

#include "engine/support/source_names.hpp"

namespace cmutate {

ChangedCode::ChangedCode(const ChangedFiles& changes, std::span<const SourceFile* const> analysed) {
  for (const SourceFile* file : analysed)
    if (std::string name = changes.name_of(file->path); changes.names.contains(name)) {
      now_[name] = file->text;
      names_[file] = std::move(name);
    }
  if (names_.empty()) return;
  // Code may have moved here from any changed source, but only if it is no longer there.
  for (const std::string& name : changes.names) {
    if ((!now_.contains(name) && !is_c_or_cxx_file(name)) ||
        !fs::is_regular_file(fs::symlink_status(changes.earlier_version(name))))
      continue;
    before_[name] = read_file(changes.earlier_version(name));
    if (!now_.contains(name) && fs::is_regular_file(changes.source_root / name))
      now_[name] = read_file(changes.source_root / name);
  }
  match_.emplace(before_, now_);
}

bool ChangedCode::is_changed(const SourceFile& file, const Mutant& mutant) const {
  return is_changed(file) && earlier_files(file, mutant).empty();
}

std::set<std::string> ChangedCode::earlier_files(const SourceFile& file, const Mutant& mutant) const {
  std::set<std::string> files;
  if (const auto name = names_.find(&file); name != names_.end())
    for (const EarlierPlace& place : match_->find(name->second, mutant.span)) files.emplace(place.file);
  return files;
}

bool is_only_reformatted(const ChangedFiles& changes, const std::string& name) {
  const Path before = changes.earlier_version(name);
  const Path now = changes.source_root / name;
  return is_c_or_cxx_file(name) && fs::is_regular_file(before) && fs::is_regular_file(now) &&
         is_same_code(read_file(before), read_file(now));
}

} // namespace cmutate
