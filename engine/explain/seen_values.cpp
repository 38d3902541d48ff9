#include "engine/explain/seen_values.hpp"

#include "engine/explain/value_text.hpp"
#include "engine/support/clipped.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace cmutate {
namespace {

using Change = ValueChange::Kind;

constexpr std::size_t most_values_listed = 4;

bool is_below(ValueKind kind, std::int64_t left, std::int64_t right) {
  if (kind == ValueKind::floating) return std::bit_cast<double>(left) < std::bit_cast<double>(right);
  if (kind == ValueKind::unsigned_integer)
    return static_cast<std::uint64_t>(left) < static_cast<std::uint64_t>(right);
  return left < right;
}

/// `order` is an index into `SeenValues::by_order`.
bool holds(std::string_view symbol, std::size_t order) {
  if (symbol == "!=") return order != 1;
  return order == 1 ? symbol.ends_with('=') : symbol.starts_with(order == 0 ? '<' : '>');
}

std::optional<std::size_t> telling_order(const ValueChange& change, const SeenValues& seen) {
  for (std::size_t order = 0; order < seen.by_order.size(); ++order)
    if (seen.by_order.at(order) && holds(change.from, order) != holds(change.to, order)) return order;
  return std::nullopt;
}

template <typename Number>
std::optional<Number> computed_as(char symbol, Number left, Number right) {
  if constexpr (std::is_integral_v<Number>) {
    using Bits = std::make_unsigned_t<Number>; // overflow wraps
    if (symbol == '+') return static_cast<Number>(static_cast<Bits>(left) + static_cast<Bits>(right));
    if (symbol == '-') return static_cast<Number>(static_cast<Bits>(left) - static_cast<Bits>(right));
    if (symbol == '*') return static_cast<Number>(static_cast<Bits>(left) * static_cast<Bits>(right));
    if (right == 0 || (std::is_signed_v<Number> && left == std::numeric_limits<Number>::min()))
      return std::nullopt;
    return symbol == '/' ? left / right : left % right;
  } else {
    if (symbol == '+') return left + right;
    if (symbol == '-') return left - right;
    return symbol == '*' ? left * right : left / right;
  }
}

/// Empty where the program would trap.
std::optional<std::int64_t> computed(const TracePoint& point, std::string_view symbol, ValuePair pair) {
  const auto as = [&]<typename Number>(Number /*type*/) -> std::optional<std::int64_t> {
    return computed_as(symbol.front(), static_cast<Number>(pair.left), static_cast<Number>(pair.right));
  };
  if (point.kind == ValueKind::floating) {
    const double real =
        *computed_as(symbol.front(), std::bit_cast<double>(pair.left), std::bit_cast<double>(pair.right));
    // The sum turns -0.0 into 0.0.
    return std::bit_cast<std::int64_t>((point.type == "float" ? static_cast<float>(real) : real) + 0.0);
  }
  if (point.type == "int") return as(std::int32_t());
  if (point.type == "unsigned int") return as(std::uint32_t());
  return point.kind == ValueKind::signed_integer ? as(std::int64_t()) : as(std::uint64_t());
}

std::optional<ValuePair> telling_operands(const TracedChange& traced, const SeenValues& seen) {
  std::vector<ValuePair> pairs = seen.distinct;
  for (const std::optional<ValuePair>& pair : seen.by_order)
    if (pair) pairs.push_back(*pair);
  for (const ValuePair pair : pairs)
    if (computed(*traced.point, traced.change.from, pair) != computed(*traced.point, traced.change.to, pair))
      return pair;
  return std::nullopt;
}

bool is_always(const SeenValues& seen, std::int64_t value) {
  return seen.least.left == value && seen.most.left == value;
}

std::string quoted_span(const TracedChange& traced, Span span) {
  return quoted_code(span.in(traced.source));
}

/// "`n` was 3 and 5". Empty for a literal, which says that itself.
std::string operand_text(const TracedChange& traced, const SeenValues& seen, Span operand,
                         std::int64_t ValuePair::* side) {
  const ValueKind kind = traced.kind();
  const auto text = [&](std::int64_t value) { return number_text(kind, value); };
  if (seen.least.*side == seen.most.*side) {
    const std::string_view code = operand.in(traced.source);
    const bool is_literal = code.find_first_of("0123456789") == 0 && !contains(code, " ");
    return is_literal ? "" : fmt::format("{} was {}", quoted_span(traced, operand), text(seen.least.*side));
  }
  if (seen.has_more)
    return fmt::format("{} ranged from {} to {}", quoted_span(traced, operand), text(seen.least.*side),
                       text(seen.most.*side));
  std::vector<std::int64_t> values(seen.distinct.size());
  std::ranges::transform(seen.distinct, values.begin(), side);
  std::ranges::sort(values, std::bind_front(is_below, kind));
  values.erase(std::ranges::unique(values).begin(), values.end());
  std::vector<std::string> texts(values.size());
  std::ranges::transform(values, texts.begin(), text);
  return fmt::format("{} was {}", quoted_span(traced, operand), listed(texts));
}

std::string never_equal_text(const TracedChange& traced, const SeenValues* values_seen) {
  const ValueChange& change = traced.change;
  const bool is_boundary = change.from.front() == change.to.front() && change.from.front() != '=';
  std::string never = fmt::format("{} was never equal to {}", quoted_span(traced, change.left),
                                  quoted_span(traced, change.right));
  if (!is_boundary)
    never =
        fmt::format("{} always gave the same with `{}`", quoted_span(traced, change.expression), change.to);
  if (values_seen == nullptr) return never;
  const SeenValues& seen = *values_seen;
  for (const bool varies_left : {true, false}) {
    const auto fixed = varies_left ? &ValuePair::right : &ValuePair::left;
    const std::string values = operand_text(traced, seen, varies_left ? change.left : change.right,
                                            varies_left ? &ValuePair::left : &ValuePair::right);
    if (is_boundary && seen.least.*fixed == seen.most.*fixed && !values.empty())
      return fmt::format("{}, never {}", values, number_text(traced.kind(), seen.least.*fixed));
  }
  return never + ": " + operands_text(traced, seen);
}

std::string truth_text(bool value) {
  return value ? "true" : "false";
}

} // namespace

