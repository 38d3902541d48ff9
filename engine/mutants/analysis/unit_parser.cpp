#include "engine/mutants/analysis/unit_parser.hpp"

#include "engine/mutants/analysis/collector.hpp"
#include "engine/mutants/analysis/declarations.hpp"
#include "engine/mutants/analysis/source_patches.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <memory>

namespace cmutate {
namespace {

/// The quick mode takes two shortcuts that can make good code fail: it drops the body of a source that is
/// read only for its headers, and answers as GCC would in the `#if`s that are left undecided. The plain mode
/// is the fallback.
enum class ParseMode { quick, plain };

/// The texts that libclang reads instead of the files.
struct Overlays {
  std::map<const StoredSource*, std::string> texts;
  Insertions insertions;
};

/// A declaration that libclang has rejected, and is not shown again.
struct HiddenCode {
  DeclarationText declaration;
  /// The function's body if the error is in there, or else all of it.
  Span span;
  std::string diagnostic;
};

/// How libclang is made to read a unit.
struct Reading {
  ParseMode mode = ParseMode::quick;
  /// The compiler's decisions that libclang is made to follow, and the others.
  UnitDecisions applied;
  UnitDecisions ignored;
  std::map<const StoredSource*, std::vector<HiddenCode>> hidden;
};

struct ParseError {
  /// The formatted diagnostic, and its words alone.
  std::string text;
  std::string message;
  /// Null if the error is in no file.
  const StoredSource* file = nullptr;
  std::uint32_t offset = 0;
};

bool emulates_gcc(const Unit& unit, ParseMode mode) {
  return mode == ParseMode::quick && unit.command->compilation->compiler.family == CompilerFamily::gcc;
}

Overlays overlays_for(const Unit& unit, const Reading& reading) {
  const ParseMode mode = reading.mode;
  Overlays overlays;
  const auto text_of = [&](const StoredSource* file) -> std::string& {
    return overlays.texts.try_emplace(file, file->text).first->second;
  };
  for (const auto& [file, decided] : reading.applied)
    overlays.texts[file] = apply_decisions(file->text, decided);
  for (const auto& [file, hidden] : reading.hidden) {
    std::vector<Span> spans(hidden.size());
    std::ranges::transform(hidden, spans.begin(), &HiddenCode::span);
    text_of(file) = without_code_in(text_of(file), spans);
  }
  if (unit.command->uses_modules)
    for (const StoredSource* file : unit.expected)
      if (contains(file->text, "module") || contains(file->text, "import"))
        text_of(file) = without_module_lines(text_of(file));
  const StoredSource* source = unit.expected.front();
  if (mode == ParseMode::quick && !source->digest.empty() && !unit.searches(*source))
    text_of(source) = cut_after_includes(text_of(source));
  for (const StoredSource* file : unit.to_patch) {
    std::string& text = text_of(file);
    text = patch_directives(text, emulates_gcc(unit, mode));
    if (unit.searches(*file)) overlays.insertions[file] = expose_switch_initializers(text);
  }
  return overlays;
}

/// libclang knows a file by the name under which it is first given.
std::vector<Path> overlaid_names(const StoredSource& file, const Unit& unit, SourceStore& store) {
  if (&file == unit.expected.front()) return {unit.command->compilation->source};
  std::vector<Path> names = store.copies_of(file);
  names.push_back(file.path);
  return names;
}

/// libclang shows the definition of a variable template only to an indexer.
void note_variable_template(CXClientData cursors, const CXIdxDeclInfo* declaration) {
  if (kind_of(declaration->cursor) == CXCursor_VarDecl &&
      declaration->entityInfo->templateKind == CXIdxEntity_Template)
    static_cast<std::vector<CXCursor>*>(cursors)->push_back(declaration->cursor);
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
  Parse(const Unit& unit, const Reading& reading, SourceStore& store)
      : overlays_(overlays_for(unit, reading)) {
    std::vector<std::string> arguments = arguments_for(unit, reading.mode);
    // When it indexes, libclang frees twice what it is given as unsaved files.
    for (const auto& [file, text] : overlays_.texts) {
      const Path patched_file = overlay_folder_.path() / std::to_string(arguments.size());
      write_file(patched_file, text);
      for (const Path& name : overlaid_names(*file, unit, store))
        arguments.insert(arguments.end(),
                         {"-Xclang", "-remap-file", "-Xclang", name.string() + ";" + patched_file.string()});
    }
    std::vector<const char*> words;
    words.reserve(arguments.size());
    for (const std::string& argument : arguments) words.push_back(argument.c_str());

    IndexerCallbacks callbacks{};
    // The callback makes libclang describe every declaration of the system's headers too.
    if (std::ranges::any_of(unit.expected, [&](const StoredSource* file) {
          return unit.searches(*file) && contains(file->text, "template");
        }))
      callbacks.indexDeclaration = note_variable_template;
    CXTranslationUnit made = nullptr;
    clang_indexSourceFile(session_.get(), &variable_templates_, &callbacks, sizeof callbacks,
                          CXIndexOpt_SkipParsedBodiesInSession | CXIndexOpt_SuppressWarnings,
                          unit.command->compilation->source.c_str(), words.data(),
                          static_cast<int>(words.size()), nullptr, 0, &made,
                          CXTranslationUnit_DetailedPreprocessingRecord);
    unit_.reset(made);
  }

  /// Null if libclang gave up.
  CXTranslationUnit get() const { return unit_.get(); }
  const Insertions& insertions() const { return overlays_.insertions; }
  const std::vector<CXCursor>& variable_templates() const { return variable_templates_; }

  /// libclang reads files from disk. Its findings count only if it read the very bytes that were hashed, or
  /// the patched version of them.
  bool has_read(CXFile file, const StoredSource& source) const {
    std::size_t size = 0;
    const char* bytes = clang_getFileContents(get(), file, &size);
    const std::string_view parsed = bytes == nullptr ? "" : std::string_view(bytes, size);
    const auto overlay = overlays_.texts.find(&source);
    return (!source.digest.empty() && parsed == source.text) ||
           (overlay != overlays_.texts.end() && overlay->second == parsed) ||
           (bytes == nullptr && source.as_read().is_current());
  }

private:
  Overlays overlays_;
  std::vector<CXCursor> variable_templates_;
  TemporaryFolder overlay_folder_;
  std::unique_ptr<void, decltype(&clang_disposeIndex)> index_{clang_createIndex(0, 0), clang_disposeIndex};
  std::unique_ptr<void, decltype(&clang_IndexAction_dispose)> session_{clang_IndexAction_create(index_.get()),
                                                                       clang_IndexAction_dispose};
  std::unique_ptr<CXTranslationUnitImpl, decltype(&clang_disposeTranslationUnit)> unit_{
      nullptr, clang_disposeTranslationUnit};
};

/// An error in a system header is ignored unless it is fatal: it usually means only that Clang rejects a part
/// of GCC's library.
std::vector<ParseError> errors_of(CXTranslationUnit parsed_unit, UnitFiles& files) {
  if (parsed_unit == nullptr) return {{"libclang could not read it"}};
  std::vector<ParseError> errors;
  for (unsigned index = 0; index < clang_getNumDiagnostics(parsed_unit); ++index) {
    const std::unique_ptr<void, decltype(&clang_disposeDiagnostic)> diagnostic(
        clang_getDiagnostic(parsed_unit, index), clang_disposeDiagnostic);
    const CXDiagnosticSeverity severity = clang_getDiagnosticSeverity(diagnostic.get());
    const CXSourceLocation location = clang_getDiagnosticLocation(diagnostic.get());
    const bool is_own = clang_Location_isInSystemHeader(location) == 0;
    if (severity < CXDiagnostic_Error || (severity == CXDiagnostic_Error && !is_own)) continue;
    const Place place = is_own ? files.used(location) : Place();
    errors.push_back(
        {to_string(clang_formatDiagnostic(diagnostic.get(), clang_defaultDiagnosticDisplayOptions())),
         to_string(clang_getDiagnosticSpelling(diagnostic.get())),
         place.file == nullptr ? nullptr : &place.file->source(), place.offset});
  }
  return errors;
}

bool is_missing_include(const ParseError& error) {
  return contains(error.text, "file not found");
}

std::vector<UnitInput> inputs_of(const Parse& parse, UnitFiles& files) {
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
    if (!is_device && !parse.has_read(handle, source)) throw FileWasSaved(source.path);
    inputs.push_back({source.path, source.digest, source.is_wanted});
  }
  return inputs;
}

/// For a parse without the compiler's decisions: drops the sites in branches that only libclang took, and
/// notes the branches that only the compiler takes.
void hold_to_decisions(UnitFindings& findings, const UnitDecisions& decisions, const Parse& parse,
                       const Unit& unit, UnitFiles& files) {
  for (const auto& [file, decided] : decisions)
    if (const auto found = findings.files.find(file->path); found != findings.files.end())
      for (const Span branch : decided.inactive)
        std::erase_if(found->second.sites,
                      [&](const Site& site) { return branch.contains(site.mutant.span); });
  const std::unique_ptr<CXSourceRangeList, decltype(&clang_disposeSourceRangeList)> skipped(
      clang_getAllSkippedRanges(parse.get()), clang_disposeSourceRangeList);
  for (const CXSourceRange range : std::span(skipped->ranges, skipped->count)) {
    const Place begin = files.used(clang_getRangeStart(range));
    const auto decided = begin.file == nullptr ? decisions.end() : decisions.find(&begin.file->source());
    if (decided == decisions.end() || !unit.searches(*decided->first)) continue;
    const Span span{begin.offset, files.used(clang_getRangeEnd(range)).offset};
    for (const Span branch : decided->second.active)
      if (span.contains(branch))
        findings.files[decided->first->path].unparsed_branches.insert(
            LineIndex(decided->first->text).position(branch.begin).line);
  }
}

/// A function whose body was hidden would seem empty, so it is no function of the analysis.
void drop_hidden_code(UnitFindings& findings, const Reading& reading, const Unit& unit) {
  for (const auto& [file, hidden] : reading.hidden) {
    if (!unit.searches(*file)) continue;
    FileFindings& found = findings.files[file->path];
    const LineIndex lines(file->text);
    for (const HiddenCode& code : hidden) {
      const Span whole = code.declaration.whole;
      std::erase_if(found.sites, [&](const Site& site) { return whole.contains(site.mutant.span); });
      std::erase_if(found.functions,
                    [&](const FoundFunction& each) { return whole.contains(each.function.body); });
      found.unparsed_code.insert(
          {lines.position(whole.begin).line, {code.declaration.function, code.diagnostic}});
    }
  }
}

void fit_to_build(FileFindings& found, const ClangCommand& command) {
  const bool is_bare_metal = command.defaults->is_bare_metal;
  // Flash is too small for second bodies.
  for (FoundFunction& each : found.functions) each.body.can_copy = each.body.can_copy && !is_bare_metal;
  // Static data is switched by a constructor, which start-up code may not run, and a module may not export.
  for (Site& site : found.sites)
    if ((is_bare_metal || command.uses_modules) && site.recipe &&
        site.recipe->form >= SwitchForm::static_text)
      site.recipe.reset();
}

struct Attempt {
  UnitFindings findings;
  std::vector<ParseError> errors;
};

Attempt parse_and_search(const Unit& unit, const Reading& reading, const MutationSettings& mutation,
                         SourceStore& store) {
  const Compilation& compilation = *unit.command->compilation;
  const Parse parse(unit, reading, store);
  UnitFiles files(store, compilation.directory, parse.insertions());
  Attempt attempt{.errors = errors_of(parse.get(), files)};
  UnitFindings& findings = attempt.findings;
  if (parse.get() != nullptr) findings.inputs = inputs_of(parse, files);
  if (!attempt.errors.empty()) {
    findings.failure = {compilation.source, attempt.errors.front().text,
                        std::ranges::any_of(attempt.errors, is_missing_include)};
    // An editor may remove a file for a moment while it saves it.
    for (const StoredSource* file : unit.expected)
      if (!file->digest.empty() && !file->as_read().is_current()) throw FileWasSaved(file->path);
    return attempt;
  }
  findings.files = collect_findings(parse.get(), parse.variable_templates(), unit, files, mutation);
  if (!reading.ignored.empty()) hold_to_decisions(findings, reading.ignored, parse, unit, files);
  drop_hidden_code(findings, reading, unit);
  for (auto& [path, found] : findings.files) fit_to_build(found, *unit.command);
  return attempt;
}

/// Hides the declarations that hold the errors. False if that hides nothing more.
bool hide_errors(const std::vector<ParseError>& errors, Reading& reading) {
  bool hides_more = false;
  for (const ParseError& error : errors) {
    if (error.file == nullptr) continue;
    const auto decided = reading.applied.find(error.file);
    const std::string text = decided == reading.applied.end()
                                 ? error.file->text
                                 : apply_decisions(error.file->text, decided->second);
    const std::optional<DeclarationText> declaration = declaration_around(Tokens(text), error.offset);
    if (!declaration) continue;
    const bool is_in_body = declaration->body.contains({error.offset, error.offset + 1});
    const Span span = is_in_body ? declaration->body : declaration->whole;
    std::vector<HiddenCode>& hidden = reading.hidden[error.file];
    if (std::ranges::any_of(hidden, [&](const HiddenCode& code) { return code.span.contains(span); }))
      continue;
    hidden.push_back({*declaration, span, error.message});
    hides_more = true;
  }
  return hides_more;
}

/// Parses the unit without the declarations that libclang rejects, and then without those that needed them.
/// A parse with errors will not do, since Clang drops code that uses a faulty declaration without a word.
std::optional<UnitFindings> search_without_errors(const Unit& unit, Reading reading,
                                                  std::vector<ParseError> errors,
                                                  const MutationSettings& mutation, SourceStore& store) {
  constexpr int most_rounds = 16;
  for (int round = 0; round < most_rounds && hide_errors(errors, reading); ++round) {
    Attempt attempt = parse_and_search(unit, reading, mutation, store);
    if (attempt.errors.empty()) return std::move(attempt.findings);
    errors = std::move(attempt.errors);
  }
  return std::nullopt;
}

UnitDecisions ask_compiler(const Unit& unit, SourceStore& store) {
  const std::optional<Preprocessed> output =
      unit.has_branches ? preprocess(*unit.command->compilation, unit.expected, store) : std::nullopt;
  if (!output) return {};
  // The compiler read the files from disk, so they must still be the versions that are analysed.
  for (const auto& [file, lines] : output->files)
    if (!file->digest.empty() && !file->as_read().is_current()) throw FileWasSaved(file->path);
  return decide_branches(*output);
}

} // namespace

