export module units;

export constexpr int dozens(int count) {
  return count * 12;
}

export int half(int count);

module :private;

int half(int count) {
  return count / 2;
}
