#include "parcel.hpp"

int gross(int net, int packing) {
  return net + packing; // expect: detected
}

// Checked only by a case with an awkward name.
int area(int width, int depth) {
  return width * depth; // expect: detected
}

// Checked only by a case that no filter can choose alone, in the frameworks that allow such names.
int girth(int side) {
  return side * 4; // expect: detected
}

// Checked only by the case that needs an earlier one.
int surcharge(int price) {
  return price + 3; // expect: detected
}

// Run by a case that ignores the result.
int padded(int size) {
  return size + 2; // expect: survived
}

// Checked only by the case that is switched off.
int discounted(int price) {
  return price - 1; // expect: uncovered
}
