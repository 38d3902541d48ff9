#include "engine/mutants/analysis/unit_files.hpp"

#include "engine/mutants/analysis/source_patches.hpp"

namespace cmutate {

const Tokens& UnitFile::tokens() {
  if (!tokens_) tokens_.emplace(source_.text);
  return *tokens_;
}

void UnitFile::index_uses() {
  if (!arguments_.empty()) return;
  const Tokens& all = tokens();
  arguments_.resize(all.size() + 1);
  for (const Span span : use_spans_) {
    const TokenRange use = all.within(span);
    if (use.is_valid()) uses_by_first_[use.first] = uses_by_last_[use.last] = use;
  }
  // An outer use comes first, so an inner one overwrites it.
  for (const auto& [first, use] : uses_by_first_) {
    Argument argument{use, first + 1};
    for (TokenIndex token = first + 2; token < use.last; ++token) {
      if (all[token] == "," && all.enclosing(token) == first + 1) argument.start = token;
      arguments_[token] = argument;
    }
  }
}

TokenRange UnitFile::use_from(TokenIndex first) {
  index_uses();
  const auto found = uses_by_first_.find(first);
  return found == uses_by_first_.end() ? TokenRange{} : found->second;
}

TokenRange UnitFile::use_until(TokenIndex last) {
  index_uses();
  const auto found = uses_by_last_.find(last);
  return found == uses_by_last_.end() ? TokenRange{} : found->second;
}

UnitFile::Argument UnitFile::argument_around(TokenIndex token) {
  index_uses();
  return token < arguments_.size() ? arguments_[token] : Argument{};
}

UnitFile* UnitFiles::get(CXFile file) {
  if (file == nullptr) return nullptr;
  UnitFile*& known = by_handle_[file];
  if (known == nullptr) {
    const StoredSource& source = store_.get(directory_ / to_string(clang_getFileName(file)));
    known = &files_.try_emplace(&source, source).first->second;
  }
  return known;
}

Place UnitFiles::original_place(CXFile file, std::uint32_t offset) {
  Place place{get(file), offset};
  const auto found = place.file == nullptr ? insertions_.end() : insertions_.find(&place.file->source());
  if (found == insertions_.end()) return place;
  for (const std::uint32_t insertion : found->second)
    if (place.offset > insertion)
      place.offset -= std::min<std::uint32_t>(place.offset - insertion, switch_insertion.size());
  return place;
}

Place UnitFiles::spelled(CXSourceLocation location) {
  CXFile file = nullptr;
  unsigned offset = 0;
  clang_getSpellingLocation(location, &file, nullptr, nullptr, &offset);
  return original_place(file, offset);
}

Place UnitFiles::used(CXSourceLocation location) {
  CXFile file = nullptr;
  unsigned offset = 0;
  clang_getFileLocation(location, &file, nullptr, nullptr, &offset);
  return original_place(file, offset);
}

} // namespace cmutate
