#include "engine/mutants/inventory/analyser.hpp"

#include "engine/build/tree/build_tree.hpp"
#include "engine/support/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

namespace cmutate {
namespace {

BuildTree built_plain_tree(const Tools& tools, const Settings& settings, Observer& observer) {
  BuildTree tree(tools, settings, observer, plain_build_tree, {settings.tests});
  tree.build_plain();
  return tree;
}

bool has_text_of(const Path& copy, const Path& original) {
  std::error_code missing;
  return fs::is_regular_file(copy, missing) && fs::is_regular_file(original, missing) &&
         read_file(copy) == read_file(original);
}

/// A link in the build folder of the project's copy may lead to that copy's sources.
std::optional<Path> original_in_shadow(const Path& file, const Project& project, const ShadowBuild& shadow) {
  const Path normal = normal_path(file);
  if (const auto copy = project.copies.find(shadow.to_user(normal.native())); copy != project.copies.end())
    return has_text_of(file, copy->second) ? std::optional(copy->second) : std::nullopt;
  std::error_code missing;
  const Path real = fs::canonical(file, missing);
  const Path linked = shadow.to_user(real.native());
  return real != normal && linked != real && has_text_of(file, linked) ? std::optional(linked) : std::nullopt;
}

} // namespace

Analysis Analyser::run(AnalysisRequest request) const {
  const Project& project = tools_.project();
  std::atomic<bool> lacks_copy = std::ranges::any_of(request.compilations, [&](const Compilation& each) {
    return project.copies.contains(each.source) && !fs::exists(each.source);
  });
  request.original_of = [&](const Path& file) -> std::optional<Path> {
    const auto copy = project.copies.empty() ? project.copies.end() : project.copies.find(normal_path(file));
    if (copy == project.copies.end() || !fs::exists(file)) return std::nullopt;
    if (has_text_of(file, copy->second)) return copy->second;
    lacks_copy = true;
    return std::nullopt;
  };
  Analysis analysis = lacks_copy ? Analysis() : analyse(request, observer_);
  if (!lacks_copy && std::ranges::none_of(analysis.failures, &ParseFailure::missing_include)) return analysis;

  observer_.begin("Building the generated files", 0);
  const BuildTree tree = built_plain_tree(tools_, settings_, observer_);
  request.compilations = tree.shadow().compilations_with_generated_files();
  std::erase_if(request.compilations, [](const Compilation& each) { return !fs::exists(each.source); });
  request.original_of = [&](const Path& file) { return original_in_shadow(file, project, tree.shadow()); };
  const std::size_t parsed = analysis.files_parsed;
  analysis = analyse(request, observer_);
  analysis.files_parsed += parsed;
  return analysis;
}

void Analyser::warn_of_failures(const Analysis& analysis) const {
  const Project& project = tools_.project();
  for (const ParseFailure& failure : analysis.failures)
    observer_.warn(fmt::format("{} is not mutated, because Clang cannot parse it: {}",
                               project.relative(failure.source), failure.first_diagnostic));
  for (const auto& [file, by_line] : analysis.unparsed_code)
    for (const auto& [line, code] : by_line)
      observer_.warn(fmt::format("{} at {}:{} is not mutated, because Clang cannot parse it: {}",
                                 code.function.empty() ? "the declaration" : "the function " + code.function,
                                 project.relative(file), line, code.diagnostic));
  for (const auto& [file, lines] : analysis.unparsed_branches)
    for (const std::uint32_t line : lines)
      observer_.warn(
          fmt::format("the #if branch at {}:{} is not mutated, because Clang cannot parse the file "
                      "with the branches that the compiler takes",
                      project.relative(file), line));
}

void Analyser::refuse(const ParseFailure& failure) const {
  // If the project itself does not build, that is the error to give.
  built_plain_tree(tools_, settings_, observer_);
  throw Error(fmt::format("nothing can be mutated, because Clang cannot parse {}: {}",
                          tools_.project().relative(failure.source), failure.first_diagnostic),
              "CMutate finds mutants with libclang, and could not leave that place out. "
              "Choose other files, or rewrite it.");
}

} // namespace cmutate
