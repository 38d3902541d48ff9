// A tool of the build: writes the manual page, or rewrites the generated files among the sources.
#include "plugin/reference/generated_files.hpp"
#include "plugin/reference/manual.hpp"

#include <iostream>

int main(int argc, char** argv) try {
  using namespace cmutate;
  const std::string_view job = argc == 3 ? argv[1] : "";
  if (job == "manual-page") {
    write_file(argv[2], manual_as_roff(manual_sections(all_commands())));
  } else if (job == "sources") {
    for (const auto& [file, text] : generated_files(argv[2])) write_file_if_changed(argv[2] / file, text);
  } else {
    std::cerr << "Usage: cmutate_write_reference manual-page FILE | sources ROOT\n";
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
