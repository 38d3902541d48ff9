#pragma once

#include "engine/model/project.hpp"
#include "engine/mutants/scope/role_signs.hpp"

#include <map>
#include <mutex>
#include <set>

namespace cmutate {

struct FileRole {
  CodeRole role = CodeRole::own;
  /// The path that gives the file its role: the file itself, or the outermost folder with that role.
  Path holder;
};

/// Tells the project's own code from its tests, examples and all that others wrote. Safe on any thread.
class FileRoles {
public:
  FileRoles(const Project& project, TestFrameworks frameworks);

  FileRole of(const Path& file) const;
  /// Whether the target is part of the product, and no test, example or other people's library.
  bool is_product(const Target& target) const { return products_.contains(&target); }
  /// The targets that list the file.
  const std::vector<const Target*>& targets_listing(const Path& file) const;

private:
  FileRole of_folder(const Path& path) const;
  CodeRole classify_folder(const Path& folder) const;
  CodeRole classify_file(const Path& file) const;
  CodeRole classify_listed_file(const Path& file, std::string_view text) const;
  CodeRole role_of_targets_name(const Target& target) const;
  CodeRole classify_target(const Target& target) const;
  CodeRole role_of_target(const Target& target) const { return target_roles_.at(&target); }
  bool is_included_by_own_code(const Path& header) const;
  bool has_own_source(const Path& header) const;
  bool is_copy_of_known_library(const Path& path) const;
  bool is_foreign_checkout(const Path& folder) const;
  bool belongs_to_product(const Target& target) const;
  void find_library_folders();

  const Project& project_;
  TestFrameworks frameworks_;
  /// The source root, or a folder above it if the code lies beside it.
  Path top_;
  std::set<std::string> own_licences_;
  std::map<Path, std::vector<const Target*>> targets_by_source_;
  std::map<const Target*, CodeRole> target_roles_;
  /// Where the product's libraries have sources, whatever such a folder is called.
  std::set<Path> library_folders_;
  std::set<const Target*> products_;

  mutable std::recursive_mutex mutex_;
  mutable std::map<Path, FileRole> known_folders_;
  mutable std::map<Path, FileRole> known_files_;
  /// For each file that has been read for them, the last parts of the names that it includes.
  mutable std::map<Path, std::set<Path>> included_names_;
};

} // namespace cmutate
