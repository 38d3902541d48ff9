#pragma once

#include "engine/report/outcome.hpp"
#include "engine/store/comparison.hpp"

#include <nlohmann/json_fwd.hpp>

// How `history` and `compare` print scores and mutants.
namespace cmutate {

/// The change of a score, such as "+2.1". Empty unless both scores exist.
std::string change_text(std::optional<double> before, std::optional<double> after);
nlohmann::ordered_json score_json(const Score& score);

/// A heading with the number of mutants, and a line for each.
std::string records_text(std::string_view heading, const std::vector<MutantRecord>& mutants);
nlohmann::ordered_json records_json(const std::vector<MutantRecord>& mutants);

} // namespace cmutate
