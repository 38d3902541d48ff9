#include "engine/writer/reading/seeds.hpp"

#include "engine/writer/reading/callables.hpp"

#include <algorithm>

namespace cmutate::writer {
namespace {

constexpr std::size_t most_seed_calls = 16;
constexpr int deepest_helper = 2;
const Value unknown_value{.variable = unknown_argument};

class SeedReader {
public:
  SeedReader(const Path& test_file, const Api& api) : test_file_(test_file), api_(api) {
    for (std::uint32_t index = 0; index < api.callables.size(); ++index)
      by_key_[api.callables[index].key] = index;
  }

  std::vector<Scenario> read(CXCursor translation_unit) {
    read_scope(translation_unit);
    return seeds_;
  }

private:
  void read_scope(CXCursor scope) {
    for (const CXCursor child : children_of(scope)) {
      if (is_in_system_header(child) || file_of(child) != test_file_) continue;
      if (!is_function(kind_of(child))) {
        if (kind_of(child) != CXCursor_VarDecl) read_scope(child);
        continue;
      }
      const std::vector<CXCursor> parts = children_of(child);
      if (parts.empty() || kind_of(parts.back()) != CXCursor_CompoundStmt) continue;
      for (const CXCursor statement : children_of(parts.back())) {
        value_of(statement);
        // A block or a helper is a case of its own, unless it works on objects from outside.
        if ((kind_of(statement) == CXCursor_CompoundStmt || std::exchange(has_called_helper_, false)) &&
            !holds_objects())
          end_seed();
      }
      end_seed();
      variables_.clear();
    }
  }

  bool holds_objects() const {
    return std::ranges::any_of(variables_,
                               [](const auto& variable) { return variable.second.variable >= 0; });
  }

  void end_seed() {
    if (!seed_.empty() && std::ranges::count(seeds_, seed_) == 0) seeds_.push_back(seed_);
    seed_.clear();
    std::erase_if(variables_, [](const auto& variable) { return variable.second.variable >= 0; });
  }

  Value block_value(CXCursor block) {
    Value last = unknown_value;
    const std::vector<CXCursor> statements = children_of(block);
    for (const CXCursor statement : statements) {
      if (seed_.size() >= most_seed_calls) end_seed();
      last = value_of(statement);
    }
    for (const CXCursor statement : statements)
      if (kind_of(statement) == CXCursor_DeclStmt)
        for (const CXCursor variable : children_of(statement)) variables_.erase(variable);
    return last;
  }

  Value variable_value(CXCursor variable) {
    if (const auto known = variables_.find(variable); known != variables_.end()) return known->second;
    variables_[variable] = unknown_value;
    const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(variable);
    const Value value = clang_Cursor_isNull(initialiser) != 0 ? unknown_value : value_of(initialiser);
    return variables_[variable] = value;
  }

  /// A list of numbers serves as bytes too.
  Value list_value(const std::vector<CXCursor>& items) {
    Value list;
    for (const CXCursor item : items) {
      list.items.push_back(value_of(item));
      list.text += static_cast<char>(list.items.back().number);
    }
    return list;
  }

  Value helper_value(CXCursor helper, const std::vector<Value>& arguments) {
    const std::vector<CXCursor> parts = children_of(helper);
    if (depth_ >= deepest_helper || parts.empty()) return unknown_value;
    for (int at = 0;
         at < std::min<int>(clang_Cursor_getNumArguments(helper), static_cast<int>(arguments.size())); ++at)
      variables_[clang_Cursor_getArgument(helper, at)] = arguments[at];
    ++depth_;
    Value result = value_of(parts.back());
    --depth_;
    for (const CXCursor part : parts) variables_.erase(part);
    has_called_helper_ = true;
    return result;
  }

  Value add_call(std::uint32_t index, std::vector<Value> arguments) {
    const Callable& callable = api_.callables[index];
    arguments.resize(callable.parameters.size(), unknown_value);
    for (std::size_t at = 0; at < arguments.size(); ++at) {
      const Operand& parameter = callable.parameters[at];
      Value& value = arguments[at];
      if (parameter.passing != Passing::pointer) value.is_null = false;
      const bool needs_variable = parameter.shape == Shape::object || parameter.shape == Shape::pointer;
      if (!value.is_null && (needs_variable != (value.variable >= 0) || value.variable >= std::ssize(seed_)))
        value = unknown_value;
      if (parameter.length_of < 0) continue;
      const Value& measured = arguments[parameter.length_of];
      const bool is_known = value.variable == -1 && measured.variable == -1;
      value = {.number = is_known
                             ? std::clamp<std::int64_t>(value.number, -1, 1024) - std::ssize(measured.text)
                             : 0};
    }
    Value first = arguments.empty() ? unknown_value : arguments.front();
    seed_.push_back({index, std::move(arguments)});
    if (callable.result.shape == Shape::object) return {.variable = static_cast<int>(seed_.size()) - 1};
    return callable.operator_symbol().empty() ? unknown_value : first;
  }

