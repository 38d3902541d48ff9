#include "engine/mutants/scope/function_pattern.hpp"

#include "engine/support/error.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace cmutate {
namespace {

std::string_view without_template_arguments(std::string_view name) {
  return name.substr(0, name.find('<'));
}

/// Every way to write the name or a scope around it, each with the qualified name that it stands for.
void add_spellings(std::string_view name, std::map<std::string, std::string>& spellings) {
  for (std::size_t end = name.size(); end != std::string_view::npos && end > 0;
       end = name.rfind("::", end - 1)) {
    const std::string_view qualified = name.substr(0, end);
    spellings.emplace(qualified, qualified);
    for (std::size_t at = qualified.find("::"); at != std::string_view::npos;
         at = qualified.find("::", at + 2))
      spellings.emplace(qualified.substr(at + 2), qualified);
  }
}

} // namespace

FunctionPattern::FunctionPattern(std::string text)
    : text_(std::move(text)), descendants_(text_.starts_with(descendants_prefix)) {
  const std::string name = text_.substr(descendants_ ? descendants_prefix.size() : 0);
  globs_ = name.starts_with("::") ? std::vector{name.substr(2)} : std::vector{name, "*::" + name};
}

bool FunctionPattern::names(std::string_view qualified) const {
  return std::ranges::any_of(globs_, [&](const std::string& glob) { return name_matches(glob, qualified); });
}

bool FunctionPattern::matches(const Function& function) const {
  const std::string_view name = function.name;
  for (std::size_t at = name.find("::"); at != std::string_view::npos; at = name.find("::", at + 2))
    if (names(name.substr(0, at)) || names(without_template_arguments(name.substr(0, at)))) return true;
  if (descendants_)
    return std::ranges::any_of(function.base_classes, [&](const std::string& base) {
      return names(without_template_arguments(base));
    });
  return names(name) || (text_.find('(') != std::string::npos && names(function.signature));
}

void FunctionPattern::require_match(std::span<const SourceFile* const> files) const {
  const auto has_match = [&](const SourceFile* file) {
    return std::ranges::any_of(file->functions, [&](const Function& function) { return matches(function); });
  };
  if (std::ranges::any_of(files, has_match)) return;

  std::map<std::string, std::string> spellings;
  for (const SourceFile* file : files)
    for (const Function& function : file->functions) {
      add_spellings(function.name, spellings);
      for (const std::string& base : function.base_classes)
        add_spellings(without_template_arguments(base), spellings);
    }
  std::vector<std::string> candidates;
  candidates.reserve(spellings.size());
  for (const auto& [spelling, qualified] : spellings) candidates.push_back(spelling);
  std::vector<std::string> offers;
  for (const std::string& match : near_matches(globs_.front(), candidates))
    if (std::ranges::find(offers, spellings[match]) == offers.end()) offers.push_back(spellings[match]);
  throw Error(fmt::format("'{}' matches no file, and no function in the code to mutate", text_),
              suggesting(offers, "`cmutate subjects` lists the functions."));
}

} // namespace cmutate
