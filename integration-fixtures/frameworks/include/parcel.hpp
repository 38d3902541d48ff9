#pragma once

int gross(int net, int packing);
int area(int width, int depth);
int girth(int side);
int surcharge(int price);
int padded(int size);
int discounted(int price);
