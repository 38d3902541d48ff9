#include "engine/writer/search/shrink_text.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/text_shape.hpp"

#include <algorithm>
#include <set>

namespace cmutate::writer {
namespace {

bool is_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

/// With each run of letters and digits replaced by what `rename` makes of it.
std::string with_words(const std::string& text,
                       const std::function<std::string(const std::string&)>& rename) {
  std::string result;
  for (auto start = text.begin(); start != text.end();) {
    const auto end = is_letter(*start) ? std::find_if_not(start, text.end(), is_letter) : start + 1;
    result += is_letter(*start) ? rename({start, end}) : std::string(1, *start);
    start = end;
  }
  return result;
}

class TextSimplifier {
public:
  TextSimplifier(const Scenario& scenario, const Api& api, const std::function<bool(Scenario)>& take)
      : scenario_(scenario), api_(api), take_(take) {}

  void run() {
    for (const std::string& text : texts())
      for (const std::string& piece : removable_pieces(text)) replace(piece, "");
    change([](std::string& text) { text = inner_document(text); });
    change([](std::string& text) {
      text.erase(std::ranges::unique(text,
                                     [](char left, char right) {
                                       return left == right &&
                                              std::string_view("\"[]{}").find(left) == std::string_view::npos;
                                     })
                     .begin(),
                 text.end());
    });
    for (const std::string& text : texts()) {
      change([&](std::string& each) {
        if (each == text) each = "a";
      });
      for (const std::string& quoted : quoted_texts(text))
        if (!std::ranges::all_of(quoted, is_letter) || quoted.empty() || quoted == "1")
          replace('"' + quoted + '"', '"' + unused_letter() + '"');
    }
    // A sign in a key can only go from all the texts that name the key.
    for (const char sign : std::string_view("!#$%&*+-.;=?@^_`|~ ")) replace({sign}, "");
    replace("\\\\", "");
    for (const char* value : {"[]", "{}", "true", "false", "null"}) {
      replace(value, "1");
      replace(":" + std::string(value), ":1");
    }
    for (const std::string& word : words()) rename(word);
    for (const std::string& word : words()) replace("></" + word + ">", "/>");
  }

private:
  /// Calls `visit` for each argument that is a text, and no buffer or bytes.
  void for_each_text(Scenario& scenario, const std::function<void(std::string&)>& visit) const {
    for (ScenarioCall& call : scenario)
      for (std::size_t at = 0; at < call.arguments.size(); ++at)
        if (const Operand& parameter = api_.callables[call.callable].parameters[at];
            parameter.holds_text() && parameter.is_terminated() && !call.arguments[at].is_null)
          visit(call.arguments[at].text);
  }

  std::set<std::string> texts() const {
    std::set<std::string> all;
    Scenario copy = scenario_;
    for_each_text(copy, [&](const std::string& text) { all.insert(text); });
    return all;
  }

  std::set<std::string> words() const {
    std::set<std::string> all;
    for (const std::string& text : texts())
      with_words(text, [&](const std::string& word) { return *all.insert(word).first; });
    return all;
  }

  bool change(const std::function<void(std::string&)>& edit) {
    Scenario candidate = scenario_;
    for_each_text(candidate, edit);
    return take_(std::move(candidate));
  }

  /// In all the texts that have it.
  void replace(const std::string& piece, const std::string& simpler) {
    change([&](std::string& text) {
      if (const std::size_t start = text.find(piece); start != std::string::npos && text != piece)
        text.replace(start, piece.size(), simpler);
    });
  }

  std::string unused_letter() const {
    const std::set<std::string> used = words();
    std::string letter = "a";
    while (letter != "z" &&
           (used.contains(letter) || used.contains({static_cast<char>(std::toupper(letter[0]))})))
      ++letter[0];
    return letter;
  }

  /// To a letter that is not in use, or to 1. A spelling in another case may have to stay one.
  void rename(const std::string& word) {
    if (word.size() == 1 && word.front() >= 'a' && word.front() <= 'c') return;
    const std::string letter = unused_letter();
    const std::string capital{static_cast<char>(std::toupper(letter[0]))};
    const auto renames = [&](const std::function<std::string(const std::string&)>& how) {
      return change([&](std::string& text) { text = with_words(text, how); });
    };
    const bool is_number = std::isdigit(static_cast<unsigned char>(word.front())) != 0;
    const std::string plain = is_number ? "1" : letter;
    if ((!is_number && word.size() == 1 && word <= letter && word >= "a") ||
        renames([&](const std::string& it) { return it == word ? plain : it; }) || is_number)
      return;
    renames([&](const std::string& it) {
      if (to_lower(it) != to_lower(word)) return it;
      return it == to_lower(it) ? letter : capital;
    });
  }

  /// Changes whenever `take_` succeeds.
  const Scenario& scenario_;
  const Api& api_;
  const std::function<bool(Scenario)>& take_;
};

} // namespace

void simplify_texts(const Scenario& scenario, const Api& api, const std::function<bool(Scenario)>& take) {
  TextSimplifier(scenario, api, take).run();
}

} // namespace cmutate::writer
