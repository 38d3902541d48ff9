#pragma once

#include <map>
#include <string>

namespace shop {

/// How many pieces of each article are on the shelves.
class Stock {
public:
  void receive(const std::string& article, int quantity);
  int available(const std::string& article) const;

  /// Takes all of the pieces, or none if there are too few.
  bool take(const std::string& article, int quantity);

private:
  std::map<std::string, int> shelves_;
};

} // namespace shop
