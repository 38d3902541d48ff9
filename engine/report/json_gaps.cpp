#include "engine/report/json_gaps.hpp"

#include "engine/report/diff.hpp"

namespace cmutate {
namespace {

ReportJson ids_of(const std::vector<const MutantResult*>& mutants) {
  ReportJson ids = ReportJson::array();
  for (const MutantResult* mutant : mutants) ids.push_back(mutant->id);
  return ids;
}

} // namespace

ReportJson gap_json(const Gap& gap, const LineIndex& lines) {
  const Position position = editor_position(*gap.file, lines, gap.lead().offset);
  ReportJson json = {{"id", gap.lead_mutant().id},
                     {"title", gap.lead().title},
                     {"kind", name_of(gap.lead().kind)},
                     {"file", gap.file->path},
                     {"line", position.line},
                     {"column", position.column},
                     {"function", gap.lead_mutant().function},
                     {"mutants", ids_of(gap.mutants())}};
  for (const GapStep& step : gap.steps) {
    json["steps"].push_back({{"line", step.line}, {"text", step.text}, {"mutants", ids_of(step.mutants)}});
    if (step.file != gap.file) json["steps"].back()["file"] = step.file->path;
  }
  if (!gap.lead().low_priority.empty()) json["lowPriority"] = gap.lead().low_priority;
  if (gap.is_new()) json["isNew"] = true;
  return json;
}

ReportJson gaps_json(std::span<const Gap> gaps) {
  FileLines lines;
  ReportJson list = ReportJson::array();
  for (const Gap& gap : gaps) list.push_back(gap_json(gap, lines.of(*gap.file)));
  return list;
}

void put_explanation(ReportJson& json, const MutantResult& mutant) {
  if (is_detected(mutant.status.verdict)) return;
  if (const std::string advice = advice_of(mutant); !advice.empty()) json["hint"] = advice;
  if (mutant.reached_around != Span())
    json["reachedAround"] = {mutant.reached_around.begin, mutant.reached_around.end};
  if (mutant.is_ruled_out) json["isRuledOut"] = true;
  if (mutant.status.verdict != Verdict::survived) return;
  const Explanation& why = mutant.status.explanation;
  json["missing"] = name_of(why.missing);
  if (!why.finding.empty()) json["finding"] = why.finding;
  if (why.spread != Spread::none) json["differenceReached"] = name_of(why.spread);
  if (!why.test.empty()) json["seenIn"] = {{"test", why.test}, {"file", why.file}, {"line", why.line}};
  if (why.sanitizers != SanitizerVerdict::untried)
    json["killedBySanitizer"] = why.sanitizers == SanitizerVerdict::killed;
}

void read_explanation(const ReportJson& json, MutantResult& mutant) {
  const ReportJson seen = json.value("seenIn", ReportJson::object());
  Explanation& why = mutant.status.explanation;
  why = {.missing = missing_named(json.value("missing", "")),
         .spread = spread_named(json.value("differenceReached", "")),
         .finding = json.value("finding", ""),
         .test = seen.value("test", ""),
         .file = seen.value("file", ""),
         .line = seen.value("line", 0U)};
  if (json.contains("killedBySanitizer"))
    why.sanitizers =
        json["killedBySanitizer"] == true ? SanitizerVerdict::killed : SanitizerVerdict::survived;
  if (json.contains("reachedAround"))
    mutant.reached_around = {json["reachedAround"].at(0), json["reachedAround"].at(1)};
  mutant.is_ruled_out = json.value("isRuledOut", false);
  // The report's hint begins with the finding.
  const std::string opening = advice_of(mutant);
  const std::string hint = json.value("hint", "");
  mutant.hint = hint.starts_with(opening) ? trim(std::string_view(hint).substr(opening.size())) : hint;
  if (!why.finding.empty()) why.action = mutant.hint;
}

} // namespace cmutate
