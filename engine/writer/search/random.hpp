#pragma once

#include <random>

namespace cmutate::writer {

class Random {
public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  /// From 0 to `count - 1`, and 0 if `count` is.
  std::size_t below(std::size_t count) { return count == 0 ? 0 : engine_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  /// `list` must not be empty.
  auto& pick(auto& list) { return *(std::begin(list) + below(std::size(list))); }

private:
  std::mt19937_64 engine_;
};

} // namespace cmutate::writer
