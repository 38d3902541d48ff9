#include "adapters/frameworks/frameworks.hpp"

#include "adapters/frameworks/framework_list.hpp"
#include "engine/support/glob.hpp"

#include <llvm/Object/ObjectFile.h>

#include <algorithm>

namespace cmutate {
namespace {

/// The sections of a program that survive `strip` and identify its framework. They are small beside its code
/// and debug information, which are mapped but never read.
struct ProgramText {
  /// The `.rodata` sections. Linkers differ in how many they make.
  std::vector<llvm::StringRef> constants;
  std::string_view dynamic_names;

  bool has(const ProgramSignature& signature) const {
    const auto has_constant = [&](llvm::StringRef bytes) { return bytes.contains(signature.constant); };
    return (!signature.constant.empty() && std::ranges::any_of(constants, has_constant)) ||
           (!signature.symbol.empty() && llvm::StringRef(dynamic_names).contains(signature.symbol));
  }
};

ProgramText text_of(const llvm::object::ObjectFile& object) {
  ProgramText text;
  for (const llvm::object::SectionRef& section : object.sections()) {
    const std::optional<llvm::StringRef> name = llvm::expectedToOptional(section.getName());
    const std::optional<llvm::StringRef> bytes = llvm::expectedToOptional(section.getContents());
    if (bytes && name && name->starts_with(".rodata")) text.constants.push_back(*bytes);
    if (bytes && name == ".dynstr") text.dynamic_names = *bytes;
  }
  return text;
}

} // namespace

const TestFramework* detect_by_signature(const Path& program, const TestFrameworks::List& frameworks) {
  const auto object = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(program.string()));
  if (!object) return nullptr;
  const ProgramText text = text_of(*object->getBinary());
  TestFrameworks::List found;
  for (const TestFramework* framework : frameworks)
    if (text.has(framework->traits().signature)) found.push_back(framework);

  TestFrameworks::List candidates;
  for (const TestFramework* framework : found) {
    const auto takes_over = [&](const TestFramework* other) {
      return other != framework && name_matches(framework->traits().signature.yields_to, other->name());
    };
    if (std::ranges::none_of(found, takes_over)) candidates.push_back(framework);
  }
  return candidates.size() == 1 ? candidates.front() : nullptr;
}

const TestFrameworks& known_frameworks() {
  static const TestFrameworks known(listed_frameworks(), detect_by_signature);
  return known;
}

} // namespace cmutate
