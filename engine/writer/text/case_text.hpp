#pragma once

#include "engine/writer/naming/test_name.hpp"
#include "engine/writer/text/scenario_text.hpp"

namespace cmutate::writer {

using Lines = std::vector<std::string>;

void add_indented(Lines& text, const Lines& more, const std::string& indent);

/// One part of the body of a test.
struct CaseText {
  ScenarioText text;
  /// What sets it apart from the other cases.
  std::string remark;
  bool is_failure = false;
  /// The number of lines that make and free its objects, if its last call leaves these fit for another. Else
  /// 0.
  std::size_t setup_size = 0;
};

/// Scenarios that differ only in one call make one case.
std::vector<CaseText> case_texts(std::span<const KillingScenario* const> scenarios,
                                 std::span<const Behaviour> behaviours, const Title& title, const Api& api,
                                 const CodeStyle& style);

/// Several cases get blocks of their own, so that their variables stay apart, and a comment each where that
/// tells them apart.
Lines body_of(const std::vector<CaseText>& cases, const CodeStyle& style, bool follows_statement);

} // namespace cmutate::writer
