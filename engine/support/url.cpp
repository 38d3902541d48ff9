#include "engine/support/url.hpp"

#include "engine/support/text.hpp"

#include <llvm/ADT/StringExtras.h>

namespace cmutate {

std::string url_encoded(std::string_view bytes) {
  std::string encoded;
  for (const char byte : bytes) {
    if (llvm::isAlnum(byte) || llvm::StringRef("-._~").contains(byte))
      encoded += byte;
    else
      encoded += "%" + llvm::toHex(llvm::StringRef(&byte, 1));
  }
  return encoded;
}

std::string url_encoded_path(std::string_view bytes) {
  return replace_all(url_encoded(bytes), "%2F", "/");
}

} // namespace cmutate
