#include "engine/mutants/exemptions/attachment.hpp"

#include "engine/mutants/exemptions/directives.hpp"
#include "engine/mutants/operators/catalogue.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace cmutate {
namespace {

class DirectiveApplier {
public:
  DirectiveApplier(AnalysedFile& file, std::string_view name, Observer& observer)
      : file_(file), name_(name), observer_(observer), tokens_(file.source.text), lines_(file.source.text) {}

  void obey() {
    const std::vector<Directive> directives = read_directives(tokens_, name_);
    find_blank_lines();
    // Directives on a line come last, so that their reasons override those of a region or function.
    obey_regions(directives);
    for (const Directive& directive : directives)
      if (directive.kind == Directive::Kind::here && !shares_line_with_code(directive))
        obey_above_function(directive);
    for (const Directive& directive : directives) {
      if (directive.kind == Directive::Kind::next_line) exempt(directive, line_span(directive.line + 1));
      if (directive.kind == Directive::Kind::here && shares_line_with_code(directive))
        obey_on_line(directive);
    }
  }

private:
  std::uint32_t start_of(std::uint32_t line) const {
    return line <= lines_.line_count() ? lines_.line_start(line)
                                       : static_cast<std::uint32_t>(tokens_.text().size());
  }

  Span line_span(std::uint32_t line) const { return {start_of(line), start_of(line + 1)}; }
  std::uint32_t line_of(std::uint32_t offset) const { return lines_.position(offset).line; }
  std::string place_of(const Directive& directive) const {
    return fmt::format("{}:{}", name_, directive.line);
  }

  bool shares_line_with_code(const Directive& directive) const {
    const Span line = line_span(directive.line);
    const TokenIndex next = tokens_.from(directive.comment.end);
    return (next > 0 && tokens_.span(next - 1).end > line.begin) ||
           (next < tokens_.size() && tokens_.span(next).begin < line.end);
  }

  void find_blank_lines() {
    std::vector<bool> is_in_comment(lines_.line_count() + 1);
    for (const Span comment : tokens_.comments())
      std::fill(is_in_comment.begin() + line_of(comment.begin),
                is_in_comment.begin() + line_of(comment.end) + 1, true);
    for (std::uint32_t line = 1; line <= lines_.line_count(); ++line)
      if (!is_in_comment[line] && trim(lines_.line_text(line)).empty()) blank_lines_.insert(line);
  }

  /// The first `{` or `;` from here on that is in no bracket.
  TokenIndex end_of_head(TokenIndex index) const {
    while (index < tokens_.size() && !tokens_.is(index, {"{", ";", "}", "#"})) index = tokens_.after(index);
    return index;
  }

  /// The first function that ends after the offset, or null.
  const Function* function_from(std::uint32_t offset) const {
    const std::vector<Function>& functions = file_.source.functions;
    const auto found = std::ranges::partition_point(
        functions, [&](const Function& each) { return each.whole.end <= offset; });
    return found == functions.end() ? nullptr : &*found;
  }

  void warn_of_detached(const Directive& directive) const {
    observer_.warn(fmt::format("{}: this {} is attached to nothing. Put it at the end of a line that is "
                               "mutated, or right above a function",
                               place_of(directive), directive.word));
  }

  void obey_on_line(const Directive& directive) {
    const Span line = line_span(directive.line);
    const Function* function = function_from(line.begin);
    const bool is_in_head =
        function != nullptr && function->whole.begin < line.end && line.end <= function->body.begin;
    if (exempt(directive, line) == 0 && is_in_head && !directive.is_from_mull()) warn_of_detached(directive);
  }

