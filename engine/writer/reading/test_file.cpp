#include "engine/writer/reading/test_file.hpp"

#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"
#include "engine/writer/reading/callables.hpp"
#include "engine/writer/reading/seeds.hpp"

#include <memory>

namespace cmutate::writer {
namespace {

struct Inclusion {
  Path file;
  Path includer;
};

std::vector<Inclusion> inclusions_of(CXTranslationUnit unit) {
  std::vector<Inclusion> all;
  const auto collect = [](CXFile file, CXSourceLocation* stack, unsigned depth, CXClientData list) {
    const auto path_of = [](CXFile named) { return normal_path(to_string(clang_getFileName(named))); };
    CXFile includer = nullptr;
    if (depth == 0) return;
    clang_getExpansionLocation(stack[0], &includer, nullptr, nullptr, nullptr);
    static_cast<std::vector<Inclusion>*>(list)->push_back(
        {path_of(file), includer == nullptr ? Path() : path_of(includer)});
  };
  clang_getInclusions(unit, collect, &all);
  return all;
}

/// Whether the text is more likely a message or a name than an input.
bool is_prose(const std::string& text) {
  const auto is_wordy = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || contains(" .,'!_/()", std::string(1, static_cast<char>(letter)));
  };
  return text.size() > 12 && std::ranges::all_of(text, is_wordy);
}

/// Tables and private functions take inputs that no seed shows.
std::vector<std::string> texts_in(CXCursor translation_unit, const Path& test_file) {
  const auto collect = [](CXCursor cursor, CXCursor parent, CXClientData list) {
    if (kind_of(cursor) != CXCursor_StringLiteral) return CXChildVisit_Recurse;
    if (const std::optional<Value> value = constant_of(parent); value && !is_prose(value->text))
      static_cast<std::set<std::string>*>(list)->insert(value->text);
    return CXChildVisit_Continue;
  };
  std::set<std::string> found;
  for (const CXCursor child : children_of(translation_unit))
    if (!is_in_system_header(child) && file_of(child) == test_file)
      clang_visitChildren(child, collect, &found);
  return {found.begin(), found.end()};
}

} // namespace

bool is_source_file(const Path& file) {
  return is_among(file.extension().native(), {".c", ".cc", ".cpp", ".cxx", ".c++", ".C"});
}

TestFileFacts read_test_file(const ClangCommand& command, const std::vector<Path>& added_headers,
                             const std::function<bool(const Path&)>& is_own) {
  const Path& source = command.compilation->source;
  std::vector<std::string> arguments = command.arguments({});
  for (const Path& folder : command.defaults->other_folders)
    arguments.insert(arguments.end(), {"-idirafter", folder});
  for (const Path& header : added_headers) arguments.insert(arguments.end(), {"-include", header});
  std::vector<const char*> words(arguments.size());
  std::ranges::transform(arguments, words.begin(), &std::string::c_str);
  const std::unique_ptr<void, decltype(&clang_disposeIndex)> index(clang_createIndex(0, 0),
                                                                   clang_disposeIndex);
  const std::unique_ptr<CXTranslationUnitImpl, decltype(&clang_disposeTranslationUnit)> unit(
      clang_parseTranslationUnit(index.get(), source.c_str(), words.data(), static_cast<int>(words.size()),
                                 nullptr, 0, CXTranslationUnit_KeepGoing),
      clang_disposeTranslationUnit);
  TestFileFacts facts{.dialect = command.dialect};
  if (!unit) return facts;

  const auto is_own_header = [&](const Path& file) {
    return facts.own_files.contains(file) && !is_source_file(file);
  };
  for (const auto& [file, includer] : inclusions_of(unit.get()))
    if (is_own(file) && facts.own_files.insert(file).second && is_own_header(file) &&
        !is_own_header(includer))
      facts.headers.push_back(file);
  CallableRules rules{is_own_header, {}, facts.dialect.is_cxx, facts.dialect.is_cxx_since(2011)};
  const std::string text = read_file(source);
  const Tokens tokens(text);
  for (TokenIndex at = 0; at < tokens.size(); ++at)
    if (tokens.is_word(at)) rules.words_of_test.emplace(tokens[at]);
  const CXCursor root = clang_getTranslationUnitCursor(unit.get());
  facts.api = read_callables(root, rules);
  if (std::optional<AllocatorHooks>& hooks = facts.api.hooks)
    hooks->resets_by_null = contains(text, hooks->setter + "(NULL);");
  facts.seeds = read_seeds(root, source, facts.api);
  facts.texts = texts_in(root, source);
  // Macros make texts of code and of file names.
  std::erase_if(facts.texts, [&](const std::string& found) {
    return found == source || (contains(text, found) && !contains(text, '"' + found + '"'));
  });
  return facts;
}

} // namespace cmutate::writer
