#include "engine/diff/code_match.hpp"

#include "engine/diff/declarations.hpp"
#include "engine/diff/statement_pairs.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// The tokens that the span touches. An empty span takes the next one.
TokenRange tokens_under(const Tokens& tokens, Span span) {
  TokenIndex first = tokens.from(span.begin);
  if (first > 0 && tokens.span(first - 1).end > span.begin) --first;
  if (first >= tokens.size()) return {};
  return {first, std::max(first + 1, tokens.from(span.end)) - 1};
}

bool has_text(const FileTexts& texts, const std::string& name, const std::string& text) {
  const auto found = texts.find(name);
  return found != texts.end() && found->second == text;
}

} // namespace

CodeMatch::CodeMatch(const FileTexts& before, const FileTexts& now) {
  for (const auto& [name, text] : before)
    if (has_text(now, name, text))
      unchanged_files_.insert(name);
    else
      before_.add_file(name, text);
  for (const auto& [name, text] : now)
    if (!unchanged_files_.contains(name)) now_.add_file(name, text);
  for (const StatementList::File& file : before_.files) earlier_files_[file.name] = &file;
  for (const StatementList::File& file : now_.files) current_files_[file.name] = &file;
  was_ = pair_statements(before_, now_);
  find_renames();
  find_edited_statements();
}

// Another name is a rename only where it is declared. Elsewhere it is another variable or function.
void CodeMatch::find_renames() {
  for (std::size_t index = 0; index < was_.size(); ++index) {
    if (was_[index] == no_statement) continue;
    const CodeStatement& now = now_.statements[index];
    const CodeStatement& before = before_.statements[was_[index]];
    for (TokenIndex offset = 0; now.text != before.text && offset < now.size(); ++offset) {
      const std::string_view old_name = before_.tokens_of(before)[before.tokens.first + offset];
      const std::string_view name = now_.tokens_of(now)[now.tokens.first + offset];
      if (old_name != name && is_declared_at(now_.tokens_of(now), now, now.tokens.first + offset))
        renames_.emplace(old_name, name);
    }
  }
}

void CodeMatch::find_edited_statements() {
  std::vector<bool> is_kept(before_.statements.size());
  std::map<std::uint32_t, std::map<std::uint32_t, std::size_t>> shared_tokens;
  for (std::size_t index = 0; index < was_.size(); ++index) {
    if (was_[index] == no_statement) continue;
    const CodeStatement& now = now_.statements[index];
    const CodeStatement& before = before_.statements[was_[index]];
    shared_tokens[now.function][before.function] += now.size();
    if (is_same(before_.tokens_of(before), before.tokens.first, now_.tokens_of(now), now.tokens))
      is_kept[was_[index]] = true;
    else
      was_[index] = no_statement;
  }
  for (const auto& [function, shares] : shared_tokens)
    earlier_functions_[function] =
        std::ranges::max_element(shares, {}, [](const auto& share) { return share.second; })->first;
  for (std::size_t index = 0; index < is_kept.size(); ++index)
    if (const CodeStatement& statement = before_.statements[index]; !is_kept[index])
      edited_statements_[statement.function].push_back(&statement);
}

bool CodeMatch::is_same(const Tokens& before, TokenIndex first, const Tokens& now, TokenRange range) const {
  for (TokenIndex index = range.first; range.is_valid() && index <= range.last; ++index, ++first)
    if (before[first] != now[index] && !renames_.contains({before[first], now[index]})) return false;
  return true;
}

bool CodeMatch::is_same(std::string_view before, std::string_view now) const {
  if (before == now) return true;
  const Tokens earlier(before);
  const Tokens current(now);
  return earlier.size() == current.size() && is_same(earlier, 0, current, {0, current.size() - 1});
}

EarlierPlace CodeMatch::earlier_place(std::string_view file, Span span) const {
  const auto changed = earlier_files_.find(file);
  if (changed == earlier_files_.end()) return {file, span};
  const TokenRange range = tokens_under(changed->second->tokens, span);
  return {file, range.is_valid() ? changed->second->tokens.span(range) : span};
}

std::vector<EarlierPlace> CodeMatch::find(std::string_view file, Span span) const {
  if (const auto unchanged = unchanged_files_.find(file); unchanged != unchanged_files_.end())
    return {{*unchanged, span}};
  const auto changed = current_files_.find(file);
  const TokenRange range =
      changed == current_files_.end() ? TokenRange() : tokens_under(changed->second->tokens, span);
  if (!range.is_valid()) return {};
  if (const std::optional<EarlierPlace> place = find_in_pairs(*changed->second, range)) return {*place};
  const CodeStatement& statement = now_.statements[changed->second->statement_of[range.first]];
  return statement.tokens.contains(range.last) ? find_clause(statement, range) : std::vector<EarlierPlace>();
}

std::optional<EarlierPlace> CodeMatch::find_in_pairs(const StatementList::File& file,
                                                     TokenRange range) const {
  const std::uint32_t first = file.statement_of[range.first];
  const std::uint32_t last = file.statement_of[range.last];
  for (std::uint32_t index = first; index <= last; ++index)
    if (was_[index] == no_statement || was_[index] != was_[first] + (index - first)) return std::nullopt;
  const CodeStatement& before = before_.statements[was_[first]];
  if (before_.statements[was_[last]].file != before.file) return std::nullopt;
  const TokenIndex start = before.tokens.first + (range.first - now_.statements[first].tokens.first);
  return EarlierPlace{before_.files[before.file].name,
                      before_.tokens_of(before).span({start, start + (range.last - range.first)})};
}

std::vector<EarlierPlace> CodeMatch::find_clause(const CodeStatement& statement, TokenRange range) const {
  const auto function = earlier_functions_.find(statement.function);
  const auto edited = function == earlier_functions_.end() ? edited_statements_.end()
                                                           : edited_statements_.find(function->second);
  if (edited == edited_statements_.end()) return {};
  const Tokens& tokens = now_.tokens_of(statement);
  const TokenRange clause = clause_around(tokens, range, statement.tokens);
  std::vector<EarlierPlace> places;
  for (const CodeStatement* before : edited->second) {
    const Tokens& earlier = before_.tokens_of(*before);
    for (TokenIndex first = before->tokens.first; first + (clause.last - clause.first) <= before->tokens.last;
         ++first) {
      const auto moved = [&](TokenRange part) {
        return TokenRange{first + (part.first - clause.first), first + (part.last - clause.first)};
      };
      if (is_same(earlier, first, tokens, clause) &&
          clause_around(earlier, moved(range), before->tokens) == moved(clause))
        places.push_back({before_.files[before->file].name, earlier.span(moved(range))});
    }
  }
  return places;
}

} // namespace cmutate