  void obey_above_function(const Directive& directive) {
    const TokenIndex next = tokens_.from(directive.comment.end);
    const TokenIndex head_end = end_of_head(next);
    const auto blank = blank_lines_.upper_bound(directive.line);
    if (head_end >= tokens_.size() ||
        (blank != blank_lines_.end() && *blank <= line_of(tokens_.span(next).begin)))
      return warn_of_detached(directive);
    const std::uint32_t end = tokens_.span(head_end).begin;
    const Function* below = function_from(end);
    const bool is_known = below != nullptr && below->whole.begin <= end;
    if (is_known && below->body.begin >= end) exempt(directive, {directive.comment.end, below->whole.end});
    // An unknown function may lie in an `#if` branch that this build leaves out.
    else if (is_known || tokens_[head_end] != "{" || !has_parameters(next, head_end))
      warn_of_detached(directive);
  }

  bool has_parameters(TokenIndex first, TokenIndex end) const {
    while (first < end && tokens_[first] != "(") first = tokens_.after(first);
    return first < end;
  }

  void obey_regions(const std::vector<Directive>& directives) {
    const Directive* open = nullptr;
    std::vector<const Directive*> mull_starts;
    const auto close_mull_regions = [&](std::uint32_t end) {
      for (const Directive* start : std::exchange(mull_starts, {}))
        exempt(*start, {start_of(start->line), end});
    };
    for (const Directive& directive : directives) {
      const bool starts = directive.kind == Directive::Kind::region_start;
      if (!starts && directive.kind != Directive::Kind::region_end) continue;
      if (!directive.is_from_mull())
        open = starts ? open_region(open, directive) : close_region(open, directive);
      else if (starts)
        mull_starts.push_back(&directive);
      else
        close_mull_regions(start_of(directive.line + 1));
    }
    // Mull lets a region run to the end of the file.
    close_mull_regions(start_of(lines_.line_count() + 1));
    if (open != nullptr)
      throw Error(fmt::format("{}: this cmutate:disable-start is never ended", place_of(*open)),
                  "Add `// cmutate:disable-end` below it.");
  }

  const Directive* open_region(const Directive* open, const Directive& start) const {
    if (open == nullptr) return &start;
    throw Error(fmt::format("{}: this cmutate:disable-start is within the region that begins on line {}",
                            place_of(start), open->line),
                "Regions cannot be nested. End the first one with `// cmutate:disable-end`.");
  }

  const Directive* close_region(const Directive* open, const Directive& end) {
    if (open == nullptr)
      throw Error(fmt::format("{}: this cmutate:disable-end ends no region", place_of(end)),
                  "Add `// cmutate:disable-start` above it, or remove it.");
    exempt(*open, {start_of(open->line), start_of(end.line + 1)});
    return nullptr;
  }

  /// Exempts the mutants that start within the span. Returns how many start there, whatever their operator.
  std::ptrdiff_t exempt(const Directive& directive, Span span) {
    const auto is_named = [&](OperatorUse use) {
      return std::ranges::count(directive.operators, all_operators()[use.rank].name) > 0;
    };
    std::vector<Mutant>& mutants = file_.source.mutants;
    auto mutant = std::ranges::partition_point(
        mutants, [&](const Mutant& each) { return each.span.begin < span.begin; });
    const auto first = mutant;
    for (; mutant != mutants.end() && mutant->span.begin < span.end; ++mutant)
      if (directive.operators.empty() ||
          std::ranges::any_of(file_.operator_uses.at(mutant - mutants.begin()), is_named))
        mutant->exemption = directive.exemption;
    return mutant - first;
  }

  AnalysedFile& file_;
  std::string_view name_;
  Observer& observer_;
  Tokens tokens_;
  LineIndex lines_;
  /// The blank lines outside comments. Such a line detaches a directive from the function below.
  std::set<std::uint32_t> blank_lines_;
};

} // namespace

void obey_directives(AnalysedFile& file, std::string_view file_name, Observer& observer) {
  const std::string& text = file.source.text;
  if (contains(text, "cmutate:") || contains(text, "mull-"))
    DirectiveApplier(file, file_name, observer).obey();
}

} // namespace cmutate
