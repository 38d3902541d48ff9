#include "plugin/settings/yaml_document.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>

#include <map>
#include <sstream>

namespace cmutate {
namespace {

constexpr std::uintmax_t largest_yaml_file = std::uintmax_t{1} << 20;
constexpr std::size_t deepest_nesting = 32;
constexpr const char* quoting_cure =
    "Put a pattern that starts with * in quotes, and write repeated values out.";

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

} // namespace

std::string place_in(const Path& file, const YAML::Mark& mark) {
  return fmt::format("{}:{}", file.string(), mark.line + 1);
}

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

} // namespace cmutate
