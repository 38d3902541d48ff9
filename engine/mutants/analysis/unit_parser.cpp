#include "engine/mutants/analysis/unit_parser.hpp"

#include "engine/mutants/analysis/collector.hpp"
#include "engine/mutants/analysis/disguise.hpp"
#include "engine/mutants/analysis/real_branches.hpp"

#include <algorithm>
#include <memory>

namespace cmutate {
namespace {

/// The quick way takes two liberties that can make good code fail: it leaves out the bulk of a source that is
/// only read for its headers, and takes GCC's side in the project's `#if`s.
enum class Attempt { quick, plain };

using Overlays = std::map<std::string, std::string>;

bool poses_as_gcc(const Unit& unit, Attempt attempt) {
  return attempt == Attempt::quick && unit.command->compilation->compiler.family == CompilerFamily::gcc;
}

Overlays overlays_for(const Unit& unit, Attempt attempt) {
  Overlays overlays;
  const StoredSource* source = unit.expected.front();
  // libclang knows a file by the name under which it is first given.
  const auto name_of = [&](const StoredSource* file) {
    return file == source ? unit.command->compilation->source : file->path;
  };
  for (const StoredSource* file : unit.to_disguise)
    overlays[name_of(file)] = disguised(file->text, poses_as_gcc(unit, attempt));
  if (attempt == Attempt::quick && !source->digest.empty() &&
      (!source->is_wanted || unit.skipped.contains(source->path))) {
    std::string& text = overlays.try_emplace(name_of(source), source->text).first->second;
    text = cut_after_includes(text);
  }
  return overlays;
}

std::vector<std::string> arguments_for(const Unit& unit, Attempt attempt) {
  const ClangCommand& command = *unit.command;
  std::set<Path> own_folders;
  for (const Path& folder : command.system_folders)
    if (std::ranges::any_of(unit.expected, [&](const StoredSource* file) {
          return file->is_wanted && is_within(file->path, folder);
        }))
      own_folders.insert(folder);
  std::vector<std::string> arguments = command.arguments(own_folders);
  if (poses_as_gcc(unit, attempt))
    std::ranges::copy(disguise_defines(command.compilation->compiler), std::back_inserter(arguments));
  // Only as a last resort, since Clang's headers pass some includes on to them and cannot read the answer.
  if (attempt == Attempt::plain)
    for (const Path& folder : command.defaults->other_folders)
      arguments.insert(arguments.end(), {"-idirafter", folder});
  return arguments;
}

class Parse {
public:
  /// Indexing is the one way to have libclang skip the bodies in system headers alone, and with them most
  /// instantiations of templates.
  Parse(const Unit& unit, Attempt attempt) : overlays_(overlays_for(unit, attempt)) {
    std::vector<std::string> arguments = arguments_for(unit, attempt);
    // When it indexes, libclang frees twice what it is given as unsaved files.
    for (const auto& [name, text] : overlays_) {
      const Path stand_in = overlay_folder_.path() / std::to_string(arguments.size());
      write_file(stand_in, text);
      arguments.insert(arguments.end(),
                       {"-Xclang", "-remap-file", "-Xclang", name + ";" + stand_in.string()});
    }
    std::vector<const char*> words;
    words.reserve(arguments.size());
    for (const std::string& argument : arguments) words.push_back(argument.c_str());

    IndexerCallbacks no_callbacks{};
    CXTranslationUnit made = nullptr;
    clang_indexSourceFile(session_.get(), nullptr, &no_callbacks, sizeof no_callbacks,
                          CXIndexOpt_SkipParsedBodiesInSession | CXIndexOpt_SuppressWarnings,
                          unit.command->compilation->source.c_str(), words.data(),
                          static_cast<int>(words.size()), nullptr, 0, &made,
                          CXTranslationUnit_DetailedPreprocessingRecord);
    unit_.reset(made);
  }

  /// Null if libclang gave up.
  CXTranslationUnit get() const { return unit_.get(); }

