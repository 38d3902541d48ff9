// Heckel's method: statements that a key identifies in both versions are paired, and then their neighbours.
// Stricter keys come first, so that a copy cannot take the place of its original.
#include "engine/diff/statement_pairs.hpp"

#include <algorithm>
#include <functional>
#include <unordered_map>

namespace cmutate {
namespace {

/// 0 leaves a statement out.
using StatementKey = std::function<std::size_t(const StatementList&, const CodeStatement&)>;

/// Shorter statements are so common that finding one elsewhere does not show a move.
constexpr std::uint32_t tokens_of_a_distinct_text = 4;
constexpr std::uint32_t tokens_of_a_distinct_shape = 8;

std::size_t text_in_function(const StatementList& list, const CodeStatement& statement) {
  return combined_hash(std::hash<std::string_view>()(list.functions[statement.function].name),
                       statement.text);
}

std::size_t text_in_place(const StatementList& list, const CodeStatement& statement) {
  return combined_hash(std::hash<std::string_view>()(list.files[statement.file].name),
                       text_in_function(list, statement));
}

std::size_t shape_in_function_shape(const StatementList& list, const CodeStatement& statement) {
  return combined_hash(list.functions[statement.function].shape, statement.shape);
}

std::size_t distinct_text(const StatementList& /*list*/, const CodeStatement& statement) {
  return statement.size() >= tokens_of_a_distinct_text ? statement.text : 0;
}

std::size_t distinct_shape(const StatementList& /*list*/, const CodeStatement& statement) {
  return statement.size() >= tokens_of_a_distinct_shape ? statement.shape : 0;
}

class Pairing {
public:
  enum class Counts { one, equal, any };

  Pairing(const StatementList& before, const StatementList& now)
      : before_(before), now_(now), was_(now.statements.size(), no_statement),
        is_taken_(before.statements.size()) {}

  /// Pairs the free statements of each key in their order.
  void pair_by(const StatementKey& key, Counts counts) {
    std::unordered_map<std::size_t, std::pair<std::vector<std::uint32_t>, std::vector<std::uint32_t>>> groups;
    for (std::uint32_t index = 0; index < is_taken_.size(); ++index)
      if (!is_taken_[index]) groups[key(before_, before_.statements[index])].first.push_back(index);
    for (std::uint32_t index = 0; index < was_.size(); ++index)
      if (was_[index] == no_statement) groups[key(now_, now_.statements[index])].second.push_back(index);
    groups.erase(0);
    for (const auto& [hash, group] : groups) {
      const auto& [olds, news] = group;
      if ((counts != Counts::any && olds.size() != news.size()) || (counts == Counts::one && olds.size() > 1))
        continue;
      for (std::size_t at = 0; at < std::min(olds.size(), news.size()); ++at) pair(olds[at], news[at]);
    }
  }

  /// Pairs the free neighbours of pairs, where they agree in this hash.
  void spread(std::size_t CodeStatement::* hash) {
    const auto try_pair = [&](std::uint32_t old, std::uint32_t index) {
      if (old < is_taken_.size() && !is_taken_[old] && was_[index] == no_statement &&
          before_.statements[old].*hash == now_.statements[index].*hash)
        pair(old, index);
    };
    for (std::uint32_t index = 1; index < was_.size(); ++index)
      if (was_[index - 1] != no_statement) try_pair(was_[index - 1] + 1, index);
    for (auto index = static_cast<std::uint32_t>(was_.size()); index > 1; --index)
      if (was_[index - 1] != no_statement) try_pair(was_[index - 1] - 1, index - 2);
  }

  std::vector<std::uint32_t> result() && { return std::move(was_); }

private:
  void pair(std::uint32_t old, std::uint32_t index) {
    if (before_.statements[old].size() != now_.statements[index].size()) return; // hashes can collide
    was_[index] = old;
    is_taken_[old] = true;
  }

  const StatementList& before_;
  const StatementList& now_;
  std::vector<std::uint32_t> was_;
  std::vector<bool> is_taken_;
};

} // namespace

std::vector<std::uint32_t> pair_statements(const StatementList& before, const StatementList& now) {
  Pairing pairing(before, now);
  using enum Pairing::Counts;
  // Statements that are alike go with their neighbours if they can, and only then by their order.
  pairing.pair_by(text_in_place, one);
  pairing.pair_by(text_in_function, one);
  pairing.spread(&CodeStatement::text);
  pairing.pair_by(text_in_place, any);
  pairing.pair_by(text_in_function, equal);
  pairing.pair_by(distinct_text, one);
  pairing.spread(&CodeStatement::text);
  pairing.pair_by(shape_in_function_shape, equal);
  pairing.pair_by(distinct_text, equal);
  pairing.spread(&CodeStatement::shape);
  pairing.pair_by(distinct_shape, equal);
  pairing.spread(&CodeStatement::shape);
  return std::move(pairing).result();
}

} // namespace cmutate
