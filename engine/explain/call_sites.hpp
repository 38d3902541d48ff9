#pragma once

#include "engine/support/files.hpp"

#include <memory>
#include <mutex>

namespace llvm::symbolize {
class LLVMSymbolizer;
}

namespace cmutate {

/// Finds the lines of calls in programs' line tables. Safe on any thread.
class CallSites {
public:
  struct Line {
    /// As the compiler named it. Empty, and the line 0, if the program has no line tables.
    std::string file;
    std::uint32_t number = 0;
  };

  CallSites();
  ~CallSites();
  CallSites(const CallSites&) = delete;
  CallSites& operator=(const CallSites&) = delete;

  Line line_of(const Path& program, std::uint64_t return_address);

private:
  std::mutex mutex_;
  std::unique_ptr<llvm::symbolize::LLVMSymbolizer> symbolizer_;
};

} // namespace cmutate
