import shop;

int change(int paid, int net) {
  return paid - shop::gross(net);
}