void add_seen_values(SeenValues& all, const SeenValues& more, ValueKind kind) {
  if (all.distinct.empty()) {
    all = more;
    return;
  }
  for (const ValuePair pair : more.distinct)
    if (std::ranges::count(all.distinct, pair) == 0) all.distinct.push_back(pair);
  all.has_more = all.has_more || more.has_more || all.distinct.size() > most_values_listed;
  if (all.has_more) all.distinct.resize(std::min(all.distinct.size(), 4 * most_values_listed));
  for (std::size_t order = 0; order < all.by_order.size(); ++order)
    if (!all.by_order.at(order)) all.by_order.at(order) = more.by_order.at(order);
  for (const auto side : {&ValuePair::left, &ValuePair::right}) {
    if (is_below(kind, more.least.*side, all.least.*side)) all.least.*side = more.least.*side;
    if (is_below(kind, all.most.*side, more.most.*side)) all.most.*side = more.most.*side;
  }
}

ValueKind TracedChange::kind() const {
  if (point != nullptr) return point->kind;
  return results == nullptr ? ValueKind::signed_integer : results->kind;
}

std::optional<bool> changes_any(const TracedChange& traced, const SeenValues& seen) {
  const ValueChange& change = traced.change;
  if (change.kind == Change::constant_result && change.number) return !is_always(seen, *change.number);
  if (traced.point == nullptr) return std::nullopt;
  if (change.kind == Change::comparison) return telling_order(change, seen).has_value();
  if (change.kind == Change::arithmetic) {
    if (telling_operands(traced, seen)) return true;
    return seen.has_more ? std::nullopt : std::optional(false);
  }
  if (traced.point->region != change.expression) return std::nullopt;
  if (change.kind == Change::constant_condition) return !is_always(seen, change.number.value());
  return change.kind == Change::logical && is_always(seen, change.from == "&&" ? 1 : 0) ? std::optional(false)
                                                                                        : std::nullopt;
}

std::string operands_text(const TracedChange& traced, const SeenValues& seen) {
  const std::string left = operand_text(traced, seen, traced.change.left, &ValuePair::left);
  const std::string right = operand_text(traced, seen, traced.change.right, &ValuePair::right);
  return left + (left.empty() || right.empty() ? "" : ", and ") + right;
}

std::string other_value_text(const TracedChange& traced, const SeenValues* seen) {
  const ValueChange& change = traced.change;
  const std::string expression = quoted_span(traced, change.expression);
  const auto was = [&](const std::string& now, const std::string& before) {
    return fmt::format("{} was {}, not {}", expression, now, before);
  };
  if (change.kind == Change::constant_condition)
    return was(truth_text(change.number == 1), truth_text(change.number != 1));
  if (change.kind == Change::negation) return expression + " gave the opposite";
  if (change.kind == Change::always && !change.to.empty())
    return fmt::format("{} was used, not {}", quoted_code(change.to), expression);
  if (change.kind == Change::logical)
    return was(truth_text(change.from == "&&"), truth_text(change.from != "&&"));
  if (change.kind == Change::constant_result)
    return fmt::format("{} was returned, not {}", quoted_code(change.to), expression);
  if (change.kind == Change::comparison && change.from.front() == change.to.front() &&
      change.from.front() != '=')
    return fmt::format("{}, for equal values",
                       was(truth_text(holds(change.to, 1)), truth_text(holds(change.from, 1))));
  if (change.kind == Change::arithmetic && seen != nullptr && traced.point != nullptr)
    if (const std::optional<ValuePair> pair = telling_operands(traced, *seen)) {
      const auto now = computed(*traced.point, change.to, *pair);
      const auto before = computed(*traced.point, change.from, *pair);
      if (now && before) return was(number_text(traced.kind(), *now), number_text(traced.kind(), *before));
    }
  return expression + " had another value";
}

std::string same_value_text(const TracedChange& traced, const SeenValues* seen) {
  const ValueChange& change = traced.change;
  const std::string expression = quoted_span(traced, change.expression);
  switch (change.kind) {
  case Change::comparison:
    return never_equal_text(traced, seen);
  case Change::constant_condition:
    return fmt::format("{} was always {}", expression, truth_text(change.number == 1));
  case Change::constant_result:
    return fmt::format("{} was always {}", expression, quoted_code(change.to));
  case Change::logical:
    return fmt::format("{} always gave the same with `{}`", expression, change.to);
  case Change::arithmetic:
    if (seen == nullptr) return fmt::format("{} always gave the same with `{}`", expression, change.to);
    return fmt::format("{}, so {} gave the same with `{}`", operands_text(traced, *seen), expression,
                       change.to);
  default:
    return expression + " always had the same value with the edit";
  }
}

} // namespace cmutate
