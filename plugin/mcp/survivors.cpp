#include "plugin/mcp/survivors.hpp"

#include "adapters/frameworks/frameworks.hpp"
#include "engine/report/diff.hpp"
#include "engine/report/json_gaps.hpp"
#include "engine/report/json_suggestions.hpp"
#include "engine/report/json_summary.hpp"
#include "engine/report/json_written_tests.hpp"
#include "engine/report/reported_mutant.hpp"
#include "engine/support/error.hpp"
#include "engine/support/glob.hpp"
#include "plugin/mcp/answers.hpp"
#include "plugin/mcp/tool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cmutate::mcp {
namespace {

using Names = std::vector<std::string>;

/// Keeps the mutants with a name that `matches`. `kind` is "file", "function" or "subject".
void narrow(std::vector<ReportedMutant>& mutants, const char* kind, const std::string& wanted,
            const std::function<Names(const ReportedMutant&)>& names_of,
            const std::function<bool(const std::string&)>& matches) {
  std::set<std::string> known;
  std::erase_if(mutants, [&](const ReportedMutant& listed) {
    const Names names = names_of(listed);
    known.insert(names.begin(), names.end());
    return std::ranges::none_of(names, matches);
  });
  if (!mutants.empty()) return;
  const Names near = near_matches(wanted, Names(known.begin(), known.end()));
  throw Error(fmt::format("the report has no mutant in the {} `{}`", kind, wanted),
              suggesting(near, "Leave a filter out, or mutate that code with start_run.", "`"));
}

std::vector<ReportedMutant> filtered(const Results& report, const Json& arguments) {
  std::vector<ReportedMutant> mutants = all_reported(report);
  if (const std::string file = arguments.value("file", ""); !file.empty()) {
    const std::string pattern = normal_path(file, report.source_root).lexically_relative(report.source_root);
    narrow(
        mutants, "file", file, [](const ReportedMutant& listed) { return Names{listed.file->path}; },
        [&](const std::string& path) { return pattern == "." || path_matches(pattern, path); });
  }
  if (const std::string function = arguments.value("function", ""); !function.empty())
    narrow(
        mutants, "function", function,
        [](const ReportedMutant& listed) { return Names{listed.mutant->function}; },
        [&](const std::string& name) {
          return name_matches(function, name) || name_matches(function + "::*", name);
        });
  if (const std::string subject = arguments.value("subject", ""); !subject.empty())
    narrow(
        mutants, "declared subject", subject,
        [](const ReportedMutant& listed) { return listed.mutant->subjects; },
        [&](const std::string& name) { return name == subject; });
  return mutants;
}

/// Describes mutants as JSON. It is fastest if they come grouped by file.
class SurvivorWriter {
public:
  SurvivorWriter(const Results& report, const WrittenTests& written, bool in_full)
      : report_(report), written_(written) {
    if (in_full && !written.tests.empty()) gaps_ = find_gaps(report);
    if (in_full) suggester_.emplace(report, known_frameworks());
  }

  Json describe(const FileResults& file, const MutantResult& mutant) {
    if (file_ != &file) enter(file);
    Json json = brief_mutant_json(file, *lines_, mutant);
    if (is_stale_) json["stale"] = true;
    if (!suggester_) return abridged(std::move(json), {.text_bytes = 200});
    Json& tests = json["coveredBy"] = Json::array();
    for (const UnitIndex unit : mutant.status.covered_by) tests.push_back(report_.tests.at(unit).id);
    json["patch"] = patch_of(file, mutant);
    json["suggestion"] = suggestion_json(suggester_->suggest(file, mutant));
    put_mutant_offer(json, offer_for_mutant(written_, mutant, gaps_));
    return abridged(std::move(json), {.text_bytes = 2000, .list_items = 5});
  }

private:
  void enter(const FileResults& file) {
    file_ = &file;
    lines_.emplace(file.text);
    is_stale_ = !is_up_to_date(file, report_.source_root);
  }

  const Results& report_;
  const WrittenTests& written_;
  std::vector<Gap> gaps_;
  std::optional<TestSuggester> suggester_;
  const FileResults* file_ = nullptr;
  std::optional<LineIndex> lines_;
  bool is_stale_ = false;
};

std::vector<Parameter> filter_parameters() {
  return {text("file", "Only in this file, folder or glob, from the source root"),
          text("function",
               "Only in this function, class or namespace, by its qualified name; * stands for any text"),
          text("subject", "Only in this declared subject")};
}

/// The start of an answer about these mutants.
Json answer_on(const Results& report, const std::vector<ReportedMutant>& mutants) {
  Score score;
  for (const ReportedMutant& listed : mutants) score.add(listed.mutant->status.verdict);
  Json answer = {{"sourceRoot", report.source_root.native()}, {"score", score}};
  if (const std::size_t pending = score.count(Verdict::pending); pending > 0)
    answer["note"] =
        fmt::format("Not listed: {}, not run yet or not since the code or tests changed. start_run "
                    "tests them.",
                    counted(pending, "pending mutant"));
  return answer;
}

} // namespace

std::vector<Parameter> gap_parameters() {
  return joined({filter_parameters(), paging_parameters(10)});
}

Json gaps_of(const Results& report, const Json& arguments, const WrittenTests& written) {
  const std::vector<ReportedMutant> mutants = filtered(report, arguments);
  std::set<const MutantResult*> wanted;
  for (const ReportedMutant& listed : mutants) wanted.insert(listed.mutant);
  const std::vector<Gap> gaps = gaps_holding(report, wanted);
  FileLines lines;
  const auto item_at = [&](std::size_t index) {
    Json json = gap_json(gaps[index], lines.of(*gaps[index].file));
    if (!is_up_to_date(*gaps[index].file, report.source_root)) json["stale"] = true;
    Json offer = Json::object();
    put_offer(offer, offer_for(written, gaps[index].mutants()));
    json = abridged(std::move(json), {.text_bytes = 600, .list_items = 20});
    json.update(abridged(std::move(offer), {.text_bytes = 4000, .list_items = 5}));
    return json;
  };
  Json answer = answer_on(report, mutants);
  answer["gaps"] = page_of(gaps.size(), item_at, arguments);
  return answer;
}

std::vector<Parameter> survivor_parameters() {
  const std::vector<Parameter> own = {
      flag("include_uncovered", "Also list the mutants in code that no test runs"),
      with_default(
          one_of("detail", {"brief", "full"},
                 "`full` adds the patch, the covering tests, and a suggested test: the input that would "
                 "kill the mutant, the nearest test, and a skeleton or the test from write_tests"),
          "brief")};
  return joined({filter_parameters(), own, paging_parameters(50)});
}

Json survivors_of(const Results& report, const Json& arguments, const WrittenTests& written) {
  std::vector<ReportedMutant> mutants = filtered(report, arguments);
  Json answer = answer_on(report, mutants);
  const bool uncovered_too = arguments.at("include_uncovered");
  std::erase_if(mutants, [&](const ReportedMutant& listed) {
    const Verdict verdict = listed.mutant->status.verdict;
    return uncovered_too ? !is_alive(verdict) : verdict != Verdict::survived;
  });

  SurvivorWriter writer(report, written, arguments.at("detail") == "full");
  const auto item_at = [&](std::size_t index) {
    return writer.describe(*mutants[index].file, *mutants[index].mutant);
  };
  answer["survivors"] = page_of(mutants.size(), item_at, arguments);
  return answer;
}

} // namespace cmutate::mcp
