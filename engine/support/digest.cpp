#include "engine/support/digest.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace cmutate {

std::string digest_of(std::string_view bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

Key& Key::add(std::string_view label, std::string_view value) {
  inputs_.append(label).append(1, '\0').append(std::to_string(value.size())).append(1, '\0').append(value);
  return *this;
}

} // namespace cmutate
