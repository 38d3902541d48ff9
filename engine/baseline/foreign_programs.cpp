#include "engine/baseline/foreign_programs.hpp"

#include "engine/support/error.hpp"

#include <fmt/core.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>

namespace cmutate {
namespace {

/// Empty for a static program.
std::string loader_of(const llvm::object::ObjectFile& program) {
  for (const llvm::object::SectionRef& section : program.sections())
    if (llvm::expectedToOptional(section.getName()) == ".interp")
      return llvm::expectedToOptional(section.getContents()).value_or("").split('\0').first.str();
  return {};
}

void require_runnable(const Test& test, const Path& file) {
  const auto object = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(file.string()));
  if (!object) return;
  const llvm::Triple own(llvm::sys::getProcessTriple());
  const llvm::Triple::ArchType processor = object->getBinary()->getArch();
  if (processor != own.getArch() && (own.getArch() != llvm::Triple::x86_64 || processor != llvm::Triple::x86))
    throw Error(fmt::format("the tests cannot run here: {} is built for {}, and no emulator starts it",
                            test.name, llvm::Triple::getArchTypeName(processor).str()),
                "Set CMAKE_CROSSCOMPILING_EMULATOR in the toolchain file or with -D, as to "
                "\"qemu-aarch64;-L;/usr/aarch64-linux-gnu\". CTest uses it where add_test(NAME … COMMAND …) "
                "names a target.");
  if (const std::string loader = loader_of(*object->getBinary()); !loader.empty() && !fs::exists(loader))
    throw Error(fmt::format("the tests cannot run here: {} needs the loader {}, which is not installed",
                            test.name, loader),
                "Install the C library that the build is for, or set CMAKE_CROSSCOMPILING_EMULATOR.");
}

} // namespace

void require_runnable_programs(const MeasuredTests& tests) {
  const std::vector<MeasuredUnit>& units = tests.baseline.units;
  if (std::ranges::count(units, Health::good, &MeasuredUnit::health) > 0) return;
  for (const MeasuredUnit& unit : units)
    if (const Test& test = tests.list->tests()[unit.test]; !test.command.arguments.empty())
      require_runnable(test, tests.pool->stored_path(test.command.arguments.front()));
}

} // namespace cmutate
