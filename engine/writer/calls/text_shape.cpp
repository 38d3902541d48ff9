#include "engine/writer/calls/text_shape.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

namespace cmutate::writer {
namespace {

constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";
constexpr std::string_view digits = "0123456789";
constexpr std::string_view hex_digits = "0123456789abcdefABCDEF";
constexpr std::size_t none = std::string::npos;

class Balancer {
public:
  std::string run(const std::string& text) {
    // Elsewhere a `<` is a sign of its own.
    const bool is_markup = text.starts_with('<') || text.find("</") != none || text.find("/>") != none ||
                           text.find("<!") != none;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '"' || (text[at] == '<' && is_markup)) {
        const std::size_t end = text[at] == '"' ? end_of_quote(text, at) : text.find('>', at);
        if (end == none) open_.emplace_back(text[at] == '"' ? "\"" : "/>");
        if (end == none) break;
        if (text[at] == '<') note_tag(text.substr(at + 1, end - at - 1));
        at = end;
      } else if (const std::size_t opener = openers.find(text[at]); opener != none) {
        open_.emplace_back(1, closers[opener]);
      } else if (const std::size_t closer = closers.find(text[at]); closer != none) {
        close({openers[closer]}, {text[at]});
      }
    }
    std::string whole = before_ + text;
    for (; !open_.empty(); open_.pop_back()) whole += open_.back();
    return whole;
  }

private:
  void close(const std::string& opener, const std::string& closer) {
    if (!open_.empty() && open_.back() == closer)
      open_.pop_back();
    else
      before_.insert(0, opener);
  }

  void note_tag(const std::string& tag) {
    const std::string name = tag.substr(0, tag.find_first_of(" \t\r\n"));
    if (name.starts_with('/'))
      close("<" + name.substr(1) + ">", "<" + name + ">");
    else if (!name.empty() && std::isalpha(static_cast<unsigned char>(name.front())) != 0 &&
             !tag.ends_with('/'))
      open_.push_back("</" + name + ">");
  }

  std::string before_;
  /// The closers that are due, the innermost last.
  std::vector<std::string> open_;
};

/// For what stands between the `&` and the `;` in markup.
bool is_reference(const std::string& name) {
  const bool is_hex = name.starts_with("#x");
  const std::size_t start = is_hex ? 2 : 1;
  if (!name.starts_with('#')) return is_among(name, {"amp", "lt", "gt", "quot", "apos", "nbsp"});
  return name.size() > start + 1 && name.find_first_not_of(is_hex ? hex_digits : digits, start) == none;
}

bool has_broken_escape(const std::string& text) {
  for (std::size_t at = text.find('\\'); at != none; at = text.find('\\', at + 2))
    if (text[at + 1] == 'u' && !starts_with_hex_digits(text.substr(at + 2, 4), 4)) return true;
  if (text.find('<') == none) return false;
  for (std::size_t at = text.find('&'); at != none; at = text.find('&', at + 1))
    if (const std::size_t end = text.find(';', at);
        end == none || !is_reference(text.substr(at + 1, end - at - 1)))
      return true;
  return false;
}

} // namespace

std::size_t end_of_quote(const std::string& text, std::size_t at) {
  for (++at; at < text.size(); at += text[at] == '\\' ? 2 : 1)
    if (text[at] == '"') return at;
  return none;
}

bool starts_with_hex_digits(const std::string& text, std::size_t count) {
  return std::min(text.find_first_not_of(hex_digits), text.size()) >= count;
}

bool is_plain_word_or_path(const std::string& text) {
  return !text.empty() && !text.ends_with('/') &&
         std::all_of(text.begin() + (text.starts_with('/') ? 1 : 0), text.end(),
                     [](unsigned char letter) { return std::islower(letter) != 0; });
}

std::pair<std::size_t, std::size_t> large_number_in(const std::string& text) {
  for (std::size_t at = text.find_first_of(digits); at != none;) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789eE+.", at), text.size());
    if (const double number = std::strtod(text.substr(at, end - at).c_str(), nullptr);
        number >= INT32_MAX && number < static_cast<double>(INT64_MAX))
      return {at, end - at};
    at = text.find_first_of(digits, end);
  }
  return {};
}

