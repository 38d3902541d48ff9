#include "adapters/cmake/launcher/launcher.hpp"

#include <fstream>

namespace cmutate::launcher {
namespace {

void tally(const Path& control_folder, char letter) {
  std::ofstream(control_folder / tally_file, std::ios::app) << letter;
}

// GCC takes a precompiled header only as the very first include, so the prelude cannot go before it. It goes
// into it instead. Its users then include a wrapper, for which GCC finds the same precompiled header; where
// GCC rejects that, the wrapper's text still puts the prelude first.
Path wrapper_of(const std::string& header) {
  return header + ".cmutate.h";
}

void wrap_precompiled_header(const Path& precompiled, const std::string& prelude) {
  const Path header = fs::absolute(precompiled).replace_extension();
  const Path wrapper = wrapper_of(header);
  std::ofstream(wrapper) << "#include \"" << prelude << "\"\n#include \"" << header.native() << "\"\n";
  const Path link = wrapper.native() + ".gch";
  fs::remove(link);
  fs::create_symlink(precompiled.filename(), link);
}

void include_first(Words& command, const std::string& prelude) {
  const Path output = option_value(command, "-o");
  auto first = std::ranges::find_if(command, [](const std::string& word) {
    return word.starts_with("-include") || word.starts_with("--include");
  });
  if (output.extension() == ".gch") {
    wrap_precompiled_header(output, prelude);
  } else if (command.end() - first > 1 && fs::exists(wrapper_of(first[1]))) {
    first[1] = wrapper_of(first[1]);
    return;
  }
  if (first != command.end() && first != command.begin() && first[-1].starts_with("-X")) --first;
  command.insert(first, {"-include", prelude});
}

} // namespace

int compile(Words command, const Fields& settings, const Path& control_folder) {
  if (is_own_build() && reuse_object(command)) {
    tally(control_folder, tally_reused);
    return 0;
  }
  if (const std::string prelude = settings.one(Field::prelude); !prelude.empty())
    include_first(command, is_own_build() ? prelude : (control_folder / quiet_prelude_file).native());
  const bool debugs = std::ranges::count(command, "-g") + std::ranges::count(command, "-ggdb") > 0;
  if (const std::string lean = settings.one(Field::debug_flag); debugs && !lean.empty())
    command.push_back(lean);
  // In both compilers this outranks -Werror, -Werror=..., -pedantic-errors and pragmas.
  if (is_own_build()) command.emplace_back("-w");
  for (std::string& flag : settings.all(Field::extra_flag)) command.push_back(std::move(flag));
  const int code = run(command);
  if (code == 0) tally(control_folder, tally_compiled);
  return code;
}

} // namespace cmutate::launcher
