#include "engine/build/single/constexpr_uses.hpp"

#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

bool is_macro_name(std::string_view word) {
  return word.size() > 1 && std::ranges::none_of(word, [](char each) { return each >= 'a' && each <= 'z'; });
}

/// Collects the names that the declarations of templates may call while the compiler substitutes arguments.
class DeclarationScanner {
public:
  void scan(const Tokens& tokens) {
    for (TokenIndex token = 0; token < tokens.size(); ++token) {
      if (tokens[token] == "template" && tokens[token + 1] == "<") scan_head(tokens, token + 1, false);
      if (tokens.is(token, {"requires", "concept"})) scan_head(tokens, token + 1, true);
    }
    for (const TokenRange directive : tokens.directives())
      if (tokens.directive_name(directive) == "define" && directive.first + 3 <= directive.last)
        macros_.emplace(tokens[directive.first + 2],
                        tokens.span(TokenRange{directive.first + 3, directive.last}).in(tokens.text()));
  }

  /// With what the macros in those declarations call.
  Names called_names() {
    while (!unexpanded_.empty()) {
      const auto [name, is_evaluated] = std::move(unexpanded_.back());
      unexpanded_.pop_back();
      for (auto [macro, end] = macros_.equal_range(name); macro != end; ++macro)
        scan_head(Tokens(macro->second), 0, is_evaluated);
    }
    Names names;
    for (const auto& [name, is_evaluated] : seen_)
      if (is_evaluated) names.insert(name);
    return names;
  }

private:
  struct Bracket {
    bool is_angle = false;
    bool is_evaluated = false;
  };

  /// A name, and whether the compiler evaluates it there.
  using Use = std::pair<std::string, bool>;

  static bool may_be_called(const Tokens& tokens, TokenIndex token) {
    return tokens.is_word(token) && tokens[token - 2] != "std" &&
           (tokens.is(token + 1, {"(", "<", "{"}) || is_macro_name(tokens[token]));
  }

  /// Reads up to a body or a constructor's initialisers. A constraint is evaluated outside brackets too.
  void scan_head(const Tokens& tokens, TokenIndex token, bool is_constraint) {
    std::vector<Bracket> open = {{.is_evaluated = is_constraint}};
    const TokenIndex level = tokens.enclosing(token);
    bool awaits_requirements =
        is_constraint && tokens.is(token, {"(", "{"}) && opens_requirements(tokens, token);
    for (; token < tokens.size(); ++token) {
      if (tokens.enclosing(token) == level || (level != no_token && token == tokens.partner(level))) {
        const bool opens_body = tokens[token] == "{" && !std::exchange(awaits_requirements, false) &&
                                !closes_angle_later(tokens, token);
        if (opens_body || tokens[token] == ";" || (level != no_token && token == tokens.partner(level)) ||
            (tokens[token] == ":" && tokens[token - 1] == ")" && open.size() == 1))
          return;
      }
      if (const Use use(tokens[token], open.back().is_evaluated);
          may_be_called(tokens, token) && seen_.insert(use).second)
        unexpanded_.push_back(use);
      follow_brackets(tokens, token, open);
    }
  }

  static bool opens_requirements(const Tokens& tokens, TokenIndex bracket) {
    return tokens[bracket] == "{" || tokens[tokens.after(bracket)] == "{";
  }

  /// True for the braces in `enable_if<Trait{}>`.
  static bool closes_angle_later(const Tokens& tokens, TokenIndex brace) {
    return tokens.is(tokens.after(brace), {">", ">>", ",", ".", "(", "&&", "||", "==", "!="});
  }

  static void follow_brackets(const Tokens& tokens, TokenIndex token, std::vector<Bracket>& open) {
    const auto close_angles = [&](std::size_t most) {
      for (; most > 0 && open.back().is_angle; --most) open.pop_back();
    };
    if (tokens[token] == "<" && tokens.is_word(token - 1)) open.push_back({true, true});
    if (tokens.is(token, {">", ">>"})) close_angles(tokens[token].size());
    if (tokens[token] == "(") {
      const bool evaluates = tokens.is(token - 1, {"noexcept", "explicit"})
                                 ? tokens[token - 2] != "("
                                 : open.back().is_evaluated || is_macro_name(tokens[token - 1]);
      open.push_back({false, evaluates && !tokens.is(token - 1, {"decltype", "sizeof"})});
    }
    if (tokens[token] == ")") {
      close_angles(open.size());
      if (open.size() > 1) open.pop_back();
    }
  }

  std::set<Use> seen_;
  std::vector<Use> unexpanded_;
  /// The texts after the macros' names.
  std::multimap<std::string, std::string> macros_;
};

bool asks_if_evaluated(std::string_view body) {
  return contains(body, "is_constant_evaluated") || contains(body, "IS_CONSTANT_EVALUATED") ||
         contains(body, "consteval") || contains(body, "__builtin_constant_p");
}

} // namespace

ConstexprUses::ConstexprUses(std::span<const AnalysedFile> files, const Project& project) {
  std::vector<const SourceFile*> sources;
  std::set<Path> paths;
  for (const AnalysedFile& file : files) {
    paths.insert(file.source.path);
    if (std::ranges::any_of(file.bodies, &Body::may_be_constant)) sources.push_back(&file.source);
  }
  if (sources.empty()) return;
  for (const SourceFile* source : sources)
    for (const Function& function : source->functions)
      if (asks_if_evaluated(function.body.in(source->text))) noticing_.emplace(short_name(function));
  add_names_of_callees(sources, noticing_);

  SourceIncludes includes(project);
  for (const Compilation& compilation : project.compilations)
    std::ranges::copy(includes.files_of(compilation), std::inserter(paths, paths.end()));
  DeclarationScanner scanner;
  for (const Path& path : paths) scanner.scan(Tokens(includes.text_of(path)));
  selecting_ = scanner.called_names();
  add_names_of_callees(sources, selecting_);
}

} // namespace cmutate
