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

std::string text_in(const Json& value) {
  if (!value.is_string() || value.get_ref<const std::string&>().empty()) throw Refusal(value);
  return value.get<std::string>();
}

std::vector<std::string> texts_in(const Json& value) {
  if (value.is_object()) throw Refusal(value);
  std::vector<std::string> result;
  for (const Json& item : value) result.push_back(text_in(item)); // a lone text iterates as a list of one
  return result;
}

std::vector<std::string> checked_texts_in(const Json& value, const TextCheck& check) {
  std::vector<std::string> texts = texts_in(value);
  for (const std::string& text : texts) {
    try {
      check(text);
    } catch (const Error& error) {
      throw Refusal(text, error.what());
    }
  }
  return texts;
}

double number_in(const Json& value) {
  double number = 0;
  if (!llvm::to_float(text_in(value), number) || !std::isfinite(number)) throw Refusal(value);
  return number;
}

double positive_in(const Json& value) {
  const double number = number_in(value);
  if (number <= 0) throw Refusal(value);
  return number;
}

std::uint64_t whole_in(const Json& value, std::uint64_t least, std::uint64_t most) {
  std::uint64_t number = 0;
  if (!llvm::to_integer(text_in(value), number, 10) || number < least || number > most) throw Refusal(value);
  return number;
}

std::uint64_t size_in(const Json& value) {
  std::string digits = text_in(value);
  const std::size_t unit = std::string_view("KMG").find(llvm::toUpper(digits.back()));
  const std::size_t shift = unit == std::string_view::npos ? 0 : 10 * (unit + 1);
  if (shift != 0) digits.pop_back();
  std::uint64_t number = 0;
  if (!llvm::to_integer(digits, number, 10) || number == 0 ||
      number > (std::numeric_limits<std::uint64_t>::max() >> shift))
    throw Refusal(value);
  return number << shift;
}

std::size_t index_in(const std::vector<std::string>& words, const std::string& word) {
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  throw Refusal(word, suggesting(near_matches(word, words)));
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
Field bound(Value& target, Field field, Parse parse) {
  field.set = [&target, parse = std::move(parse)](const Json& value, const Path&) {
    target = static_cast<Value>(parse(value));
  };
  field.get = [&target] { return Json(target); };
  return field;
}

/// The same for a value that is empty when `nothing` is written.
template <typename Value, typename Parse>
Field bound_or(const Json& nothing, std::optional<Value>& target, Field field, Parse parse) {
  field.schema = any_of({field.schema, {{"const", nothing}}});
  field.set = [&target, nothing, parse](const Json& value, const Path&) {
    target = value == nothing ? std::nullopt : std::optional(parse(value));
  };
  field.get = [&target, nothing] { return target ? Json(*target) : nothing; };
  return field;
}

template <typename Whole>
Field whole_between(Whole& target, unsigned least, unsigned most) {
  return bound(target,
               {Spelling::word,
                "N",
                fmt::format("a whole number from {} to {}", least, most),
                {{"type", "integer"}, {"minimum", least}, {"maximum", most}}},
               [=](const Json& value) { return whole_in(value, least, most); });
}

} // namespace

