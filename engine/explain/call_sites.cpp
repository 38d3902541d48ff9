#include "engine/explain/call_sites.hpp"

#include <llvm/DebugInfo/Symbolize/Symbolize.h>

namespace cmutate {

CallSites::CallSites() {
  llvm::symbolize::LLVMSymbolizer::Options options;
  options.PrintFunctions = llvm::DINameKind::None;
  options.UseSymbolTable = false;
  options.MaxCacheSize = std::size_t{256} << 20U;
  symbolizer_ = std::make_unique<llvm::symbolize::LLVMSymbolizer>(options);
}

CallSites::~CallSites() = default;

CallSites::Line CallSites::line_of(const Path& program, std::uint64_t return_address) {
  const std::scoped_lock lock(mutex_);
  llvm::Expected<llvm::DILineInfo> found = symbolizer_->symbolizeCode(
      program.native(), {return_address - 1, llvm::object::SectionedAddress::UndefSection});
  symbolizer_->pruneCache();
  if (!found) {
    llvm::consumeError(found.takeError());
    return {};
  }
  return found->Line == 0 ? Line() : Line{found->FileName, found->Line};
}

} // namespace cmutate
