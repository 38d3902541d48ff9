#include "engine/mutants/analysis/unit_parser.hpp"

#include "engine/mutants/analysis/collector.hpp"
#include "engine/mutants/analysis/source_patches.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <memory>

namespace cmutate {
namespace {

/// The quick mode takes two shortcuts that can make good code fail: it drops the body of a source that is
/// read only for its headers, and decides the project's `#if`s as GCC would. The plain mode is the fallback.
enum class ParseMode { quick, plain };

using Overlays = std::map<std::string, std::string>;

bool emulates_gcc(const Unit& unit, ParseMode mode) {
  return mode == ParseMode::quick && unit.command->compilation->compiler.family == CompilerFamily::gcc;
}

Overlays overlays_for(const Unit& unit, ParseMode mode) {
  Overlays overlays;
  const StoredSource* source = unit.expected.front();
  // libclang knows a file by the name under which it is first given.
  const auto name_of = [&](const StoredSource* file) {
    return file == source ? unit.command->compilation->source : file->path;
  };
  for (const StoredSource* file : unit.to_patch)
    overlays[name_of(file)] = patch_directives(file->text, emulates_gcc(unit, mode));
  if (mode == ParseMode::quick && !source->digest.empty() &&
      (!source->is_wanted || unit.skipped.contains(source->path))) {
    std::string& text = overlays.try_emplace(name_of(source), source->text).first->second;
    text = cut_after_includes(text);
  }
  return overlays;
}

std::vector<std::string> arguments_for(const Unit& unit, ParseMode mode) {
  const ClangCommand& command = *unit.command;
  std::set<Path> own_folders;
  for (const Path& folder : command.system_folders)
    if (std::ranges::any_of(unit.expected, [&](const StoredSource* file) {
          return file->is_wanted && is_within(file->path, folder);
        }))
      own_folders.insert(folder);
  std::vector<std::string> arguments = command.arguments(own_folders);
  if (emulates_gcc(unit, mode))
    std::ranges::copy(gcc_version_defines(command.compilation->compiler), std::back_inserter(arguments));
  // Only in the fallback: Clang's headers forward some includes to the compiler's own, which libclang may be
  // unable to parse.
  if (mode == ParseMode::plain)
    for (const Path& folder : command.defaults->other_folders)
      arguments.insert(arguments.end(), {"-idirafter", folder});
  return arguments;
}

class Parse {
public:
  /// Indexing is the one way to have libclang skip the bodies in system headers alone, and with them most
  /// instantiations of templates.
  Parse(const Unit& unit, ParseMode mode) : overlays_(overlays_for(unit, mode)) {
    std::vector<std::string> arguments = arguments_for(unit, mode);
    // When it indexes, libclang frees twice what it is given as unsaved files.
    for (const auto& [name, text] : overlays_) {
      const Path patched_file = overlay_folder_.path() / std::to_string(arguments.size());
      write_file(patched_file, text);
      arguments.insert(arguments.end(),
                       {"-Xclang", "-remap-file", "-Xclang", name + ";" + patched_file.string()});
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

  /// libclang reads files from disk. Its findings count only if it read the very bytes that were hashed, or
  /// the patched version of them.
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

/// An error in a system header is ignored unless it is fatal: it usually means only that Clang rejects a part
/// of GCC's library.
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
    if (contains(text, "file not found")) failure->missing_include = true;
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

UnitFindings parse_and_search(const Unit& unit, ParseMode mode, const MutationSettings& mutation,
                              SourceStore& store) {
  const Compilation& compilation = *unit.command->compilation;
  const Parse parse(unit, mode);
  UnitFiles files(store, compilation.directory);
  UnitFindings findings{.failure = first_failure(parse.get(), compilation.source)};
  if (parse.get() != nullptr) findings.inputs = inputs_of(parse, files, store);
  if (findings.failure) {
    // An editor may remove a file for a moment while it saves it.
    for (const StoredSource* file : unit.expected)
      if (!file->digest.empty() && !file->as_read().is_current()) throw FileWasSaved(file->path);
    return findings;
  }
  findings.files = collect_findings(parse.get(), unit, files, mutation);
  return findings;
}

} // namespace

UnitFindings search_unit(const Unit& unit, const MutationSettings& mutation, SourceStore& store) {
  UnitFindings findings = parse_and_search(unit, ParseMode::quick, mutation, store);
  if (findings.failure) findings = parse_and_search(unit, ParseMode::plain, mutation, store);
  drop_inactive_branches(findings, unit, store);
  return findings;
}

} // namespace cmutate
