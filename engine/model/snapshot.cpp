#include "engine/model/snapshot.hpp"

#include "engine/support/digest.hpp"

namespace cmutate {

Fingerprint fingerprint_of(std::string_view name, std::string_view within) {
  return std::stoull(Key("print/1").add("name", name).add("within", within).finish().substr(0, 16), nullptr,
                     16);
}

} // namespace cmutate
