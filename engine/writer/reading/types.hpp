#pragma once

#include "engine/mutants/analysis/libclang.hpp"
#include "engine/writer/calls/api.hpp"

#include <functional>
#include <map>

namespace cmutate::writer {

/// The file in which a declaration is written, or its macro used.
Path file_of(CXCursor cursor);

/// Whether the declaration and the classes around it are all public.
bool is_accessible(CXCursor declaration);

/// Tells which values a type stands for, and collects the project's classes on the way.
class TypeReader {
public:
  TypeReader(std::function<bool(const Path&)> is_own_header, bool has_initialiser_lists)
      : is_own_header_(std::move(is_own_header)), has_initialiser_lists_(has_initialiser_lists) {}

  /// The shape is `nothing` if no value can be passed.
  Operand parameter(CXType type);
  Operand result(CXType type);
  /// Empty unless it is a class of the project's that a test can name.
  std::string class_key(CXType type);
  std::vector<ObjectClass> classes() const;

private:
  Operand by_value(CXType type);
  Operand by_pointer(CXType type, CXType pointee);
  void add_bases(CXCursor declaration, std::vector<std::string>& bases);

  std::function<bool(const Path&)> is_own_header_;
  bool has_initialiser_lists_;
  std::map<std::string, ObjectClass> classes_;
};

/// Whether a test can hold an object of the class in a variable, or delete one.
bool can_be_destroyed(CXCursor record);

/// Marks the numbers that tell the length of the array or text beside them.
void pair_lengths(std::vector<Operand>& parameters);

} // namespace cmutate::writer