Field boolean(bool& target) {
  return bound(target, {Spelling::flag, "", "true or false", {{"type", "boolean"}}}, [](const Json& value) {
    const std::optional<bool> parsed = llvm::yaml::parseBool(text_in(value));
    if (!parsed) throw Refusal(value);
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
  return bound(target,
               {Spelling::word,
                std::move(placeholder),
                "a number above 0",
                {{"type", "number"}, {"exclusiveMinimum", 0}}},
               positive_in);
}

Field optional_seconds(std::optional<double>& target) {
  return bound_or(
      nullptr, target,
      {Spelling::word, "S", "a number of seconds above 0", {{"type", "number"}, {"exclusiveMinimum", 0}}},
      positive_in);
}

Field optional_count(std::optional<std::uint64_t>& target) {
  const Json schema =
      any_of({{{"type", "integer"}, {"minimum", 1}}, {{"type", "boolean"}}, {{"type", "null"}}});
  Field field =
      bound_or(nullptr, target, {Spelling::flag_or_word, "[=N]", "a whole number from 1, or null"},
               [](const Json& value) {
                 return value == "true" ? 1 : whole_in(value, 1, std::numeric_limits<std::uint32_t>::max());
               });
  field.schema = schema;
  field.set = [set = field.set](const Json& value, const Path& base) {
    set(value == "false" ? Json() : value, base);
  };
  return field;
}

Field optional_duration(std::optional<double>& target) {
  return bound_or(nullptr, target,
                  {Spelling::word, "TIME", "a time above 0, such as 90s, 10m or 2h", {{"type", "string"}}},
                  [](const Json& value) {
                    const std::optional<double> seconds = duration_seconds(text_in(value));
                    if (!seconds || *seconds <= 0) throw Refusal(value);
                    return *seconds;
                  });
}

Field percent(double& target) {
  const Json schema = any_of({{{"const", 0}}, {{"type", "number"}, {"minimum", 1}, {"maximum", 100}}});
  return bound(target, {Spelling::word, "N", "a percentage: 0, or from 1 to 100", schema},
               [](const Json& value) {
                 const double number = number_in(value);
                 if (number < 0 || number > 100) throw Refusal(value);
                 if (number > 0 && number < 1)
                   throw Refusal(value, fmt::format("For {0:g}%, write {0:g}.", number * 100));
                 return number;
               });
}

Field share(double& target) {
  const Json schema = {{"type", "number"}, {"exclusiveMinimum", 0}, {"maximum", 1}};
  return bound(target, {Spelling::word, "SHARE", "a share above 0, up to 1", schema}, [](const Json& value) {
    const double number = positive_in(value);
    if (number > 100) throw Refusal(value);
    if (number > 1) throw Refusal(value, fmt::format("For {:g}%, write {:g}.", number, number / 100));
    return number;
  });
}

Field byte_size(std::uint64_t& target) {
  return bound(target, {Spelling::word, "SIZE", std::string(size_wording), size_schema()}, size_in);
}

Field automatic_byte_size(std::optional<std::uint64_t>& target) {
  return bound_or("auto", target,
                  {Spelling::word, "SIZE", fmt::format("auto, {}", size_wording), size_schema()}, size_in);
}

Field job_count(unsigned& target) {
  Field field = whole_number(target, 1, most_jobs);
  field.allowed = "auto, or " + field.allowed;
  field.schema = any_of({field.schema, {{"const", "auto"}}});
  return bound(target, field, [](const Json& value) -> std::uint64_t {
    return value == "auto" ? available_cpus() : whole_in(value, 1, most_jobs);
  });
}

Field shard(std::optional<Shard>& target) {
  return {Spelling::word,
          "K/N",
          fmt::format("K/N, such as 2/5, with K from 1 to N, and N up to {}", most_shards),
          {{"type", "string"}},
          [&target](const Json& value, const Path&) {
            const std::string text = text_in(value);
            const auto [number, count] = llvm::StringRef(text).split('/');
            Shard given;
            if (!llvm::to_integer(number, given.number, 10) || !llvm::to_integer(count, given.count, 10) ||
                given.number == 0 || given.number > given.count || given.count > most_shards)
              throw Refusal(value);
            target = given;
          },
          [&target] { return target ? Json(fmt::format("{}/{}", target->number, target->count)) : Json(); }};
}

Field word(std::string& target, std::string placeholder) {
  return bound(target,
               {Spelling::word, std::move(placeholder), "a text", {{"type", "string"}, {"minLength", 1}}},
               text_in);
}

Field optional_word(std::string& target, std::string placeholder) {
  return {Spelling::word,
          std::move(placeholder),
          "a text, or null",
          {{"type", Json::array({"string", "null"})}, {"minLength", 1}},
          [&target](const Json& value, const Path&) { target = value.is_null() ? "" : text_in(value); },
          [&target] { return target.empty() ? Json() : Json(target); }};
}

Field path(Path& target, std::string placeholder) {
  return {Spelling::word,
          std::move(placeholder),
          "a path",
          {{"type", "string"}, {"minLength", 1}},
          [&target](const Json& value, const Path& base) { target = normal_path(text_in(value), base); },
          [&target] { return Json(target.string()); }};
}

Field folder(Path& target) {
  return path(target, "DIR");
}

Field folders(std::vector<Path>& target) {
  return {Spelling::repeated,
          "DIR",
          "a list of paths",
          list_schema(),
          [&target](const Json& value, const Path& base) {
            target.clear();
            for (const std::string& text : texts_in(value)) target.push_back(normal_path(text, base));
          },
          [&target] { return Json(std::vector<std::string>(target.begin(), target.end())); }};
}

Field texts(std::vector<std::string>& target, std::string placeholder) {
  return bound(target, {Spelling::repeated, std::move(placeholder), "a list of texts", list_schema()},
               texts_in);
}

Field checked_texts(std::vector<std::string>& target, std::string placeholder, std::string allowed,
                    TextCheck check) {
  return bound(target, {Spelling::repeated, std::move(placeholder), std::move(allowed), list_schema()},
               [check = std::move(check)](const Json& value) { return checked_texts_in(value, check); });
}

Field checked_text_lists(std::map<std::string, std::vector<std::string>>& target, std::string allowed,
                         TextCheck check) {
  const Json schema = {{"type", Json::array({"object", "null"})}, {"additionalProperties", list_schema()}};
  return bound(target, {Spelling::word, "", std::move(allowed), schema},
               [check = std::move(check)](const Json& value) {
                 if (!value.is_object() && !value.is_null()) throw Refusal(value);
                 std::map<std::string, std::vector<std::string>> lists;
                 for (const auto& entry : value.items())
                   lists[entry.key()] = checked_texts_in(entry.value(), check);
                 return lists;
               });
}

Field names(std::vector<std::string>& target, std::vector<std::string> known, std::string allowed) {
  const Json schema = allowed.empty() ? list_schema({{"enum", known}}) : list_schema();
  if (allowed.empty()) allowed = "one or more of " + join(known, ", ");
  const Field field{Spelling::repeated, "NAME,...", std::move(allowed), schema, {}, {}, known};
  return bound(target, field, [known = std::move(known)](const Json& value) {
    std::vector<std::string> chosen;
    for (const std::string& text : texts_in(value))
      for (const std::string_view word : split(text, ','))
        chosen.push_back(known[index_in(known, std::string(trim(word)))]);
    if (chosen.empty()) throw Refusal(value);
    return chosen;
  });
}

Field constant(const Json& value) {
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  return {Spelling::word,
          "",
          text,
          {{"const", value}},
          [text](const Json& written, const Path&) {
            if (written != text) throw Refusal(written);
          },
          [value] { return value; }};
}

Field choice(std::vector<std::string> words, std::function<void(std::size_t)> set,
             std::function<std::size_t()> get) {
  return {
      Spelling::word,
      join(words, "|"),
      "one of " + join(words, ", "),
      {{"enum", words}},
      [words, set = std::move(set)](const Json& value, const Path&) { set(index_in(words, text_in(value))); },
      [words, get = std::move(get)] { return Json(words.at(get())); }};
}

} // namespace cmutate::field
