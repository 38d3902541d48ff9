#pragma once

#include <string>
#include <string_view>

namespace cmutate {

/// 128 bits of a hash, as 32 hex digits; the same on every machine.
std::string digest_of(std::string_view bytes);

/// A digest of labelled inputs, so that no two different lists of inputs run together into one.
class Key {
public:
  /// `format` names and versions the key, as in "analysis/1".
  explicit Key(std::string_view format) { add("format", format); }

  Key& add(std::string_view label, std::string_view value);
  std::string finish() const { return digest_of(inputs_); }

private:
  std::string inputs_;
};

} // namespace cmutate
