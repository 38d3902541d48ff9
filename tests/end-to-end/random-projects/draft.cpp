#include "tests/end-to-end/random-projects/draft.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate::test {

std::string filled(std::string text, const std::map<std::string, std::string>& values) {
  for (const auto& [key, value] : values) text = replace_all(text, fmt::format("%{}%", key), value);
  return text;
}

bool ProjectDraft::has_one_in(unsigned count, const std::string& feature) {
  if (!random.one_in(count)) return false;
  project.features.insert(feature);
  return true;
}

std::string ProjectDraft::feature_among(const std::vector<std::string>& features) {
  return *project.features.insert(random.among(features)).first;
}

std::string ProjectDraft::label(const std::string& name, unsigned mutants, bool runs) {
  mutant_count += mutants;
  project.line_runs[name] = runs;
  return "// " + name;
}

void ProjectDraft::add_function(const std::string& signature, const std::string& body,
                                const std::string& helpers) {
  const bool is_inline = defines_all_in_header || has_one_in(8, "inline-function");
  if (!is_inline) header += signature + ";\n";
  (is_inline ? header : source) +=
      fmt::format("{}{}{} {{\n{}}}\n", helpers, is_inline ? "static inline " : "", signature, body);
}

void ProjectDraft::add_library(const std::string& name, const std::string& extension,
                               const std::string& text) {
  const std::string file = fmt::format("{}/{}.{}", code_folder, name, extension);
  project.files[file] = text;
  cmake += fmt::format("add_library({} {} \"{}\")\n", name,
                       library_type == "INTERFACE" ? "SHARED" : library_type, file);
}

std::string ProjectDraft::test_in(const std::string& program, const std::string& name,
                                  const std::string& body) {
  programs[program].tests[name] = body;
  return fmt::format("add_test(NAME {0} COMMAND {1} {0})\n", name, program);
}

} // namespace cmutate::test