UnitFindings search_unit(const Unit& unit, const MutationSettings& mutation, SourceStore& store) {
  const Compilation& compilation = *unit.command->compilation;
  for (const std::string& flag : compilation.flags)
    if (flag.starts_with('@'))
      return {.failure = ParseFailure{compilation.source,
                                      "its response file " + flag.substr(1) + " is missing", true}};

  const UnitDecisions decisions = ask_compiler(unit, store);
  const auto search = [&](const UnitDecisions& applied, const UnitDecisions& ignored) {
    Attempt attempt = parse_and_search(unit, {ParseMode::quick, applied, ignored}, mutation, store);
    if (!attempt.errors.empty())
      attempt = parse_and_search(unit, {ParseMode::plain, applied, ignored}, mutation, store);
    return attempt;
  };
  Attempt attempt = search(decisions, {});
  if (attempt.errors.empty()) return std::move(attempt.findings);
  // The compiler may take a branch that only it can parse.
  if (!decisions.empty())
    if (Attempt undecided = search({}, decisions); undecided.errors.empty())
      return std::move(undecided.findings);
  // Only a build could show that the compiler accepts code with imports.
  if (std::ranges::any_of(attempt.errors, is_missing_include) ||
      (!unit.command->uses_modules && !compiler_accepts(compilation)))
    return std::move(attempt.findings);
  return search_without_errors(unit, {ParseMode::plain, decisions}, attempt.errors, mutation, store)
      .value_or(std::move(attempt.findings));
}

} // namespace cmutate
