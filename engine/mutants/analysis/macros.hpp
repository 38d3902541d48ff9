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
  /// The whole directive, and the macro's replacement list.
  TokenRange whole;
  TokenRange body;

  /// Empty unless the directive is a `#define`.
  static std::optional<MacroDefinition> read(UnitFile& file, TokenRange directive);
};

/// What the macros around a piece of text do with it.
struct MacroHazards {
  /// The text is stringified or pasted, so a switch around it would be visible.
  bool is_quoted = false;
  /// The text is expanded beside other operators without parentheses, so adding some may change its meaning.
  bool is_bare = false;
};

struct MacroSurroundings {
  /// The macros in whose arguments the text lies.
  std::vector<std::string_view> names;
  MacroHazards hazards;
};

/// The macros of one translation unit. If a name has several definitions, the hazards of all count.
class Macros {
public:
  explicit Macros(UnitFiles& files) : files_(files) {}

  void add(CXCursor definition) { cursors_[spelling_of(definition)].push_back(definition); }
  /// Whether only system headers define the macro.
  bool is_system(std::string_view name) const;
  bool is_own(std::string_view name) const {
    return cursors_.contains(std::string(name)) && !is_system(name);
  }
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

/// Where a node's span lies: in the file itself, or in the body of a macro.
struct MacroContext {
  Macros& macros;
  bool is_cxx = true;
  /// The macro in whose body the node lies, or null.
  const MacroDefinition* macro = nullptr;
};

} // namespace cmutate
