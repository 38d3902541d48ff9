#pragma once

#include "engine/model/results.hpp"

#include <nlohmann/json.hpp>

#include <string>

// How values are spelled in JSON, for the report's writer and reader and for the summaries.
namespace cmutate {

using ReportJson = nlohmann::json;

void to_json(ReportJson& json, const Score& score);
void to_json(ReportJson& json, const Thresholds& thresholds);
void from_json(const ReportJson& json, Thresholds& thresholds);
void to_json(ReportJson& json, const PhaseTime& phase);
void from_json(const ReportJson& json, PhaseTime& phase);
void to_json(ReportJson& json, const WorkDone& work);
void from_json(const ReportJson& json, WorkDone& work);
void to_json(ReportJson& json, const ShardMetadata& terms);
void from_json(const ReportJson& json, ShardMetadata& terms);
TestFilter read_test_filter(const ReportJson& json);

/// The scores, subjects, warnings and work of a run.
ReportJson run_overview(const Results& results);

/// Sets `key` to the bytes as text. If they are not UTF-8, `<key>Base64` keeps them exactly.
void put_bytes(ReportJson& object, const std::string& key, const std::string& bytes);
/// Empty if there is no such key.
std::string get_bytes(const ReportJson& object, const std::string& key);

/// Bytes that are not UTF-8 become U+FFFD.
std::string dump_json(const ReportJson& json, int indent = -1);

} // namespace cmutate
