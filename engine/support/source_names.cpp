#include "engine/support/source_names.hpp"

#include "engine/support/text.hpp"

namespace cmutate {

bool is_c_or_cxx_file(const std::filesystem::path& file) {
  return is_among(to_lower(file.extension().native()),
                  {".c", ".cc", ".cpp", ".cxx", ".c++", ".cppm", ".ixx", ".h", ".hh", ".hpp", ".hxx", ".h++",
                   ".inl", ".ipp", ".tpp", ".txx", ".tcc"});
}

bool may_be_c_or_cxx_file(const std::filesystem::path& file) {
  return is_c_or_cxx_file(file) || is_among(to_lower(file.extension().native()), {"", ".inc", ".def"});
}

} // namespace cmutate
