#include "engine/writer/test_place.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/messages.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/naming/behaviour.hpp"
#include "engine/writer/naming/identifiers.hpp"

namespace cmutate::writer {
namespace {

/// A file that calls a function less than this uses it only as a tool.
constexpr double least_share = 0.2;

using Words = std::vector<std::string>;

/// The words with which all the functions of its header begin, and which so tell nothing of one.
Words prefix_of(const Callable& subject, const Api& api) {
  Words prefix = identifier_words(subject.own_name());
  int functions = 0;
  for (const Callable& other : api.callables) {
    if (other.header != subject.header || other.form != CallForm::function || other.name.starts_with('_'))
      continue;
    ++functions;
    prefix.erase(std::ranges::mismatch(prefix, identifier_words(other.own_name())).in1, prefix.end());
  }
  // Beyond the name of the library, a shared word may well be what a test file is named after.
  prefix.resize(
      std::min<std::size_t>(prefix.size(), prefix.size() > 1 && prefix[1].starts_with("util") ? 2 : 1));
  return subject.form == CallForm::function && functions > 2 && contains(subject.name, "_") ? prefix
                                                                                            : Words();
}

/// As `json_utils.h` extends `json.h`.
bool extends(const Path& header, const std::set<Path>& others) {
  return std::ranges::any_of(others, [&](const Path& other) {
    return header.extension() == other.extension() &&
           header.stem().native().starts_with(other.stem().native() + "_");
  });
}

std::set<Path> headers_of(const RecordedScenario& recorded, const Api& api) {
  std::set<Path> headers;
  for (const ScenarioCall& call : recorded.calls) headers.insert(api.callables[call.callable].header);
  for (const Observation& seen : recorded.observations)
    if (const NamedMessage* message = named_message_of(seen, recorded.calls, api))
      headers.insert(message->header);
  return headers;
}

/// How well a file suits one scenario.
class FileRater {
public:
  FileRater(const KillingScenario& scenario, const Api& api)
      : subject_(api.callables[scenario.recorded.calls[scenario.subject].callable]),
        behaviour_(behaviour_of(scenario, api)), function_(last_part(scenario.function)),
        prefix_(prefix_of(subject_, api)) {
    for (const ScenarioCall& call : scenario.recorded.calls)
      others_ += " " + api.callables[call.callable].own_name();
  }

  bool is_called_in(const TestFile& file) const { return share_of_calls(file) > 0; }

  double rate(const TestFile& file) const {
    const std::string subject = behaviour_.function + " " + (behaviour_.is_member ? behaviour_.scope : "");
    const double of_subject = likeness(file, subject);
    const double of_input = likeness(file, subject + " " + replace_all(behaviour_.input, " with ", " ") +
                                               " " + function_ + others_);
    const double share = share_of_calls(file);
    const Words name = identifier_words(file.path().stem());
    const auto has_word = [&](std::initializer_list<std::string_view> words) {
      return std::ranges::find_first_of(name, words) != name.end();
    };
    // A file that is about only a part of the subject, and never calls it, tests something else.
    const bool is_about_subject = (share > 0 && (of_subject > 0 || share > least_share)) || of_subject == 1 ||
                                  (behaviour_.is_member && of_subject > 0);
    double worth = is_about_subject ? (3 * of_subject) + (2.5 * of_input) : 1.1 * of_input;
    if (share > 0 && (is_about_subject || has_word({"misc"})))
      worth += std::min(0.5 + (8 * share), 1.5) + share;
    if (has_word({"misc"})) worth += 1.4 - (0.1 * static_cast<double>(name.size()));
    if (has_word({"bad", "invalid", "error", "errors"}))
      worth += behaviour_.is_failure && share > 0 ? 2.5 : -5;
    return worth;
  }

private:
  /// The share of the words in the file's name that this text has too.
  double likeness(const TestFile& file, const std::string& text) const {
    Words own = identifier_words(file.path().stem());
    std::erase_if(own, [&](const std::string& word) {
      return word.starts_with("test") || std::ranges::count(prefix_, word) > 0;
    });
    Words words = identifier_words(text);
    for (std::string& word : words) word.erase(word.find_last_not_of("0123456789") + 1);
    const auto found = std::ranges::count_if(own, [&](std::string word) {
      word.erase(word.find_last_not_of("0123456789") + 1);
      return std::ranges::any_of(words, [&](const std::string& it) {
        return is_among(it, {word, word + "s", word + "es"}) || is_among(word, {it + "s", it + "rs"});
      });
    });
    return own.empty() ? 0 : static_cast<double>(found) / static_cast<double>(own.size());
  }

  /// Calls of a variant count too, as of `parse_with_options` for `parse`, but not of `delete` for
  /// `delete_item`.
  double share_of_calls(const TestFile& file) const {
    double own = 0;
    double all = 1;
    for (const auto& [name, count] : file.calls) {
      all += count;
      if (name.starts_with(subject_.name) ||
          (subject_.name.starts_with(name) && verb_of(subject_) != Verb::remove))
        own += count;
    }
    return own / all;
  }

  const Callable& subject_;
  Behaviour behaviour_;
  std::string function_;
  Words prefix_;
  /// The names of all that the scenario calls.
  std::string others_;
};

} // namespace

const TestFile& file_for(const std::vector<const KillingScenario*>& scenarios, const TestGroup& group,
                         std::size_t nearest, const Path& code, std::vector<std::string>& includes) {
  const Api& api = group.facts.api;
  std::set<Path> headers;
  std::vector<FileRater> raters;
  for (const KillingScenario* scenario : scenarios) {
    raters.emplace_back(*scenario, api);
    headers.merge(headers_of(scenario->recorded, api));
  }
  const auto worth = [&](const TestFile& file) {
    // The first file includes all that the others do.
    if (&file != group.files.data() && !std::ranges::includes(file.own_files, headers)) return -100.0;
    double sum = &file == &group.files[nearest] ? 0.3 : 0;
    // Such a file is for another part of the library.
    if (std::ranges::any_of(file.own_files, [&](const Path& header) {
          return !headers.contains(header) && extends(header, headers);
        }))
      sum -= 3;
    for (const FileRater& rater : raters) {
      const auto calls_it = [&](const TestFile& each) { return rater.is_called_in(each); };
      const bool is_only_caller = calls_it(file) && std::ranges::count_if(group.files, calls_it) == 1;
      sum += (rater.rate(file) + (is_only_caller ? 1.6 : 0)) / static_cast<double>(raters.size());
    }
    return sum;
  };
  const TestFile& file = *std::ranges::max_element(group.files, {}, worth);
  for (const auto& [header, name] : file.added_headers)
    if (headers.contains(header) || code.stem() == header.stem()) includes.push_back(name);
  return file;
}

} // namespace cmutate::writer