  Value call_value(CXCursor call, const std::vector<CXCursor>& parts) {
    const CXCursor callee = clang_getCursorReferenced(call);
    std::vector<Value> arguments;
    if (!parts.empty() && kind_of(parts.front()) == CXCursor_MemberRefExpr &&
        kind_of(callee) == CXCursor_CXXMethod &&
        clang_equalCursors(clang_getCursorReferenced(parts.front()), callee) != 0 &&
        clang_CXXMethod_isStatic(callee) == 0) {
      const std::vector<CXCursor> object = children_of(parts.front());
      arguments.push_back(object.empty() ? unknown_value : value_of(object.front()));
    }
    for (int at = 0; at < clang_Cursor_getNumArguments(call); ++at)
      arguments.push_back(value_of(clang_Cursor_getArgument(call, at)));
    const bool is_copy = clang_CXXConstructor_isCopyConstructor(callee) != 0 ||
                         clang_CXXConstructor_isMoveConstructor(callee) != 0;
    for (int given = clang_Cursor_getNumArguments(callee); given >= 0 && !is_copy; --given)
      if (const auto known = by_key_.find(callable_key(callee, given)); known != by_key_.end())
        return add_call(known->second, std::move(arguments));
    if (const CXCursor helper = clang_getCursorDefinition(callee);
        !is_constructor(callee) && file_of(helper) == test_file_)
      return helper_value(helper, arguments);
    // Such as the constructor of a string, or `c_str`.
    const bool passes_on = !arguments.empty() && (is_constructor(callee) || arguments.front().variable == -1);
    return passes_on ? arguments.front() : unknown_value;
  }

  Value value_of(CXCursor code) {
    const CXCursorKind kind = kind_of(code);
    if (kind == CXCursor_CompoundStmt) return block_value(code);
    if (kind == CXCursor_VarDecl) {
      variables_.erase(code);
      return variable_value(code);
    }
    if (kind == CXCursor_CXXNullPtrLiteralExpr || kind == CXCursor_GNUNullExpr) return {.is_null = true};
    const std::vector<CXCursor> parts = children_of(code);
    if (kind == CXCursor_CallExpr) return call_value(code, parts);
    if (kind == CXCursor_InitListExpr) return list_value(parts);
    if (kind == CXCursor_BinaryOperator &&
        clang_getCursorBinaryOperatorKind(code) == CXBinaryOperator_Assign) {
      Value value = value_of(parts.back());
      if (kind_of(parts.front()) == CXCursor_DeclRefExpr)
        variables_[clang_getCursorReferenced(parts.front())] = value;
      return value;
    }
    const std::size_t calls_before = seed_.size();
    Value last = unknown_value;
    for (const CXCursor part : parts) last = value_of(part);
    if (clang_isExpression(kind) != 0 && seed_.size() == calls_before && last.variable < 0)
      if (const std::optional<Value> constant = constant_of(code)) return *constant;
    if (kind == CXCursor_DeclRefExpr) return variable_value(clang_getCursorReferenced(code));
    return kind == CXCursor_MemberRefExpr || kind == CXCursor_BinaryOperator ? unknown_value : last;
  }

  const Path& test_file_;
  const Api& api_;
  std::map<std::string, std::uint32_t> by_key_;
  CursorMap<Value> variables_;
  Scenario seed_;
  std::vector<Scenario> seeds_;
  int depth_ = 0;
  bool has_called_helper_ = false;
};

} // namespace

std::optional<Value> constant_of(CXCursor expression) {
  CXEvalResult result = clang_Cursor_Evaluate(expression);
  if (result == nullptr) return std::nullopt;
  std::optional<Value> value;
  const CXEvalResultKind kind = clang_EvalResult_getKind(result);
  if (kind == CXEval_StrLiteral) value = {.text = clang_EvalResult_getAsStr(result)};
  if (kind == CXEval_Float) value = {.real = clang_EvalResult_getAsDouble(result)};
  if (const std::int64_t number = kind == CXEval_Int ? clang_EvalResult_getAsLongLong(result) : 0;
      kind == CXEval_Int)
    value = {.number = number, .real = static_cast<double>(number), .is_null = number == 0};
  clang_EvalResult_dispose(result);
  return value;
}

std::vector<Scenario> read_seeds(CXCursor translation_unit, const Path& test_file, const Api& api) {
  return SeedReader(test_file, api).read(translation_unit);
}

} // namespace cmutate::writer
