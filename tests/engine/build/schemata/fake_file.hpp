#pragma once

#include "engine/mutants/analysis/analysed_file.hpp"

#include <string>

namespace cmutate::test {

/// An `AnalysedFile` built without the analysis. A piece of code means its first occurrence in the text.
struct FakeFile : AnalysedFile {
  FakeFile(const Path& path, std::string text) : AnalysedFile{.source = {path, std::move(text)}} {}

  Span span_of(std::string_view piece) const {
    const auto begin = static_cast<std::uint32_t>(source.text.find(piece));
    return {begin, begin + static_cast<std::uint32_t>(piece.size())};
  }

  Body& function(std::string_view whole) {
    const Span span = span_of(whole);
    const auto brace = static_cast<std::uint32_t>(whole.find('{'));
    source.functions.push_back({.whole = span, .body = {span.begin + brace, span.end}});
    return bodies.emplace_back(Body{.can_count = true, .can_copy = true});
  }

  Loop& loop(std::string_view body) { return loops.emplace_back(Loop{span_of(body).begin}); }

  Switch& add(std::string_view region, std::string mutated, SwitchForm form = SwitchForm::value) {
    Mutant& mutant = source.mutants.emplace_back(Mutant{.id = mutated, .span = span_of(region)});
    for (std::uint32_t index = 0; index < bodies.size(); ++index)
      if (source.functions[index].whole.contains(mutant.span)) mutant.function = index;
    return switches.emplace_back().emplace(Switch{mutant.span, form, std::move(mutated)});
  }
};

} // namespace cmutate::test
