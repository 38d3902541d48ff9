#include "plugin/settings/field.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/YAMLParser.h>

#include <cmath>
#include <limits>

namespace cmutate::field {
namespace {

constexpr unsigned most_shards = 10'000;
constexpr std::string_view size_wording = "a number of bytes, or a size such as 64K, 500M or 2G";

std::string parse_text(const Json& value) {
  if (!value.is_string() || value.get_ref<const std::string&>().empty()) throw InvalidValue(value);
  return value.get<std::string>();
}

std::vector<std::string> parse_texts(const Json& value) {
  if (value.is_object()) throw InvalidValue(value);
  std::vector<std::string> result;
  for (const Json& item : value) result.push_back(parse_text(item)); // a lone text iterates as a list of one
  return result;
}

std::vector<std::string> parse_checked_texts(const Json& value, const TextCheck& check) {
  std::vector<std::string> texts = parse_texts(value);
  for (const std::string& text : texts) {
    try {
      check(text);
    } catch (const Error& error) {
      throw InvalidValue(text, error.what());
    }
  }
  return texts;
}

double parse_number(const Json& value) {
  double number = 0;
  if (!llvm::to_float(parse_text(value), number) || !std::isfinite(number)) throw InvalidValue(value);
  return number;
}

double parse_positive(const Json& value) {
  const double number = parse_number(value);
  if (number <= 0) throw InvalidValue(value);
  return number;
}

std::uint64_t parse_whole(const Json& value, std::uint64_t least, std::uint64_t most) {
  std::uint64_t number = 0;
  if (!llvm::to_integer(parse_text(value), number, 10) || number < least || number > most)
    throw InvalidValue(value);
  return number;
}

std::uint64_t parse_size(const Json& value) {
  std::string digits = parse_text(value);
  const std::size_t unit = std::string_view("KMG").find(llvm::toUpper(digits.back()));
  const std::size_t shift = unit == std::string_view::npos ? 0 : 10 * (unit + 1);
  if (shift != 0) digits.pop_back();
  std::uint64_t number = 0;
  if (!llvm::to_integer(digits, number, 10) || number == 0 ||
      number > (std::numeric_limits<std::uint64_t>::max() >> shift))
    throw InvalidValue(value);
  return number << shift;
}

std::size_t index_in(const std::vector<std::string>& words, const std::string& word) {
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  throw InvalidValue(word, suggesting(near_matches(word, words)));
}

Json any_of(const std::vector<Json>& schemas) {
  return {{"anyOf", schemas}};
}

Json list_schema(const Json& item = {{"type", "string"}, {"minLength", 1}}) {
  return any_of({{{"type", "array"}, {"items", item}}, item, {{"type", "null"}}});
}

Json size_schema() {
  return any_of(
      {{{"type", "integer"}, {"minimum", 1}}, {{"type", "string"}, {"pattern", "^[0-9]+[KMGkmg]?$"}}});
}

/// Completes a field whose value is `parse(what was written)`.
template <typename Value, typename Parse>
Field bind_to(Value& target, Field field, Parse parse) {
  field.set = [&target, parse = std::move(parse)](const Json& value, const Path&) {
    target = static_cast<Value>(parse(value));
  };
  field.get = [&target] { return Json(target); };
  return field;
}

/// Like `bind_to`, but writing the value `nothing` empties the optional.
template <typename Value, typename Parse>
Field bind_optional(const Json& nothing, std::optional<Value>& target, Field field, Parse parse) {
  field.schema = any_of({field.schema, {{"const", nothing}}});
  field.set = [&target, nothing, parse](const Json& value, const Path&) {
    target = value == nothing ? std::nullopt : std::optional(parse(value));
  };
  field.get = [&target, nothing] { return target ? Json(*target) : nothing; };
  return field;
}

template <typename Whole>
Field whole_between(Whole& target, unsigned least, unsigned most) {
  return bind_to(target,
                 {OptionForm::word,
                  "N",
                  fmt::format("a whole number from {} to {}", least, most),
                  {{"type", "integer"}, {"minimum", least}, {"maximum", most}}},
                 [=](const Json& value) { return parse_whole(value, least, most); });
}

} // namespace

Field boolean(bool& target) {
  return bind_to(target, {OptionForm::flag, "", "true or false", {{"type", "boolean"}}},
                 [](const Json& value) {
                   const std::optional<bool> parsed = llvm::yaml::parseBool(parse_text(value));
                   if (!parsed) throw InvalidValue(value);
                   return *parsed;
                 });
}

Field whole_number(unsigned& target, unsigned least, unsigned most) {
  return whole_between(target, least, most);
}

Field whole_number(std::uint64_t& target) {
  return whole_between(target, 0, std::numeric_limits<std::uint32_t>::max());
}

Field positive_number(double& target, std::string placeholder) {
  return bind_to(target,
                 {OptionForm::word,
                  std::move(placeholder),
                  "a number above 0",
                  {{"type", "number"}, {"exclusiveMinimum", 0}}},
                 parse_positive);
}

Field optional_seconds(std::optional<double>& target) {
  return bind_optional(
      nullptr, target,
      {OptionForm::word, "S", "a number of seconds above 0", {{"type", "number"}, {"exclusiveMinimum", 0}}},
      parse_positive);
}

Field optional_count(std::optional<std::uint64_t>& target) {
  const Json schema =
      any_of({{{"type", "integer"}, {"minimum", 1}}, {{"type", "boolean"}}, {{"type", "null"}}});
  Field field = bind_optional(
      nullptr, target, {OptionForm::flag_or_word, "[=N]", "a whole number from 1, or null"},
      [](const Json& value) {
        return value == "true" ? 1 : parse_whole(value, 1, std::numeric_limits<std::uint32_t>::max());
      });
  field.schema = schema;
  field.set = [set = field.set](const Json& value, const Path& base) {
    set(value == "false" ? Json() : value, base);
  };
  return field;
}

Field optional_duration(std::optional<double>& target) {
  return bind_optional(
      nullptr, target,
      {OptionForm::word, "TIME", "a time above 0, such as 90s, 10m or 2h", {{"type", "string"}}},
      [](const Json& value) {
        const std::optional<double> seconds = duration_seconds(parse_text(value));
        if (!seconds || *seconds <= 0) throw InvalidValue(value);
        return *seconds;
      });
}

Field percent(double& target) {
  const Json schema = any_of({{{"const", 0}}, {{"type", "number"}, {"minimum", 1}, {"maximum", 100}}});
  return bind_to(target, {OptionForm::word, "N", "a percentage: 0, or from 1 to 100", schema},
                 [](const Json& value) {
                   const double number = parse_number(value);
                   if (number < 0 || number > 100) throw InvalidValue(value);
                   if (number > 0 && number < 1)
                     throw InvalidValue(value, fmt::format("For {0:g}%, write {0:g}.", number * 100));
                   return number;
                 });
}

Field share(double& target) {
  const Json schema = {{"type", "number"}, {"exclusiveMinimum", 0}, {"maximum", 1}};
  return bind_to(target, {OptionForm::word, "SHARE", "a share above 0, up to 1", schema},
                 [](const Json& value) {
                   const double number = parse_positive(value);
                   if (number > 100) throw InvalidValue(value);
                   if (number > 1)
                     throw InvalidValue(value, fmt::format("For {:g}%, write {:g}.", number, number / 100));
                   return number;
                 });
}

Field byte_size(std::uint64_t& target) {
  return bind_to(target, {OptionForm::word, "SIZE", std::string(size_wording), size_schema()}, parse_size);
}

Field automatic_byte_size(std::optional<std::uint64_t>& target) {
  return bind_optional("auto", target,
                       {OptionForm::word, "SIZE", fmt::format("auto, {}", size_wording), size_schema()},
                       parse_size);
}

Field job_count(unsigned& target) {
  Field field = whole_number(target, 1, most_jobs);
  field.allowed = "auto, or " + field.allowed;
  field.schema = any_of({field.schema, {{"const", "auto"}}});
  return bind_to(target, field, [](const Json& value) -> std::uint64_t {
    return value == "auto" ? available_cpus() : parse_whole(value, 1, most_jobs);
  });
}

Field shard(std::optional<Shard>& target) {
  return {OptionForm::word,
          "K/N",
          fmt::format("K/N, such as 2/5, with K from 1 to N, and N up to {}", most_shards),
          {{"type", "string"}},
          [&target](const Json& value, const Path&) {
            const std::string text = parse_text(value);
            const auto [number, count] = llvm::StringRef(text).split('/');
            Shard given;
            if (!llvm::to_integer(number, given.number, 10) || !llvm::to_integer(count, given.count, 10) ||
                given.number == 0 || given.number > given.count || given.count > most_shards)
              throw InvalidValue(value);
            target = given;
          },
          [&target] { return target ? Json(fmt::format("{}/{}", target->number, target->count)) : Json(); }};
}

Field word(std::string& target, std::string placeholder) {
  return bind_to(target,
                 {OptionForm::word, std::move(placeholder), "a text", {{"type", "string"}, {"minLength", 1}}},
                 parse_text);
}

Field optional_word(std::string& target, std::string placeholder) {
  return {OptionForm::word,
          std::move(placeholder),
          "a text, or null",
          {{"type", Json::array({"string", "null"})}, {"minLength", 1}},
          [&target](const Json& value, const Path&) { target = value.is_null() ? "" : parse_text(value); },
          [&target] { return target.empty() ? Json() : Json(target); }};
}

Field path(Path& target, std::string placeholder) {
  return {OptionForm::word,
          std::move(placeholder),
          "a path",
          {{"type", "string"}, {"minLength", 1}},
          [&target](const Json& value, const Path& base) { target = normal_path(parse_text(value), base); },
          [&target] { return Json(target.string()); }};
}

Field folder(Path& target) {
  return path(target, "DIR");
}

Field folders(std::vector<Path>& target) {
  return {OptionForm::repeated,
          "DIR",
          "a list of paths",
          list_schema(),
          [&target](const Json& value, const Path& base) {
            target.clear();
            for (const std::string& text : parse_texts(value)) target.push_back(normal_path(text, base));
          },
          [&target] { return Json(std::vector<std::string>(target.begin(), target.end())); }};
}

Field texts(std::vector<std::string>& target, std::string placeholder) {
  return bind_to(target, {OptionForm::repeated, std::move(placeholder), "a list of texts", list_schema()},
                 parse_texts);
}

Field checked_texts(std::vector<std::string>& target, std::string placeholder, std::string allowed,
                    TextCheck check) {
  return bind_to(target, {OptionForm::repeated, std::move(placeholder), std::move(allowed), list_schema()},
                 [check = std::move(check)](const Json& value) { return parse_checked_texts(value, check); });
}

Field checked_text_lists(std::map<std::string, std::vector<std::string>>& target, std::string allowed,
                         TextCheck check) {
  const Json schema = {{"type", Json::array({"object", "null"})}, {"additionalProperties", list_schema()}};
  return bind_to(target, {OptionForm::word, "", std::move(allowed), schema},
                 [check = std::move(check)](const Json& value) {
                   if (!value.is_object() && !value.is_null()) throw InvalidValue(value);
                   std::map<std::string, std::vector<std::string>> lists;
                   for (const auto& entry : value.items())
                     lists[entry.key()] = parse_checked_texts(entry.value(), check);
                   return lists;
                 });
}

Field names(std::vector<std::string>& target, std::vector<std::string> known, std::string allowed) {
  const Json schema = allowed.empty() ? list_schema({{"enum", known}}) : list_schema();
  if (allowed.empty()) allowed = "one or more of " + join(known, ", ");
  const Field field{OptionForm::repeated, "NAME,...", std::move(allowed), schema, {}, {}, known};
  return bind_to(target, field, [known = std::move(known)](const Json& value) {
    std::vector<std::string> chosen;
    for (const std::string& text : parse_texts(value))
      for (const std::string_view word : split(text, ','))
        chosen.push_back(known[index_in(known, std::string(trim(word)))]);
    if (chosen.empty()) throw InvalidValue(value);
    return chosen;
  });
}

Field constant(const Json& value) {
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  return {OptionForm::word,
          "",
          text,
          {{"const", value}},
          [text](const Json& written, const Path&) {
            if (written != text) throw InvalidValue(written);
          },
          [value] { return value; }};
}

Field choice(std::vector<std::string> words, std::function<void(std::size_t)> set,
             std::function<std::size_t()> get) {
  return {OptionForm::word,
          join(words, "|"),
          "one of " + join(words, ", "),
          {{"enum", words}},
          [words, set = std::move(set)](const Json& value, const Path&) {
            set(index_in(words, parse_text(value)));
          },
          [words, get = std::move(get)] { return Json(words.at(get())); }};
}

} // namespace cmutate::field
