#include "engine/reuse/outline.hpp"

#include "engine/support/digest.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace cmutate {
namespace {

/// A text without what the compiler ignores: comments, and the width of white space.
class NormalisedText {
public:
  NormalisedText(std::string_view text, const LineMacros& words)
      : text_(text), words_(words), tokens_(lex(text)), lines_(text) {}

  std::span<const Lexeme> tokens_in(Span span) const {
    const auto from = [&](std::uint32_t offset) {
      return std::ranges::lower_bound(tokens_, offset, {},
                                      [](const Lexeme& token) { return token.span.begin; });
    };
    return {from(span.begin), from(span.end)};
  }

  /// Keeps whether there was space between two tokens, since that shows when a macro makes a string of them.
  std::string of(Span span) const {
    const std::span<const Lexeme> tokens = tokens_in(span);
    const bool knows_line = words_.everywhere() || std::ranges::any_of(tokens, [&](const Lexeme& token) {
                              return token.kind == LexemeKind::identifier && !token.in_directive &&
                                     words_.has(token.span.in(text_));
                            });
    std::string normalised;
    const Lexeme* last = nullptr;
    for (const Lexeme& token : tokens) {
      const Span gap{last == nullptr ? token.span.begin : last->span.end, token.span.begin};
      const bool new_line = last == nullptr || gap.in(text_).find('\n') != std::string_view::npos;
      if (knows_line && new_line)
        normalised += "\n" + std::to_string(lines_.position(token.span.begin).line) + ":";
      // Within a directive, a backslash or a comment may join lines, so there the gap counts as it is.
      if (last != nullptr && last->in_directive && new_line)
        normalised += token.in_directive ? gap.in(text_) : "\n";
      else if (gap.size() > 0)
        normalised += ' ';
      normalised += token.span.in(text_);
      last = &token;
    }
    return normalised;
  }

  /// True if the span holds a directive whose effect lasts beyond it.
  bool acts_beyond(Span span) const {
    static const std::set<std::string_view> lasting = {"define", "undef", "include", "pragma", "line"};
    return std::ranges::any_of(tokens_in(span), [&](const Lexeme& token) {
      return token.in_directive && lasting.contains(token.span.in(text_));
    });
  }

private:
  std::string_view text_;
  const LineMacros& words_;
  std::vector<Lexeme> tokens_;
  LineIndex lines_;
};

/// Two pieces of one name, as in the branches of an `#if`, count as one.
void add_piece(std::map<Fingerprint, BodyDigest>& pieces, Fingerprint print, BodyDigest piece) {
  const auto [known, is_new] = pieces.try_emplace(print, piece);
  if (is_new) return;
  known->second.digest = digest_of(known->second.digest + piece.digest);
  known->second.traced = known->second.traced && piece.traced;
}

/// Collects the text between pieces, which must come in order. Adding or removing a piece does not change it.
class Rest {
public:
  explicit Rest(const NormalisedText& normalised) : text_(normalised) {}

  /// Returns a digest of the piece's tokens and of its position in the rest.
  std::string cut_out(Span piece) {
    add_up_to(piece.begin);
    from_ = std::max(from_, piece.end);
    return digest_of(std::to_string(rest_.size()) + " " + text_.of(piece));
  }

  std::string finish() {
    add_up_to(std::numeric_limits<std::uint32_t>::max());
    return digest_of(rest_);
  }

private:
  void add_up_to(std::uint32_t end) {
    const Span part{from_, std::max(from_, end)};
    if (const std::span<const Lexeme> tokens = text_.tokens_in(part); !tokens.empty())
      rest_ += text_.of(part) + (tokens.back().in_directive ? "\n" : " ");
  }

  const NormalisedText& text_;
  std::string rest_;
  std::uint32_t from_ = 0;
};

} // namespace

LineMacros::LineMacros(std::span<const std::string> texts) {
  std::map<std::string, std::vector<std::string>, std::less<>> macros_using;
  for (const std::string& text : texts) {
    everywhere_ = everywhere_ || text.find("source_location") != std::string::npos ||
                  text.find("__builtin_LINE") != std::string::npos;
    if (text.find("define") == std::string::npos) continue;
    std::string_view macro;
    std::string_view last;
    for (const Lexeme& token : lex(text)) {
      const std::string_view word = token.span.in(text);
      if (!token.in_directive)
        macro = {};
      else if (last == "define")
        macro = word;
      else if (!macro.empty() && token.kind == LexemeKind::identifier)
        macros_using[std::string(word)].emplace_back(macro);
      last = word;
    }
  }
  for (std::vector<std::string> open(words_.begin(), words_.end()); !open.empty();) {
    const std::vector<std::string> users = std::move(macros_using[open.back()]);
    open.pop_back();
    for (const std::string& macro : users)
      if (words_.insert(macro).second) open.push_back(macro);
  }
}

Outline outline_of_code(const std::string& name, const SourceFile& file, const std::vector<bool>& traced,
                        const LineMacros& words) {
  const NormalisedText normalised(file.text, words);
  Outline outline;
  Rest rest(normalised);
  std::vector<std::size_t> in_order(file.functions.size());
  std::iota(in_order.begin(), in_order.end(), 0);
  std::ranges::sort(in_order, {}, [&](std::size_t index) { return file.functions[index].body; });
  for (const std::size_t index : in_order) {
    const Function& function = file.functions[index];
    if (function.acts_without_call || normalised.acts_beyond(function.body)) continue;
    add_piece(outline.functions, fingerprint_of(function.signature, name),
              {function.name, rest.cut_out(function.body), traced[index]});
  }
  outline.rest = rest.finish();
  return outline;
}

Outline outline_of_tests(const std::string& name, std::string_view text, const TestSource& source,
                         const LineMacros& words) {
  const NormalisedText normalised(text, words);
  Outline outline;
  Rest rest(normalised);
  for (const CaseBlock& block : source.cases()) {
    if (normalised.acts_beyond(block.span)) continue;
    add_piece(outline.cases, fingerprint_of(block.name, name), {block.name, rest.cut_out(block.span)});
  }
  outline.rest = rest.finish();
  return outline;
}

} // namespace cmutate
