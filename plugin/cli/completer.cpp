#include "plugin/cli/completer.hpp"

#include "engine/support/text.hpp"
#include "plugin/cli/help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace cmutate {
namespace {

struct Offer {
  std::string paths = "none";
  std::vector<HelpEntry> words;
};

/// What may stand for a placeholder of the help, such as "DIR", "[SCOPE...]" or "text|json".
Offer offer_for_placeholder(std::string_view placeholder) {
  const std::vector<HelpEntry> runs = {{"last", "The latest run"}, {"previous", "The run before it"}};
  const std::map<std::string_view, Offer> by_name = {{"DIR", {"folders"}},
                                                     {"FILE", {"files"}},
                                                     {"REPORT", {"files"}},
                                                     {"SCOPE", {"files"}},
                                                     {"SCOPE|ID", {"files"}},
                                                     {"RUN", {"none", runs}},
                                                     {"RUN_OR_REPORT", {"files", runs}},
                                                     {"BEFORE AFTER", {"files", runs}}};
  if (placeholder.starts_with('[')) placeholder.remove_prefix(1);
  const auto named = by_name.find(placeholder.substr(0, placeholder.find_first_of(".]")));
  if (named != by_name.end()) return named->second;
  Offer offer;
  if (placeholder.find('|') != std::string_view::npos)
    for (const std::string_view word : split(placeholder, '|')) offer.words.push_back({std::string(word)});
  return offer;
}

/// `before` is the part of the word that comes before the value, as in "--format=".
Offer offer_for_value(const Option& option, const std::string& before, const std::string& value) {
  Offer offer = offer_for_placeholder(option.placeholder);
  const std::string listed = value.substr(0, value.rfind(',') + 1);
  const std::vector<std::string_view> chosen = split(listed, ',');
  for (const std::string& choice : option.choices)
    if (std::ranges::count(chosen, choice) == 0) offer.words.push_back({listed + choice});
  for (HelpEntry& word : offer.words) word.term.insert(0, before);
  return offer;
}

const Option* option_called(const std::vector<Option>& options, std::string_view name) {
  for (const Option& option : options)
    if (std::ranges::count(split(option.names, ','), name) > 0) return &option;
  return nullptr;
}

Offer offer_of_options(const std::vector<Option>& options) {
  Offer offer{.words = {{"--help", "Show the options and examples"}}};
  for (const Option& option : options)
    for (const std::string_view name : split(option.names, ','))
      offer.words.push_back({std::string(name), option.help});
  return offer;
}

/// `earlier` are the words between the command's name and the one being typed.
Offer offer_within(const CliCommand& command, std::span<const std::string> earlier,
                   const std::string& typed) {
  if (std::ranges::count(earlier, "--") > 0) return {"files"};
  const std::vector<Option> options = options_of(command);
  const Option* last = earlier.empty() ? nullptr : option_called(options, earlier.back());
  if (last != nullptr && !last->placeholder.empty() && !last->placeholder.starts_with('['))
    return offer_for_value(*last, "", typed);
  if (const std::size_t equals = typed.find('='); typed.starts_with("--") && equals != std::string::npos) {
    const Option* option = option_called(options, typed.substr(0, equals));
    if (option == nullptr) return {};
    return offer_for_value(*option, typed.substr(0, equals + 1), typed.substr(equals + 1));
  }
  if (typed.starts_with('-') || command.operands.most == 0) return offer_of_options(options);
  return offer_for_placeholder(command.operands.usage);
}

Offer offer_of_first_words(const std::vector<CliCommand>& commands) {
  Offer offer{.words = {{"help", "Show a command's options and examples"}}};
  for (const CliCommand& command : commands) {
    const std::string first = command.name.substr(0, command.name.find(' '));
    if (std::ranges::count(offer.words, first, &HelpEntry::term) == 0)
      offer.words.push_back({first, command.summary});
  }
  return offer;
}

Offer offer_after(const std::vector<CliCommand>& commands, std::span<const std::string> earlier,
                  const std::string& typed) {
  if (earlier.empty() && typed.starts_with('-'))
    return {.words = {{"--help", "List the commands"}, {"--version", "Print the version"}}};
  if (!earlier.empty() && earlier.front() == "help") earlier = earlier.subspan(1);
  if (earlier.empty()) return offer_of_first_words(commands);
  if (const CliCommand* command = find_command(commands, earlier))
    return offer_within(*command, earlier.subspan(command->name_words()), typed);
  Offer offer;
  for (const CliCommand& command : commands_under(commands, join(earlier, " ")))
    offer.words.push_back({command.name.substr(command.name.find(' ') + 1), command.summary});
  return offer;
}

} // namespace

std::string completion_answer(const std::vector<CliCommand>& commands, std::span<const std::string> words) {
  const std::string typed = words.empty() ? "" : words.back();
  const Offer offer = offer_after(commands, words.empty() ? words : words.first(words.size() - 1), typed);
  std::string answer = offer.paths + "\n";
  for (const HelpEntry& word : offer.words)
    if (word.term.starts_with(typed)) answer += fmt::format("{}\t{}\n", word.term, word.meaning);
  return answer;
}

} // namespace cmutate
