#include "adapters/cmake/file_stamp.hpp"
#include "adapters/cmake/launcher/launcher.hpp"

#include <fstream>

namespace cmutate::launcher {
namespace {

/// Whether the copy holds the text that the user's object was compiled from.
bool is_as_compiled(const Path& original, const Path& copy, std::int64_t object_time) {
  const auto text = contents_of(original);
  const auto stamp = cmake::stamp_of(original);
  return text && stamp && stamp->changed < object_time && text == contents_of(copy);
}

bool inputs_are_as_compiled(const Fields& offer, std::int64_t object_time) {
  return std::ranges::equal(offer.all(Field::original), offer.all(Field::copy),
                            [&](const std::string& original, const std::string& copy) {
                              return is_as_compiled(original, copy, object_time);
                            });
}

bool put(const Path& file, std::string_view bytes) {
  std::ofstream stream(file, std::ios::binary);
  return static_cast<bool>(stream << bytes << std::flush);
}

} // namespace

bool reuse_object(const Words& command) {
  const std::string output = option_value(command, "-o");
  const Fields offer(contents_of(output + std::string(offer_suffix)).value_or(""));
  const Path object = offer.one(Field::object);
  if (object.empty() || offer.all(Field::argument) != essential_arguments(command)) return false;

  const std::int64_t object_time = std::stoll(offer.one(Field::object_time));
  if (!inputs_are_as_compiled(offer, object_time)) return false;
  // The stamp comes after the bytes, because the user's own build may be running.
  const auto bytes = contents_of(object);
  const auto stamp = cmake::stamp_of(object);
  if (!bytes || !stamp || stamp->modified != object_time) return false;

  const std::string depfile = option_value(command, "-MF");
  return !depfile.empty() && put(output, *bytes) &&
         put(depfile, option_value(command, "-MT") + ":" + offer.one(Field::depfile_text));
}

} // namespace cmutate::launcher
