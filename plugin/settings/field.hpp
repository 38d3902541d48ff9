#pragma once

#include "engine/model/settings.hpp"
#include "engine/support/files.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

// The kinds of value that settings have. Each function binds one kind to a member of `Settings`.
namespace cmutate::field {

using Json = nlohmann::ordered_json;

/// Thrown for a value that is not allowed. The caller adds where the value was written.
struct InvalidValue : std::exception {
  explicit InvalidValue(Json refused, std::string advice = {})
      : value(std::move(refused)), hint(std::move(advice)) {}
  Json value;
  std::string hint;
};

/// How a setting is given on the command line.
enum class OptionForm { flag, word, repeated, flag_or_word };

struct Field {
  OptionForm form = OptionForm::word;
  std::string placeholder;
  /// Completes "It must be …".
  std::string allowed;
  Json schema;
  /// Takes text, null, or lists and maps of these, as written. Relative paths start at `base`.
  std::function<void(const Json& value, const Path& base)> set;
  std::function<Json()> get;
  /// The allowed names, if the value is a list of names.
  std::vector<std::string> choices;
};

Field boolean(bool& target);
Field whole_number(unsigned& target, unsigned least, unsigned most);
Field whole_number(std::uint64_t& target);
Field positive_number(double& target, std::string placeholder);
Field optional_seconds(std::optional<double>& target);
/// Null, or a whole number from 1. The option without a value means 1.
Field optional_count(std::optional<std::uint64_t>& target);
/// Seconds, or a number with s, m, h, d or w.
Field optional_duration(std::optional<double>& target);
Field percent(double& target);
Field share(double& target);
Field byte_size(std::uint64_t& target);
Field automatic_byte_size(std::optional<std::uint64_t>& target);
Field job_count(unsigned& target);
/// "K/N".
Field shard(std::optional<Shard>& target);
Field word(std::string& target, std::string placeholder);
/// Null stands for the empty text.
Field optional_word(std::string& target, std::string placeholder);
Field path(Path& target, std::string placeholder);
Field folder(Path& target);
Field folders(std::vector<Path>& target);
Field texts(std::vector<std::string>& target, std::string placeholder);

/// Throws an `Error` with advice for a text that is not allowed.
using TextCheck = std::function<void(const std::string&)>;
Field checked_texts(std::vector<std::string>& target, std::string placeholder, std::string allowed,
                    TextCheck check);
Field checked_text_lists(std::map<std::string, std::vector<std::string>>& target, std::string allowed,
                         TextCheck check);

/// One or more of `known`. `allowed` describes them, where they are too many to list.
Field names(std::vector<std::string>& target, std::vector<std::string> known, std::string allowed = {});

/// A key with one possible value, which therefore is not stored.
Field constant(const Json& value);

/// One of `words`, by its index.
Field choice(std::vector<std::string> words, std::function<void(std::size_t)> set,
             std::function<std::size_t()> get);

/// `words` are in the order of the enumerators.
template <typename Enum>
Field choice(Enum& target, std::vector<std::string> words) {
  return choice(
      std::move(words), [&target](std::size_t index) { target = static_cast<Enum>(index); },
      [&target] { return static_cast<std::size_t>(target); });
}

} // namespace cmutate::field
