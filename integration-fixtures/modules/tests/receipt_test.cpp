import shop;

int change(int paid, int net);

int main() {
  return shop::gross(100) != 106 || shop::twice(4) != 8 || box != 25 || change(200, 100) == 0;
}
