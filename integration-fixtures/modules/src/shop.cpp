module shop;

int shop::gross(int net) {
  return net + tax(net);
}
