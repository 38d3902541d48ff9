#include "engine/report/test_skeleton.hpp"

#include "engine/report/clipped.hpp"
#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <functional>

namespace cmutate {
namespace {

enum class SourceKind { c, cxx, other };

SourceKind source_kind(const std::string& path) {
  const std::string extension = Path(path).extension();
  if (extension == ".c") return SourceKind::c;
  const bool is_cxx =
      llvm::is_contained({".cpp", ".cc", ".cxx", ".c++", ".C", ".hpp", ".hh", ".hxx"}, extension);
  return is_cxx ? SourceKind::cxx : SourceKind::other;
}

SkeletonForm form_for(const TestUnit& beside, const FileResults& file, const TestFrameworks& frameworks) {
  const TestFramework* framework = frameworks.named(beside.framework);
  if (framework != nullptr && !framework->traits().skeleton.head.empty()) return framework->traits().skeleton;
  const SourceKind test = source_kind(beside.file);
  if (test == SourceKind::c)
    return {"C", "int test_{name}_{id}(void)", "return 1; /* call it from main; 0 is a pass */"};
  if (test == SourceKind::cxx)
    return {"C++", "int test_{name}_{id}()", "return 1; // call it from main; 0 is a pass"};
  if (source_kind(file.path) == SourceKind::cxx) return {"C++", "int main()", "return 1; // 0 is a pass"};
  return {"C", "int main(void)", "return 1; /* 0 is a pass */"};
}

/// Of the function with its class, or else of the file. The first starts with a letter.
std::vector<std::string> subject_words(const FileResults& file, std::string_view function) {
  const llvm::SmallVector<llvm::StringRef> scopes(llvm::split(function, "::"));
  std::vector<std::string> words = name_words(llvm::join(llvm::ArrayRef(scopes).take_back(2), " "));
  if (words.empty()) words = name_words(Path(file.path).stem().native());
  if (words.empty() || llvm::isDigit(words.front().front())) words.insert(words.begin(), "code");
  return words;
}

std::string camel_case(std::vector<std::string> words) {
  for (std::string& word : words) word.front() = llvm::toUpper(word.front());
  return join(words, "");
}

std::string on_one_line(std::string_view text) {
  llvm::SmallVector<llvm::StringRef> pieces;
  llvm::SplitString(text, pieces);
  return printable(llvm::join(pieces, " "));
}

std::string quoted_code(std::string_view code) {
  constexpr std::size_t longest = 60;
  const std::string line = on_one_line(code);
  if (line.empty()) return "nothing";
  return fmt::format("`{}`", clipped(line, longest, "..."));
}

/// Nothing in the text can end the comment, or carry it into the next line. C89 has no `//`.
std::string comment_line(std::string_view text, bool in_c) {
  const std::string line = on_one_line(text);
  if (in_c) return fmt::format("  /* {} */\n", replace_all(replace_all(line, "*/", "* /"), "/*", "/ *"));
  return fmt::format("  // {}{}\n", line, line.ends_with('\\') || line.ends_with("?\?/") ? "." : "");
}

} // namespace

std::vector<std::string> name_words(std::string_view name) {
  std::string plain(name);
  std::ranges::replace_if(plain, std::not_fn(llvm::isAlnum), '_');
  const std::string snake_case = llvm::convertToSnakeFromCamelCase(plain);
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(snake_case, words, "_");
  return {words.begin(), words.end()};
}

TestSkeleton test_skeleton(const FileResults& file, const MutantResult& mutant, std::string_view hint,
                           const TestUnit& beside, const TestFrameworks& frameworks) {
  const SkeletonForm form = form_for(beside, file, frameworks);
  const std::vector<std::string> words = subject_words(file, mutant.function);
  const std::string id = join(name_words(mutant.id), "");
  const std::string head = fmt::format(fmt::runtime(form.head), fmt::arg("name", join(words, "_")),
                                       fmt::arg("Name", camel_case(words)), fmt::arg("id", id));
  const std::string edit =
      fmt::format("Must fail if {} in {} becomes {}.", quoted_code(mutant.span.in(file.text)),
                  mutant.function.empty() ? file.path : mutant.function, quoted_code(mutant.replacement));
  const bool in_c = form.label == "C";
  return {std::string(form.label), fmt::format("{} {{\n{}{}  {}\n}}\n", head, comment_line(edit, in_c),
                                               comment_line(hint, in_c), form.failure)};
}

} // namespace cmutate
