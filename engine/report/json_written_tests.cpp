#include "engine/report/json_written_tests.hpp"

#include "engine/report/json_gaps.hpp"

namespace cmutate {
namespace {

ReportJson offered_gap_json(const Gap& gap, const TestOffer& offer, const LineIndex& lines) {
  ReportJson json = gap_json(gap, lines);
  json.erase("steps");
  json.update({{"state", name_of(offer.state)}, {"killed", offer.killed}, {"tests", ReportJson::array()}});
  for (const WrittenTest* test : offer.tests) json["tests"].push_back(test->name);
  if (!offer.reason.empty()) json["whyNoTest"] = offer.reason;
  return json;
}

} // namespace

ReportJson written_tests_json(const std::vector<const WrittenTest*>& tests) {
  ReportJson list = ReportJson::array();
  for (const WrittenTest* test : tests)
    list.push_back(
        {{"name", test->name}, {"file", test->file}, {"code", test->code}, {"kills", test->kills}});
  return list;
}

void put_offer(ReportJson& json, const TestOffer& offer) {
  if (!offer.tests.empty())
    json.update({{"writtenTests", written_tests_json(offer.tests)}, {"caution", written_test_caution}});
  if (!offer.reason.empty()) json["whyNoTest"] = offer.reason;
}

void put_mutant_offer(ReportJson& json, const TestOffer& offer) {
  put_offer(json, offer);
  if (offer.killed > 0) json["suggestion"]["skeleton"] = offer.tests.front()->code;
}

ReportJson writing_json(const WritingOutcome& outcome) {
  const bool has_patch = !outcome.patch.empty();
  ReportJson json = {
      {"tests", written_tests_json(outcome.tests)},
      {"caution", written_test_caution},
      {"gaps", ReportJson::array()},
      {"gapCounts",
       {{"closed", outcome.count(GapState::closed)},
        {"partlyClosed", outcome.count(GapState::partly_closed)},
        {"noTest", outcome.count(GapState::no_test)},
        {"notTried", outcome.count(GapState::not_tried)}}},
      {"possibleBugs", ReportJson::array()},
      {"patch", has_patch ? ReportJson(outcome.patch.native()) : ReportJson()},
      {"applyCommand", has_patch && !outcome.is_applied ? ReportJson(outcome.apply_command) : ReportJson()},
      {"applied", outcome.is_applied},
      {"scores", {{"now", outcome.now}, {"withPatch", outcome.with_patch}}}};
  FileLines lines;
  for (const auto& [gap, offer] : outcome.gaps)
    json["gaps"].push_back(offered_gap_json(*gap, offer, lines.of(*gap->file)));
  for (const PossibleBug& bug : outcome.possible_bugs)
    json["possibleBugs"].push_back(
        {{"function", bug.function}, {"failure", bug.failure}, {"code", bug.code}});
  return json;
}

} // namespace cmutate
