#include "engine/build/schemata/trace_text.hpp"

#include "engine/tokens/tokens.hpp"

#include <fmt/core.h>

#include <map>

namespace cmutate {
namespace {

std::string record_of(const TracedResults& all, const TracedResult& result, std::string_view value,
                      std::uint32_t gate, std::uint32_t slot) {
  const auto call = [&](std::string_view kind, const std::string& arguments) {
    return fmt::format("cmutate_trace_{}_result({}, {}, {}, __builtin_return_address(0))", kind, gate, slot,
                       arguments);
  };
  if (result.is_string) return call("text", fmt::format("({0}).data(), (long)({0}).size()", value));
  if (all.kind == ValueKind::text) return call("text", fmt::format("(const char*){}, -1", value));
  if (all.kind == ValueKind::floating) return call("real", fmt::format("(double){}", value));
  if (all.kind >= ValueKind::truth) return call("integer", fmt::format("0, CMUTATE_TRUTH({})", value));
  return call("integer", fmt::format("{}, ({}){}", static_cast<int>(all.kind),
                                     all.type.empty() ? "cmutate_integer" : all.type, value));
}

} // namespace

std::vector<std::uint32_t> trace_slots(const FilePlan& plan) {
  std::vector<std::uint32_t> slots(plan.switched.size());
  std::map<std::pair<Span, int>, std::uint32_t> by_place;
  for (std::uint32_t index = 0; index < slots.size(); ++index) {
    if (!plan.traces || !plan.writes_switch(index)) continue;
    const Switch& recipe = plan.file->switches[index].value();
    std::pair place(recipe.value_change.expression, -1);
    if (recipe.trace_point)
      place = {recipe.trace_point->region, static_cast<int>(recipe.trace_point->form)};
    else if (recipe.value_change.kind != ValueChange::Kind::constant_result)
      continue;
    slots[index] = by_place.try_emplace(place, plan.first_switch + index).first->second;
  }
  return slots;
}

Wrapping trace_point_text(const Switch& recipe, std::uint32_t slot, std::string_view source) {
  using Form = TracePoint::Form;
  const TracePoint& point = recipe.trace_point.value();
  if (point.form == Form::truth) return {fmt::format(" cmutate_trace_truth({}, CMUTATE_TRUTH(", slot), "))"};
  const auto converted = [&](Span operand) {
    return fmt::format("({})({})", point.type, on_one_line(operand.in(source)).value());
  };
  const std::string left = converted(recipe.value_change.left);
  const std::string right = converted(recipe.value_change.right);
  const int kind = static_cast<int>(point.kind);
  if (point.form != Form::operands) {
    const std::string passed = fmt::format("({})cmutate_passed", point.type);
    const bool is_left = point.form == Form::left_operand;
    return {" CMUTATE_PASS ", fmt::format(" CMUTATE_PASS_END(cmutate_trace_integers({}, {}, {}, {}))", slot,
                                          kind, is_left ? passed : left, is_left ? right : passed)};
  }
  const std::string record =
      point.kind == ValueKind::floating
          ? fmt::format("cmutate_trace_reals({}, {}, {})", slot, left, right)
          : fmt::format("cmutate_trace_integers({}, {}, {}, {})", slot, kind, left, right);
  return {fmt::format(" ((void)(cmutate_is_tracing && {}), (", record), "))"};
}

Wrapping traced_result_text(const TracedResults& all, const TracedResult& result, std::uint32_t gate,
                            std::uint32_t slot, std::string_view source) {
  using Form = TracedResult::Form;
  if (result.form >= Form::null_pointer) {
    const std::string value =
        result.form == Form::null_pointer ? "0" : on_one_line(result.value.in(source)).value();
    return {
        fmt::format(" if (cmutate_is_tracing && {}) {{}} else ", record_of(all, result, value, gate, slot)),
        ""};
  }
  const char* macro = result.form == Form::call ? "CMUTATE_RETURN_CALL" : "CMUTATE_RETURN";
  return {fmt::format(" {} ", macro),
          fmt::format(" {}_END({})", macro, record_of(all, result, "cmutate_value", gate, slot))};
}

} // namespace cmutate
