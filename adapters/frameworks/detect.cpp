#include "adapters/frameworks/detect.hpp"

#include "adapters/frameworks/frameworks.hpp"

#include <llvm/Object/ObjectFile.h>

#include <algorithm>

namespace cmutate {
namespace {

/// The parts of a program that survive `strip` and tell its framework. They are small beside its code and
/// debug information, which are mapped but never read.
struct ProgramText {
  /// Linkers differ in how many sections they make of these.
  std::vector<llvm::StringRef> constants;
  std::string_view dynamic_names;

  /// A framework that is linked in shows the names of its options; a shared one, what the program calls in
  /// it.
  bool has(std::string_view option, std::string_view symbol) const {
    return std::ranges::any_of(constants, [&](llvm::StringRef bytes) { return bytes.contains(option); }) ||
           llvm::StringRef(dynamic_names).contains(symbol);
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

const TestFramework* framework_of(const ProgramText& text) {
  std::vector<const TestFramework*> found;
  if (text.has("--list-test-names-only", "_ZN5Catch7AutoRegC1EPNS_12ITestInvoker"))
    found.push_back(&catch2_v2_framework());
  else if (text.has("--libidentify", "_ZN5Catch7AutoRegC1ENS_6Detail"))
    found.push_back(&catch2_v3_framework());
  if (text.has("dt-list-test-cases", "_ZN7doctest6detail7regTest")) found.push_back(&doctest_framework());
  if (text.has("BOOST_TEST_LIST_CONTENT", "_ZN5boost9unit_test9ut_detail24auto_test_unit_registrar"))
    found.push_back(&boost_test_framework());
  // GoogleTest comes along wherever another framework's tests use its mocks.
  if (found.empty() && text.has("gtest_list_tests", "_ZN7testing8internal23MakeAndRegisterTestInfo"))
    return &google_test_framework();
  return found.size() == 1 ? found.front() : nullptr;
}

} // namespace

const TestFramework* detect_framework(const Path& program) {
  const auto object = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(program.string()));
  return object ? framework_of(text_of(*object->getBinary())) : nullptr;
}

} // namespace cmutate
