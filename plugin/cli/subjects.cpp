#include "adapters/frameworks/frameworks.hpp"
#include "engine/mutants/inventory/inventory.hpp"
#include "engine/mutants/scope/target_files.hpp"
#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"
#include "plugin/cli/open_project.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cmutate {
namespace {

struct FunctionCount {
  std::string name;
  std::string signature;
  std::string file;
  std::uint32_t line = 0;
  std::size_t mutants = 0;
};

struct SubjectCount {
  bool declared = false;
  std::size_t mutants = 0;
  /// By file and function, and so in order of position.
  std::map<std::pair<std::uint32_t, std::optional<std::uint32_t>>, FunctionCount> functions;
};

/// The empty name stands for code that is in no subject or target.
using SubjectCounts = std::map<std::string, SubjectCount>;

/// For each file. Outside the declared subjects, any target can serve as one.
std::vector<std::vector<std::string>> targets_by_file(const Project& project, const Inventory& inventory) {
  const FileRoles roles(project, known_frameworks());
  const TargetFiles target_files(project, roles);
  std::vector<std::vector<std::string>> targets;
  for (const AnalysedFile& file : inventory.files) {
    std::vector<std::string> products;
    std::vector<std::string> others;
    for (const Target& target : project.targets)
      if (target_files.belongs_to(file.source.path, target))
        (roles.is_product(target) ? products : others).push_back(target.name);
    if (others.empty()) others.emplace_back();
    targets.push_back(products.empty() ? others : products);
  }
  return targets;
}

SubjectCounts count_by_subject(const Request& request, const Project& project, const Inventory& inventory) {
  const std::vector<std::vector<std::string>> targets = targets_by_file(project, inventory);
  std::vector<LineIndex> lines;
  lines.reserve(inventory.files.size());
  for (const AnalysedFile& file : inventory.files) lines.emplace_back(file.source.text);

  SubjectCounts counts;
  if (scope_words(request.settings.scope).empty())
    for (const Subject& subject : project.subjects) counts[subject.name].declared = true;
  for (const ScopedMutant& scoped : inventory.in_scope) {
    const SourceFile& file = inventory.file_of(scoped);
    const Mutant& mutant = inventory.mutant_of(scoped);
    if (mutant.exemption) continue;
    const Function outside{.whole = mutant.span};
    const Function& function = mutant.function ? file.functions.at(*mutant.function) : outside;
    const FunctionCount blank{function.name, function.signature, project.relative(file.path),
                              lines[scoped.file].position(function.whole.begin).line};
    for (const std::string& name : scoped.subjects.empty() ? targets[scoped.file] : scoped.subjects) {
      // A subject may take the name of its target and only part of its code.
      const bool is_taken = scoped.subjects.empty() && request.subject_settings.contains(name);
      SubjectCount& subject = counts[is_taken ? "" : name];
      subject.declared = !scoped.subjects.empty();
      ++subject.mutants;
      ++subject.functions.try_emplace({scoped.file, mutant.function}, blank).first->second.mutants;
    }
  }
  return counts;
}

nlohmann::ordered_json subjects_as_json(const SubjectCounts& counts) {
  auto subjects = nlohmann::ordered_json::array();
  for (const auto& [name, subject] : counts) {
    auto functions = nlohmann::ordered_json::array();
    for (const auto& [key, function] : subject.functions)
      functions.push_back({{"name", function.name},
                           {"signature", function.signature},
                           {"file", function.file},
                           {"line", function.line},
                           {"mutants", function.mutants}});
    subjects.push_back({{"name", name},
                        {"declared", subject.declared},
                        {"mutants", subject.mutants},
                        {"functions", functions}});
  }
  return {{"subjects", subjects}};
}

std::string subjects_as_text(const SubjectCounts& counts, const TerminalStyle& style) {
  std::string text;
  for (const auto& [name, subject] : counts) {
    const std::string title =
        name.empty() ? "In no subject" : (subject.declared ? "Subject " : "Target ") + printable(name);
    text += fmt::format("{}: {}\n", style.paint(Ink::bold, title), counted(subject.mutants, "mutant"));
    for (const auto& [key, function] : subject.functions)
      text +=
          fmt::format("{:>6}  {}  {}\n", function.mutants,
                      key.second ? printable(function.signature) : "(outside functions)",
                      style.paint(Ink::faint, fmt::format("{}:{}", printable(function.file), function.line)));
  }
  return text.empty() ? "There is nothing to mutate in this scope.\n" : text;
}

Inventory mutants_if_any(const OpenProject& project, Observer& observer) try {
  return find_mutants(project.request(), project.tools(), observer);
} catch (const NothingToMutate& nothing) {
  observer.warn(nothing.what());
  return {};
}

int list_subjects(Invocation& invocation) {
  const OpenProject project(invocation, invocation.operands(), OpenProject::Writes::work_files);
  const Inventory inventory = mutants_if_any(project, invocation.observer());
  const SubjectCounts counts = count_by_subject(project.request(), project.tools().project(), inventory);
  if (invocation.json())
    invocation.print_json(subjects_as_json(counts));
  else
    invocation.print(subjects_as_text(counts, invocation.style()));
  return 0;
}

} // namespace

CliCommand subjects_command() {
  return {.name = "subjects",
          .summary = "List the subjects and their functions, with the number of mutants in each",
          .operands = {"[SCOPE...]", 0, Operands::unlimited},
          .option_groups = {project_options(),
                            run_options({"--subject", "--since", "--operators", "--jobs", "--wait"})},
          .action = list_subjects,
          .examples = {"cmutate subjects", "cmutate subjects src/cart.cpp --operators full"}};
}

} // namespace cmutate
