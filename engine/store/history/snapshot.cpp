#include "engine/store/history/snapshot.hpp"

#include "engine/store/history/snapshot_json.hpp"
#include "engine/support/stored.hpp"

namespace cmutate {
namespace {

constexpr std::string_view snapshot_format = "snapshot/2";

} // namespace

Fingerprint fingerprint_of(std::string_view name, std::string_view within) {
  return std::stoull(Key("print/1").add("name", name).add("within", within).finish().substr(0, 16), nullptr,
                     16);
}

std::string pack_snapshot(const Snapshot& snapshot) {
  return pack(snapshot_format, snapshot);
}

std::optional<Snapshot> unpack_snapshot(std::string_view bytes) {
  return unpack<Snapshot>(bytes, snapshot_format);
}

} // namespace cmutate
