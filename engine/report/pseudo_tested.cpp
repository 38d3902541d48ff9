#include "engine/report/pseudo_tested.hpp"

#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// The mutants that replace one body. They overlap, which is all that tells overloads apart.
struct BodyReplacements {
  const MutantResult* first = nullptr;
  std::uint32_t end = 0;
  bool survived = false;
  bool may_be_noticed = false;
};

std::vector<BodyReplacements> replacements_by_body(const FileResults& file) {
  std::vector<BodyReplacements> bodies;
  for (const MutantResult& mutant : file.mutants) {
    if (!mutant.replaces_body) continue;
    if (bodies.empty() || mutant.span.begin >= bodies.back().end) bodies.push_back({&mutant});
    BodyReplacements& body = bodies.back();
    const Verdict verdict = mutant.status.verdict;
    body.end = std::max(body.end, mutant.span.end);
    body.survived |= verdict == Verdict::survived;
    body.may_be_noticed |= is_detected(verdict) || verdict == Verdict::pending;
  }
  return bodies;
}

} // namespace

std::vector<PseudoTested> pseudo_tested_functions(const Results& results) {
  std::vector<PseudoTested> functions;
  for (const FileResults& file : results.files) {
    const LineIndex lines(file.text);
    for (const BodyReplacements& body : replacements_by_body(file))
      if (body.survived && !body.may_be_noticed)
        functions.push_back({file.path, lines.position(body.first->span.begin).line, body.first->function});
  }
  return functions;
}

} // namespace cmutate