std::string with_distinct_items(std::string text) {
  if (const std::size_t at = text.find("<a/><a/>"); at != none) text[at + 1] = 'c';
  for (const std::string_view plain : {"1", "\"a\""}) {
    const std::string next = "," + std::string(plain);
    std::size_t at = text.find("[" + std::string(plain) + next);
    for (char step = 1; at != none && step < 9 && text.compare(at += next.size(), next.size(), next) == 0;
         ++step) {
      char& item = text[at + 1 + (plain.size() / 2)];
      item = static_cast<char>(item + step);
    }
  }
  return text;
}

std::string with_second_item(std::string text) {
  if (text.starts_with('[') && is_in_brackets(text) && text.size() > 2 && !contains(text, ","))
    return text.insert(text.size() - 1, ",2");
  return text.starts_with('<') && !contains(text, "<b") ? text + "<b/>" : text;
}

bool is_in_brackets(const std::string& text) {
  return (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('{') && text.ends_with('}'));
}

bool has_control_character(const std::string& text) {
  return std::ranges::any_of(text, [](unsigned char byte) {
    return std::iscntrl(byte) != 0 && byte != '\t' && byte != '\n' && byte != '\r';
  });
}

bool has_empty_or_repeated_key(const std::string& text) {
  std::vector<std::set<std::string>> keys(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '{') keys.emplace_back();
    if (text[at] == '}' && keys.size() > 1) keys.pop_back();
    if (text[at] != '"') continue;
    const std::size_t end = end_of_quote(text, at);
    if (end == none) break;
    if (text[end + 1] == ':' && (end == at + 1 || !keys.back().insert(text.substr(at, end - at)).second))
      return true;
    at = end;
  }
  return false;
}

bool is_malformed(const std::string& text) {
  return balanced(text) != text || has_broken_escape(text) || has_empty_or_repeated_key(to_lower(text)) ||
         has_control_character(text);
}

std::string balanced(const std::string& text) {
  return Balancer().run(text);
}

std::vector<Field> fields_in(const std::string& document) {
  std::vector<Field> fields;
  for (std::size_t at = document.find('"'), end = 0; at != none && (end = end_of_quote(document, at)) != none;
       at = document.find('"', end + 1)) {
    const std::string key = document.substr(at + 1, end - at - 1);
    if (document[end + 1] != ':' || key.size() < 2 || document.find('{') > at ||
        !std::ranges::all_of(key, [](unsigned char letter) { return std::islower(letter) != 0; }))
      continue;
    const std::size_t value_end = document[end + 2] == '"' ? end_of_quote(document, end + 2) : none;
    fields.push_back(value_end == none ? Field{key, "", end + 2}
                                       : Field{key, document.substr(end + 3, value_end - end - 3), end + 3});
  }
  return fields;
}

std::vector<std::string> quoted_texts(const std::string& document) {
  std::vector<std::string> texts;
  for (std::size_t at = document.find('"'), end = 0; at != none && (end = end_of_quote(document, at)) != none;
       at = document.find('"', end + 1))
    texts.push_back(document.substr(at + 1, end - at - 1));
  return texts;
}

std::string inner_document(const std::string& text) {
  const std::size_t start = text.find_first_of("[{<", 1);
  const std::size_t end = text.starts_with('<') ? text.rfind("</") : text.size() - 1;
  return start < end && end != none &&
                 balanced(text.substr(start, end - start)) == text.substr(start, end - start)
             ? text.substr(start, end - start)
             : text;
}

std::vector<std::string> removable_pieces(const std::string& text) {
  std::vector<std::string> pieces;
  // For each open bracket: its position, and that of the last comma in it.
  std::vector<std::pair<std::size_t, std::size_t>> open;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      const std::size_t end = end_of_quote(text, at);
      if (end == none) break;
      at = end;
    } else if (openers.find(text[at]) != none) {
      open.emplace_back(at, at);
    } else if (!open.empty() && text[at] == ',') {
      const std::size_t start = std::exchange(open.back().second, at) + 1;
      pieces.push_back(text.substr(start, at + 1 - start));
    } else if (!open.empty() && closers.find(text[at]) != none) {
      const auto [bracket, comma] = open.back();
      if (comma != bracket) pieces.push_back(text.substr(comma, at - comma));
      if (at > bracket + 1) pieces.push_back(text.substr(bracket + 1, at - bracket - 1));
      open.pop_back();
    }
  }
  std::ranges::stable_sort(pieces, std::greater(), &std::string::size);
  return pieces;
}

} // namespace cmutate::writer
