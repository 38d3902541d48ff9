#include "plugin/settings/settings_file.hpp"

#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <sstream>

namespace cmutate {
namespace {

constexpr std::uintmax_t largest_yaml_file = std::uintmax_t{1} << 20;
constexpr std::size_t deepest_nesting = 32;
constexpr const char* quoting_cure =
    "Put a pattern that starts with * in quotes, and write repeated values out.";

std::string place_in(const Path& file, const YAML::Mark& mark) {
  return fmt::format("{}:{}", file.string(), mark.line + 1);
}

/// Refuses what would be costly or ambiguous to load, while the parser is still reading.
class YamlGuard final : public YAML::EventHandler {
public:
  explicit YamlGuard(Path file) : file_(std::move(file)) {}

  void OnDocumentStart(const YAML::Mark& /*mark*/) override { ++documents_; }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    if (!open_.empty()) enter(mark, nullptr);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t /*anchor*/) override {
    refuse(mark, "aliases are not allowed", quoting_cure);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                const std::string& value) override {
    enter(mark, &value);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, false);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t /*anchor*/,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, true);
  }
  void OnSequenceEnd() override { open_.pop_back(); }
  void OnMapEnd() override { open_.pop_back(); }

private:
  struct Collection {
    bool is_map = false;
    std::size_t nodes = 0;
    std::map<std::string, int> key_lines;
  };

  [[noreturn]] void refuse(const YAML::Mark& mark, const std::string& cause, const std::string& cure) const {
    throw Error(fmt::format("{}: {}", place_in(file_, mark), cause), cure);
  }

  void enter(const YAML::Mark& mark, const std::string* text) {
    if (documents_ > 1) refuse(mark, "a second YAML document starts", "Keep all settings in one document.");
    if (open_.empty() || !open_.back().is_map || open_.back().nodes++ % 2 != 0) return;
    if (text == nullptr) refuse(mark, "a key is not plain text", "Write each setting as `key: value`.");
    const auto [first, is_new] = open_.back().key_lines.emplace(*text, mark.line + 1);
    if (!is_new)
      refuse(mark, fmt::format("duplicate key `{}`", *text),
             fmt::format("Join it with the one on line {}.", first->second));
  }

  void open(const YAML::Mark& mark, bool is_map) {
    enter(mark, nullptr);
    if (open_.size() == deepest_nesting)
      refuse(mark, fmt::format("nested deeper than {} levels", deepest_nesting),
             "Check its brackets and indentation.");
    open_.push_back({is_map});
  }

  Path file_;
  std::size_t documents_ = 0;
  std::vector<Collection> open_;
};

void refuse_tabs(const Path& file, std::string_view text) {
  std::size_t number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const std::size_t content = line.find_first_not_of(" \t");
    if (content != std::string_view::npos && line[content] != '#' && line.find('\t') < content)
      throw Error(fmt::format("{}:{}: a tab is used to indent", file.string(), number),
                  "YAML allows only spaces there.");
  }
}

/// The one document of a small YAML file; null for an empty file. Throws an `Error` with file and line for
/// bad syntax, tabs, duplicate keys and aliases, and for a file that is too large or too deep.
YAML::Node read_yaml_document(const Path& file) {
  std::error_code code;
  const std::uintmax_t size = fs::file_size(file, code);
  if (code)
    throw Error(fmt::format("cannot read {}: {}", file.string(), code.message()), "Name a settings file.");
  if (size > largest_yaml_file)
    throw Error(fmt::format("{} is larger than 1 MiB", file.string()), "Check that it is the settings file.");
  const std::string text = read_file(file);
  refuse_tabs(file, text);
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    YamlGuard guard(file);
    if (parser.HandleNextDocument(guard)) parser.HandleNextDocument(guard);
    return YAML::Load(text);
  } catch (const YAML::Exception& error) {
    const bool is_alias = error.msg.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR);
    throw Error(fmt::format("{}: not valid YAML: {}", place_in(file, error.mark), error.msg),
                is_alias ? quoting_cure : "Check the indentation, brackets and quotes there.");
  }
}

field::Json as_written(const YAML::Node& node) {
  if (node.IsScalar()) return node.Scalar();
  if (node.IsSequence()) {
    field::Json list = field::Json::array();
    for (const YAML::Node& item : node) list.push_back(as_written(item));
    return list;
  }
  if (!node.IsMap()) return nullptr;
  std::map<std::string, field::Json> map;
  for (const auto& entry : node) map[entry.first.Scalar()] = as_written(entry.second);
  return map;
}

std::string_view last_name(std::string_view key) {
  return key.substr(key.rfind('.') + 1);
}

struct SettingsFileReader {
  const Path& file;
  const std::vector<SettingRow>& rows;
  const Path& base;
  Observer& observer;
  bool strict = false;
  std::map<std::string, std::string> places;

  void read_section(const YAML::Node& section, const std::string& prefix) {
    for (const auto& entry : section)
      read_entry(prefix + entry.first.Scalar(), entry.second, place_in(file, entry.first.Mark()));
  }

  void read_entry(const std::string& key, const YAML::Node& value, const std::string& place) {
    const auto row = std::ranges::find(rows, key, &SettingRow::key);
    if (row != rows.end() && !key.empty()) {
      if (const auto [first, is_new] = places.emplace(key, place); !is_new)
        throw Error(fmt::format("{}: duplicate key `{}`", place, key),
                    "Join it with the one at " + first->second + ".");
      assign(*row, as_written(value), base, fmt::format("{}: `{}`", place, key));
      return;
    }
    const auto member =
        std::ranges::find_if(rows, [&](const SettingRow& each) { return each.key.starts_with(key + "."); });
    if (member == rows.end())
      report_unknown(key, place);
    else if (value.IsMap())
      read_section(value, key + ".");
    else if (!value.IsNull())
      throw Error(fmt::format("{}: `{}` is a section, and takes no value", place, key),
                  fmt::format("Indent its keys below it, such as `{}`.", member->key.substr(key.size() + 1)));
  }

  /// The same name in another section, or else the key or section that is spelled most alike.
  std::vector<std::string> nearest_key(const std::string& key) const {
    std::vector<std::string> known;
    for (const SettingRow& row : rows) {
      if (row.key.empty()) continue;
      if (last_name(row.key) == last_name(key)) return {row.key};
      known.push_back(row.key);
      known.push_back(row.key.substr(0, row.key.rfind('.')));
    }
    return near_matches(key, known, 1);
  }

  void report_unknown(const std::string& key, const std::string& place) const {
    const std::string cause = fmt::format("{}: unknown key `{}`", place, key);
    const std::string cure = suggesting(nearest_key(key), "`cmutate doctor` lists the settings.", "`");
    if (strict) throw Error(cause, cure);
    observer.warn(cause + ". " + cure);
  }
};

} // namespace

std::map<std::string, std::string> read_settings_file(const Path& file, const std::vector<SettingRow>& rows,
                                                      const Path& base, Observer& observer) {
  const YAML::Node document = read_yaml_document(file);
  if (document.IsNull()) return {};
  if (!document.IsMap())
    throw Error(fmt::format("{}: expected keys with values", place_in(file, document.Mark())),
                "Write each setting as `key: value`, with a space after the colon.");
  SettingsFileReader reader{file, rows, base, observer, document["schema_version"].IsDefined()};
  reader.read_section(document, "");
  return reader.places;
}

} // namespace cmutate
