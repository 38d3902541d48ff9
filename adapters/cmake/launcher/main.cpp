// Stands before every compiler and linker command of a shadow build. See protocol.hpp.
#include "adapters/cmake/launcher/launcher.hpp"

#include <iostream>

namespace cmutate::launcher {
namespace {

/// A compiler cache would write outside the copy, and fill the user's cache with mutants.
Words without_caches(Words::const_iterator first, Words::const_iterator last) {
  return {std::find_if_not(first, last, is_compiler_cache), last};
}

int launch(const Words& words) {
  const bool compiles = words.size() > 4 && words[1] == "compile";
  if (!compiles && (words.size() <= 3 || words[1] != "link"))
    throw std::runtime_error("this program is for CMutate's own builds");
  const Path control_folder = words[2];
  const auto bytes = contents_of(control_folder / settings_file);
  if (!bytes) throw std::runtime_error("cannot read its settings in " + control_folder.string());
  const Fields settings(*bytes);

  Words command = without_caches(words.begin() + (compiles ? 4 : 3), words.end());
  if (!compiles) return link(std::move(command), settings);
  if (words[3] != "C" && words[3] != "CXX") return run(command);
  return compile(std::move(command), settings, control_folder);
}

} // namespace
} // namespace cmutate::launcher

int main(int count, char** arguments) {
  try {
    const int code = cmutate::launcher::launch({arguments, arguments + count});
    if (code != 0 && cmutate::launcher::is_own_build()) std::cerr << cmutate::launcher::failure_line << '\n';
    return code;
  } catch (const std::exception& error) {
    std::cerr << "cmutate-launcher: " << error.what() << '\n';
    return 2;
  }
}
