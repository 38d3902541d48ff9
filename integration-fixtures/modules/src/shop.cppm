export module shop;
export import :tax;
export import units;

export namespace shop {

template <class T>
T twice(T value) {
  return value + value;
}

int gross(int net);

} // namespace shop

export {
  inline constexpr int box = dozens(2) + 1;
}
