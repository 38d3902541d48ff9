#include "engine/report/junit_report.hpp"

#include "engine/report/ci_findings.hpp"
#include "engine/report/outcome.hpp"
#include "engine/support/printable.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace cmutate {
namespace {

/// Escapes one line for an attribute or an element. XML cannot hold control characters, not even as entities.
std::string xml_line(std::string_view line) {
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printHTMLEscaped(spelled_out(line), stream);
  return escaped;
}

std::string xml_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(text)) lines.push_back(xml_line(line));
  return join(lines, "\n");
}

double seconds_spent_on(const FileResults& file) {
  double seconds = 0;
  for (const MutantResult& mutant : file.mutants) seconds += mutant.status.seconds;
  return seconds;
}

std::string suite_attributes(std::string_view name, const Score& score, double seconds) {
  const std::size_t failures = score.count(Verdict::survived);
  const std::size_t errors = score.count(Verdict::runtime_error);
  return fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")",
                     xml_line(name), score.total(), failures, errors,
                     score.total() - score.detected() - failures - errors, seconds);
}

/// Empty for a case that passes.
std::string case_outcome(const Results& results, const FileResults& file, const MutantResult& mutant,
                         const std::string& place) {
  const MutantStatus& status = mutant.status;
  const std::string_view verdict = name_of(status.verdict);
  if (is_detected(status.verdict)) return "";
  if (status.verdict == Verdict::survived)
    return fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", verdict,
                       xml_line(headline_of(mutant)),
                       xml_lines(place + "\n" + explanation_of(results, file, mutant)));
  const std::string message = xml_line(
      fmt::format("{}{}{}", verdict, status.reason.empty() ? "" : ": ", excerpt_of(status.reason, 1000)));
  if (status.verdict == Verdict::runtime_error)
    return fmt::format(R"(<error type="{}" message="{}"/>)", verdict, message);
  return fmt::format(R"(<skipped message="{}"/>)", message);
}

std::string junit_suite(const Results& results, const FileResults& file, const std::string& path) {
  const LineIndex lines(file.text);
  std::string xml =
      fmt::format("  <testsuite {}>\n", suite_attributes(path, score_of(file), seconds_spent_on(file)));
  for (const MutantResult& mutant : file.mutants) {
    const std::uint32_t line = lines.position(mutant.span.begin).line;
    // CI matches cases between runs by name, so the name has no line in it.
    const std::string name =
        fmt::format("{} [{}] {}", excerpt_of(mutant.function), mutant.operator_name, mutant.id);
    const std::string outcome =
        case_outcome(results, file, mutant, fmt::format("{}:{}", spelled_out(path), line));
    xml += fmt::format(R"(    <testcase classname="{0}" name="{1}" file="{0}" line="{2}" time="{3:.3f}")",
                       xml_line(path), xml_line(trim(name)), line, mutant.status.seconds);
    xml += outcome.empty() ? "/>\n" : fmt::format(">\n      {}\n    </testcase>\n", outcome);
  }
  return xml + "  </testsuite>\n";
}

} // namespace

std::string junit_report(const Results& results) {
  double seconds = 0;
  for (const FileResults& file : results.files) seconds += seconds_spent_on(file);
  std::string xml = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n",
                                suite_attributes(results.project, score_of(results), seconds));
  const RepositoryPaths paths(results.source_root);
  for (const FileResults& file : results.files)
    if (!file.mutants.empty()) xml += junit_suite(results, file, paths.of(file.path));
  return xml + "</testsuites>\n";
}

} // namespace cmutate
