#pragma once

#include "engine/mutants/analysis/unit_files.hpp"

namespace cmutate {

struct MacroDefinition {
  UnitFile* file = nullptr;
  std::string_view name;
  bool is_function_like = false;
  /// A final `...` is named `__VA_ARGS__`.
  std::vector<std::string_view> parameters;
  bool is_variadic = false;
  /// The whole directive, and what the macro stands for.
  TokenRange whole;
  TokenRange body;

  /// Empty unless the directive is a `#define`.
  static std::optional<MacroDefinition> read(UnitFile& file, TokenRange directive);
};

/// What the macros around a piece of text do with it.
struct MacroHazards {
  /// It is stringified or pasted, so that any other text would show.
  bool is_quoted = false;
  /// It lands beside other operators without parentheses, so that adding some may change its meaning.
  bool is_bare = false;
};

struct MacroSurroundings {
  /// Of the macros in whose arguments it lies.
  std::vector<std::string_view> names;
  MacroHazards hazards;
};

/// The macros of one translation unit. Of several with one name, the worst is assumed.
class Macros {
public:
  explicit Macros(UnitFiles& files) : files_(files) {}

  void add(CXCursor definition) { cursors_[spelling_of(definition)].push_back(definition); }
  /// Whether system headers define it, and no others.
  bool is_system(std::string_view name) const;
  const std::vector<MacroDefinition>& definitions(std::string_view name);

  MacroSurroundings surroundings(const Tokens& tokens, TokenRange range);

  /// Whether expanding these tokens may expand `builtin`, such as `__LINE__`.
  bool mentions(const Tokens& tokens, TokenRange range, std::string_view builtin);

private:
  MacroHazards argument_hazards(std::string_view macro, std::size_t position);
  MacroHazards parameter_hazards(const MacroDefinition& macro, std::string_view parameter);

  UnitFiles& files_;
  std::unordered_map<std::string, std::vector<CXCursor>> cursors_;
  std::unordered_map<std::string_view, std::vector<MacroDefinition>> definitions_;
  std::map<std::pair<std::string_view, std::size_t>, MacroHazards> hazards_;
  std::map<std::pair<std::string_view, std::string_view>, bool> mentions_;
};

} // namespace cmutate
