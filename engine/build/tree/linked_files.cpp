#include "engine/build/tree/linked_files.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/file_version.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// What a target's options for the linker name.
struct LinkOptions {
  std::vector<std::string> folders;
  /// The file names that `-l` options stand for.
  std::set<std::string> libraries;
  /// The values of other options, of which some are paths.
  std::vector<std::string> values;

  explicit LinkOptions(const std::vector<std::string>& arguments) {
    const bool is_static = std::ranges::any_of(arguments, [](const std::string& word) {
      return is_among(word, {"-static", "--static", "-static-pie"});
    });
    if (is_static) libraries = {"libc.a", "libstdc++.a"};
    std::string_view last;
    for (const std::string& argument : arguments) {
      const bool is_list = argument.starts_with("-Wl,");
      for (const std::string_view word :
           is_list ? split(argument, ',') : std::vector<std::string_view>{argument}) {
        // A test loads these, and so they count as its own inputs.
        if (is_static || !is_among(word, {"-lc", "-lm", "-ldl", "-lpthread", "-lrt"}))
          read_word(word, last, is_list);
        if (word != "-Wl" && word != "-Xlinker") last = word;
      }
    }
  }

private:
  void read_word(std::string_view word, std::string_view last, bool is_in_list) {
    const auto names_output = [](std::string_view option) {
      return option.starts_with('-') && (contains(option, "-Map") || contains(option, "-dependency-file"));
    };
    if (names_output(word) || (names_output(last) && !contains(last, "=") && !word.starts_with('-'))) return;
    if (last == "-L")
      folders.emplace_back(word);
    else if (last == "-l")
      add_library(word);
    else if (word.starts_with("-L"))
      folders.emplace_back(word.substr(2));
    else if (word.starts_with("-l"))
      add_library(word.substr(2));
    else if (word.starts_with("-T"))
      values.emplace_back(word.substr(2));
    else if (word.starts_with('@') || (word.starts_with('-') && contains(word, "=")))
      values.emplace_back(word.substr(word.find_first_of("@=") + 1));
    else if (!word.starts_with('-') && (is_in_list || last == "-T"))
      values.emplace_back(word);
  }

  void add_library(std::string_view name) {
    if (name.starts_with(':'))
      libraries.emplace(name.substr(1));
    else if (!name.empty())
      libraries.insert({fmt::format("lib{}.a", name), fmt::format("lib{}.so", name)});
  }
};

} // namespace

std::set<Path> LinkedFiles::of(const Target& target) {
  std::set<Path> files = named_in_options(target);
  for (const std::string& word : target.link_arguments)
    if (!word.starts_with('-')) add_path(word, target, files);
  return files;
}

std::string LinkedFiles::version_of_unwatched() {
  std::set<Path> files;
  for (const Target& target : project_.targets) files.merge(named_in_options(target));
  for (const Target& target : project_.targets)
    for (const Path& artifact : target.artifacts) files.erase(artifact);
  const bool has_own_build_folder = !is_within(project_.source_root, project_.build_root);
  std::string versions;
  for (const Path& file : files) {
    std::error_code missing;
    if (file.extension() == ".so" || (has_own_build_folder && is_within(file, project_.build_root)) ||
        !fs::is_regular_file(file, missing))
      continue;
    const FileVersion version = version_of(file);
    versions += fmt::format("{} {} {} {}\n", file.native(), version.modified, version.size, version.inode);
  }
  return versions.empty() ? "" : digest_of(versions);
}

std::set<Path> LinkedFiles::named_in_options(const Target& target) {
  const LinkOptions options(target.link_arguments);
  std::set<Path> files;
  for (const std::string& value : options.values) add_path(value, target, files);
  if (options.libraries.empty()) return files;
  std::set<Path> folders(default_folders().begin(), default_folders().end());
  for (const std::string& folder : options.folders) add_path(folder, target, folders);
  for (const Path& folder : folders)
    for (const std::string& library : options.libraries) files.insert(folder / library);
  return files;
}

/// Ninja links in the top build folder, and Make in the target's own.
void LinkedFiles::add_path(std::string_view text, const Target& target, std::set<Path>& paths) const {
  if (text.empty()) return;
  paths.insert(normal_path(text, project_.build_root));
  paths.insert(normal_path(text, project_.build_root / project_.relative(target.source_directory)));
}

const std::vector<Path>& LinkedFiles::default_folders() {
  if (default_folders_) return *default_folders_;
  std::vector<Path>& folders = default_folders_.emplace();
  folders = {"/usr/local/lib", "/usr/local/lib64"}; // the linker adds these to the compiler's
  if (project_.compilations.empty()) return folders;
  const Compiler& compiler = project_.compilations.front().compiler;
  Command command{{compiler.program, "-print-search-dirs"}, {}, compiler.environment};
  command.environment["LC_ALL"] = "C";
  const std::string output = run_tool(command).output;
  constexpr std::string_view label = "libraries: =";
  for (const std::string_view line : split_lines(output))
    if (line.starts_with(label))
      for (const std::string_view folder : split(line.substr(label.size()), ':'))
        if (std::error_code missing; fs::is_directory(folder, missing))
          folders.push_back(fs::canonical(folder));
  return folders;
}

} // namespace cmutate
