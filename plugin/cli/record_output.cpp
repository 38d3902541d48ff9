#include "plugin/cli/record_output.hpp"

#include "engine/report/json_fields.hpp"
#include "engine/support/printable.hpp"

#include <fmt/core.h>

namespace cmutate {

std::string change_text(std::optional<double> before, std::optional<double> after) {
  return before && after ? fmt::format("{:+.1f}", *after - *before) : "";
}

nlohmann::ordered_json score_json(const Score& score) {
  return ReportJson(score);
}

std::string records_text(std::string_view heading, const std::vector<MutantRecord>& mutants) {
  std::string text = fmt::format("{}: {}\n", heading, mutants.size());
  for (const MutantRecord& mutant : mutants)
    text += printable(fmt::format("  {}:{}: {}{}{} [{}] {}", mutant.file, mutant.line,
                                  name_of(mutant.verdict), mutant.function.empty() ? "" : " in ",
                                  mutant.function, mutant.operator_name, mutant.id)) +
            "\n";
  return text;
}

nlohmann::ordered_json records_json(const std::vector<MutantRecord>& mutants) {
  auto list = nlohmann::ordered_json::array();
  for (const MutantRecord& mutant : mutants)
    list.push_back({{"id", mutant.id},
                    {"file", mutant.file},
                    {"line", mutant.line},
                    {"function", mutant.function},
                    {"operator", mutant.operator_name},
                    {"replacement", mutant.replacement},
                    {"verdict", name_of(mutant.verdict)}});
  return list;
}

} // namespace cmutate
