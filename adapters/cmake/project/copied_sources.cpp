#include "adapters/cmake/project/copied_sources.hpp"

#include "adapters/cmake/copy/references.hpp"
#include "adapters/cmake/file_state.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/source_names.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <span>

namespace cmutate::cmake {
namespace {

/// The number of names at the end of two paths that are the same.
std::size_t common_ending(const Path& one, const Path& other) {
  if (!one.has_filename() || one.filename() != other.filename()) return 0;
  return 1 + common_ending(one.parent_path(), other.parent_path());
}

class OriginalFinder {
public:
  OriginalFinder(const PathMap& map, const FileListing& listing, const std::set<Path>& inputs)
      : map_(map), inputs_(inputs) {
    for (const Path& file : listing.files) {
      by_name_.emplace(file.filename(), file);
      if (std::error_code missing; inputs.contains(file))
        inputs_by_size_.emplace(fs::file_size(map.to_copy(file), missing), file);
    }
  }

  /// Among equal files, a configure input is the likeliest, and then the one whose path ends most alike. Any
  /// other file must also have the time of the copy, which `file(COPY)` preserves, and no rival.
  std::optional<Path> original_of(const Path& copy) const {
    std::set<Path> candidates;
    for (auto [each, end] = by_name_.equal_range(copy.filename()); each != end; ++each)
      candidates.insert(each->second);
    for (auto [each, end] = inputs_by_size_.equal_range(fs::file_size(copy)); each != end; ++each)
      candidates.insert(each->second);
    if (candidates.empty()) return std::nullopt;
    const std::string text = read_file(copy);
    std::erase_if(candidates, [&](const Path& file) { return read_or_empty(map_.to_copy(file)) != text; });
    const auto second_of = [](const Path& file) { return stamp_or_none(file).modified / 1'000'000'000; };
    std::erase_if(candidates, [&](const Path& file) {
      return !inputs_.contains(file) && second_of(map_.to_copy(file)) != second_of(copy);
    });
    if (text.empty() || candidates.empty()) return std::nullopt;
    const auto likelihood = [&](const Path& file) {
      return std::pair(inputs_.contains(file), common_ending(file, copy));
    };
    const Path best = std::ranges::max(candidates, {}, likelihood);
    const bool has_rival = std::ranges::count(candidates, likelihood(best), likelihood) > 1;
    return has_rival && !inputs_.contains(best) ? std::nullopt : std::optional(best);
  }

private:
  const PathMap& map_;
  const std::set<Path>& inputs_;
  std::multimap<Path, Path> by_name_;
  std::multimap<std::uintmax_t, Path> inputs_by_size_;
};

/// The sources and then the destination. Empty unless the command copies or links.
std::vector<std::string> copy_operands(std::span<const std::string> words) {
  if (words.size() < 3) return {};
  const bool is_cmakes = words[1] == "-E" && (words[2].starts_with("copy") ||
                                              is_among(words[2], {"create_symlink", "create_hardlink"}));
  if (!is_cmakes && !is_among(Path(words[0]).filename().native(), {"cp", "ln"})) return {};
  std::vector<std::string> operands;
  std::ranges::copy_if(words.subspan(is_cmakes ? 3 : 1), std::back_inserter(operands),
                       [](const std::string& word) { return !word.starts_with('-'); });
  return operands;
}

class CopyCommandReader {
public:
  CopyCommandReader(const PathMap& map, const FileListing& listing) : map_(map), listing_(listing) {}

  /// Commands are joined by `&&`, and the first may be a `cd`.
  void read_line(std::string_view line, Path directory) {
    const std::vector<std::string> words = shell_split(replace_all(line, "$$", "$"));
    for (auto first = words.begin(); first != words.end();) {
      const auto last = std::find(first, words.end(), "&&");
      if (last - first == 2 && *first == "cd") directory = normal_path(map_.to_user(first[1]), directory);
      const std::vector<std::string> operands = copy_operands({first, last});
      for (std::size_t index = 0; index + 1 < operands.size(); ++index)
        add(normal_path(map_.to_user(operands[index]), directory),
            normal_path(map_.to_user(operands.back()), directory));
      first = last == words.end() ? last : std::next(last);
    }
  }

  Copies copies;

private:
  /// Whether the destination is a folder that receives the source shows only when the command runs. Both
  /// readings are kept, since a copy that never exists is never compiled.
  void add(const Path& source, const Path& destination) {
    for (auto file = listing_.files.lower_bound(source);
         file != listing_.files.end() && is_within(*file, source); ++file)
      for (const Path& top : {destination, destination / source.filename()})
        if (const Path copy = normal_path(file->lexically_relative(source), top);
            !listing_.files.contains(copy) && may_be_c_or_cxx_file(copy) &&
            (copy.has_extension() || !file->has_extension()))
          copies[copy] = *file;
  }

  const PathMap& map_;
  const FileListing& listing_;
};

} // namespace

Copies copies_by_configuring(const Path& build_root, const PathMap& map, const FileListing& listing,
                             const std::set<Path>& inputs) {
  const OriginalFinder finder(map, listing, inputs);
  Copies copies;
  for (fs::recursive_directory_iterator
           entry(map.to_copy(build_root), fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    const Path& file = entry->path();
    if (is_among(file.filename().native(), {"CMakeFiles", ".o", ".cmake", ".git", "_deps", "Makefile"})) {
      entry.disable_recursion_pending();
      continue;
    }
    const Path copy = map.to_user(file.native());
    if (entry->is_symlink() || !entry->is_regular_file() || !may_be_c_or_cxx_file(file) ||
        listing.files.contains(copy))
      continue;
    if (std::optional<Path> original = finder.original_of(file)) copies[copy] = std::move(*original);
  }
  return copies;
}

Copies copies_by_building(const Path& build_root, const PathMap& map, const FileListing& listing) {
  CopyCommandReader reader(map, listing);
  for (const Path& file : rule_files(map.to_copy(build_root))) {
    const std::string rules = read_file(file);
    for (const std::string_view line : split_lines(rules))
      for (const std::string_view start : {"\t", "  COMMAND = ", "  PRE_LINK = ", "  POST_BUILD = "})
        if (line.starts_with(start)) reader.read_line(line.substr(start.size()), build_root);
  }
  return std::move(reader.copies);
}

} // namespace cmutate::cmake