  /// libclang reads files by itself. What it found counts only if it read the very bytes that were hashed, or
  /// the overlay that was made from them.
  bool has_read(CXFile file, const StoredSource& source, SourceStore& store) const {
    std::size_t size = 0;
    const char* bytes = clang_getFileContents(get(), file, &size);
    const std::string_view parsed = bytes == nullptr ? "" : std::string_view(bytes, size);
    return (!source.digest.empty() && parsed == source.text) ||
           std::ranges::any_of(overlays_,
                               [&](const auto& overlay) {
                                 return overlay.second == parsed && &store.get(overlay.first) == &source;
                               }) ||
           (bytes == nullptr && source.as_read().is_current());
  }

private:
  Overlays overlays_;
  TemporaryFolder overlay_folder_;
  std::unique_ptr<void, decltype(&clang_disposeIndex)> index_{clang_createIndex(0, 0), clang_disposeIndex};
  std::unique_ptr<void, decltype(&clang_IndexAction_dispose)> session_{clang_IndexAction_create(index_.get()),
                                                                       clang_IndexAction_dispose};
  std::unique_ptr<CXTranslationUnitImpl, decltype(&clang_disposeTranslationUnit)> unit_{
      nullptr, clang_disposeTranslationUnit};
};

/// An error within a system header is Clang's quarrel with GCC's library, and harms nothing unless it
/// spreads.
std::optional<ParseFailure> first_failure(CXTranslationUnit parsed_unit, const Path& source) {
  if (parsed_unit == nullptr) return ParseFailure{source, "libclang could not read it"};
  std::optional<ParseFailure> failure;
  for (unsigned index = 0; index < clang_getNumDiagnostics(parsed_unit); ++index) {
    const std::unique_ptr<void, decltype(&clang_disposeDiagnostic)> diagnostic(
        clang_getDiagnostic(parsed_unit, index), clang_disposeDiagnostic);
    const CXDiagnosticSeverity severity = clang_getDiagnosticSeverity(diagnostic.get());
    const bool is_own = clang_Location_isInSystemHeader(clang_getDiagnosticLocation(diagnostic.get())) == 0;
    if (severity < CXDiagnostic_Error || (severity == CXDiagnostic_Error && !is_own)) continue;
    const std::string text =
        to_string(clang_formatDiagnostic(diagnostic.get(), clang_defaultDiagnosticDisplayOptions()));
    if (!failure) failure = ParseFailure{source, text};
    if (text.find("file not found") != std::string::npos) failure->missing_include = true;
  }
  return failure;
}

std::vector<UnitInput> inputs_of(const Parse& parse, UnitFiles& files, SourceStore& store) {
  std::vector<CXFile> handles;
  const auto collect = [](CXFile file, CXSourceLocation* /*stack*/, unsigned /*depth*/, CXClientData list) {
    static_cast<std::vector<CXFile>*>(list)->push_back(file);
  };
  clang_getInclusions(parse.get(), collect, &handles);
  std::set<const UnitFile*> seen = {nullptr};
  std::vector<UnitInput> inputs;
  for (CXFile handle : handles) {
    const UnitFile* file = files.get(handle);
    if (!seen.insert(file).second) continue;
    const StoredSource& source = file->source();
    // A device, as in `-include /dev/null`, has no version.
    const bool is_device = source.digest.empty() && fs::is_other(source.path);
    if (!is_device && !parse.has_read(handle, source, store)) throw FileWasSaved(source.path);
    inputs.push_back({source.path, source.digest, source.is_wanted});
  }
  return inputs;
}

Search search_for(const MutationSettings& mutation, const Dialect& dialect) {
  Search search{.options = {dialect, mutation.skip_raw_strings, expand_operators(mutation.operators)},
                .noise = {mutation.ignore_noise, mutation.ignore_calls}};
  for (const std::string& name : search.options.operators) search.operators.push_back(find_operator(name));
  return search;
}

UnitFindings attempt_search(const Unit& unit, Attempt attempt, const MutationSettings& mutation,
                            SourceStore& store) {
  const Compilation& compilation = *unit.command->compilation;
  const Parse parse(unit, attempt);
  UnitFiles files(store, compilation.directory);
  UnitFindings findings{.failure = first_failure(parse.get(), compilation.source)};
  if (parse.get() != nullptr) findings.inputs = inputs_of(parse, files, store);
  if (findings.failure) {
    // An editor may remove a file for a moment while it saves it.
    for (const StoredSource* file : unit.expected)
      if (!file->digest.empty() && !file->as_read().is_current()) throw FileWasSaved(file->path);
    return findings;
  }
  const Search search = search_for(mutation, unit.command->dialect);
  findings.files = Collector(files, search, unit.skipped).collect(parse.get());
  return findings;
}

} // namespace

UnitFindings search_unit(const Unit& unit, const MutationSettings& mutation, SourceStore& store) {
  UnitFindings findings = attempt_search(unit, Attempt::quick, mutation, store);
  if (findings.failure) findings = attempt_search(unit, Attempt::plain, mutation, store);
  drop_unseen_branches(findings, unit, store);
  return findings;
}

} // namespace cmutate
