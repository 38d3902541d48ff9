#pragma once

#include "engine/gaps/gaps.hpp"
#include "engine/report/json_fields.hpp"
#include "engine/support/text.hpp"

namespace cmutate {

/// The lines of each file, which are indexed on first use.
class FileLines {
public:
  const LineIndex& of(const FileResults& file) {
    return indexes_.try_emplace(&file, file.text).first->second;
  }

private:
  std::map<const FileResults*, LineIndex> indexes_;
};

ReportJson gap_json(const Gap& gap, const LineIndex& lines);
ReportJson gaps_json(std::span<const Gap> gaps);

/// Adds `missing`, `hint` and the other fields on why a mutant is undetected.
void put_explanation(ReportJson& json, const MutantResult& mutant);
/// The mutant must have no hint yet.
void read_explanation(const ReportJson& json, MutantResult& mutant);

} // namespace cmutate
