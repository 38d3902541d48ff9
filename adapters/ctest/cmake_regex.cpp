#include "adapters/ctest/cmake_regex.hpp"

#include <iterator>
#include <utility>

namespace cmutate {

/// Translates a pattern into the steps of a Thompson automaton.
class CMakeRegex::Parser {
public:
  explicit Parser(std::string_view pattern) : pattern_(pattern) {}

  std::optional<std::vector<Step>> parse() {
    Fragment whole = alternatives();
    if (!valid_ || !at_end()) return std::nullopt;
    whole.steps.push_back({.operation = Operation::accept});
    return std::move(whole.steps);
  }

private:
  /// The limit of the newest CMake. It also bounds this parser's recursion.
  static constexpr int most_groups = 31;

  struct Fragment {
    std::vector<Step> steps;
    bool may_be_empty = true;

    void append(const Fragment& other) { steps.insert(steps.end(), other.steps.begin(), other.steps.end()); }
  };

  Fragment alternatives() {
    Fragment result = sequence();
    while (valid_ && take('|')) {
      const Fragment other = sequence();
      result.steps.push_back({Operation::jump, std::ssize(other.steps) + 1});
      result.steps.insert(result.steps.begin(), {Operation::fork, std::ssize(result.steps) + 1});
      result.append(other);
      result.may_be_empty = result.may_be_empty || other.may_be_empty;
    }
    return result;
  }

  Fragment sequence() {
    Fragment result;
    while (valid_ && !at_end() && !next_is('|') && !next_is(')')) {
      const Fragment piece = repeated(atom());
      result.append(piece);
      result.may_be_empty = result.may_be_empty && piece.may_be_empty;
    }
    return result;
  }

  Fragment repeated(Fragment piece) {
    const bool star = take('*');
    const bool loops = star || take('+');
    const bool skippable = star || (!loops && take('?'));
    if (loops) {
      if (piece.may_be_empty) return refuse();
      piece.steps.push_back({Operation::fork, -std::ssize(piece.steps)});
    }
    if (skippable) {
      piece.steps.insert(piece.steps.begin(), {Operation::fork, std::ssize(piece.steps) + 1});
      piece.may_be_empty = true;
    }
    return piece;
  }

  Fragment atom() {
    if (take('*') || take('+') || take('?')) return refuse();
    if (take('^')) return {{{Operation::at_start}}};
    if (take('$')) return {{{Operation::at_end}}};
    if (take('.')) return one_of(ByteSet().set());
    if (take('[')) return byte_class();
    if (take('(')) return group();
    if (take('\\') && at_end()) return refuse();
    return one_of(ByteSet().set(next_byte()));
  }

  Fragment group() {
    if (++groups_ > most_groups) return refuse();
    Fragment inner = alternatives();
    if (!take(')')) return refuse();
    return inner;
  }

  Fragment byte_class() {
    const bool negated = take('^');
    ByteSet bytes;
    if (next_is(']') || next_is('-')) bytes.set(next_byte());
    while (!at_end() && !next_is(']')) {
      const std::size_t byte = next_byte();
      if (byte != '-' || at_end() || next_is(']')) {
        bytes.set(byte);
        continue;
      }
      const std::size_t low = static_cast<unsigned char>(pattern_[position_ - 2]);
      const std::size_t high = next_byte();
      if (low > high) return refuse();
      for (std::size_t member = low; member <= high; ++member) bytes.set(member);
    }
    if (!take(']')) return refuse();
    return one_of(negated ? ~bytes : bytes);
  }

  static Fragment one_of(const ByteSet& bytes) { return {{{Operation::byte, 0, bytes}}, false}; }

  Fragment refuse() {
    valid_ = false;
    return {};
  }

  bool at_end() const { return position_ == pattern_.size(); }
  bool next_is(char wanted) const { return !at_end() && pattern_[position_] == wanted; }
  std::size_t next_byte() { return static_cast<unsigned char>(pattern_[position_++]); }

  bool take(char wanted) {
    if (!next_is(wanted)) return false;
    ++position_;
    return true;
  }

  std::string_view pattern_;
  std::size_t position_ = 0;
  int groups_ = 0;
  bool valid_ = true;
};

/// Follows all partial matches at once, one byte of the text at a time.
class CMakeRegex::Search {
public:
  Search(const CMakeRegex& regex, std::string_view text)
      : regex_(regex), text_(text), visited_at_(regex.steps_.size(), std::string_view::npos) {}

  bool run() {
    for (std::size_t position = 0; position <= text_.size(); ++position) {
      if (open_.empty()) position = text_.find(regex_.prefix_, position);
      if (position == std::string_view::npos) return false;
      open_.push_back(0);
      if (advance(position)) return true;
      std::swap(open_, next_);
    }
    return false;
  }

private:
  /// Moves the open steps that can take the byte at `position` into `next_`. Tells whether one accepts.
  bool advance(std::size_t position) {
    const bool at_end = position == text_.size();
    while (!open_.empty()) {
      const std::size_t index = open_.back();
      open_.pop_back();
      if (std::exchange(visited_at_[index], position) == position) continue;
      const Step& step = regex_.steps_[index];
      switch (step.operation) {
      case Operation::accept:
        return true;
      case Operation::byte:
        if (!at_end && step.bytes[static_cast<unsigned char>(text_[position])]) next_.push_back(index + 1);
        break;
      case Operation::at_start:
        if (position == 0) open_.push_back(index + 1);
        break;
      case Operation::at_end:
        if (at_end) open_.push_back(index + 1);
        break;
      case Operation::fork:
        open_.push_back(index + 1);
        [[fallthrough]];
      case Operation::jump:
        open_.push_back(index + static_cast<std::size_t>(step.offset));
        break;
      }
    }
    return false;
  }

  const CMakeRegex& regex_;
  std::string_view text_;
  std::vector<std::size_t> visited_at_;
  std::vector<std::size_t> open_;
  std::vector<std::size_t> next_;
};

std::optional<CMakeRegex> CMakeRegex::compile(std::string_view pattern) {
  std::optional<std::vector<Step>> steps = Parser(pattern).parse();
  if (!steps) return std::nullopt;
  CMakeRegex regex;
  regex.steps_ = std::move(*steps);
  for (const Step& step : regex.steps_) {
    if (step.operation != Operation::byte || step.bytes.count() != 1) break;
    std::size_t byte = 0;
    while (!step.bytes[byte]) ++byte;
    regex.prefix_ += static_cast<char>(byte);
  }
  return regex;
}

bool CMakeRegex::found_in(std::string_view text) const {
  return Search(*this, text).run();
}

} // namespace cmutate
