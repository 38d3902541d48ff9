#pragma once

#include "engine/writer/calls/roles.hpp"
#include "engine/writer/naming/behaviour.hpp"
#include "engine/writer/naming/input_words.hpp"

namespace cmutate::writer {

/// Finds the `Behaviour` of one scenario.
class Describer {
public:
  Describer(const KillingScenario& scenario, const Api& api)
      : scenario_(scenario), api_(api), calls_(scenario.recorded.calls), call_(calls_[scenario.subject]),
        subject_(callable_of(scenario.subject)), result_(observed(scenario.subject, Observation::result)) {}

  Behaviour describe();

private:
  /// A larger size would need a reason.
  static constexpr std::ptrdiff_t largest_plain_size = 8;

  /// Empty unless the value can be said in a word.
  static std::string result_word(const Value& value, const Operand& result);
  const Callable& callable_of(int call) const { return api_.callables[calls_[call].callable]; }
  bool has_failed() const { return result_ != nullptr && is_failure(*result_, subject_); }
  const Value* observed(int call, int source) const;
  const Value* last_result() const {
    return observed(static_cast<int>(calls_.size()) - 1, Observation::result);
  }
  void say(std::string verb, std::string object, std::string link = "for");
  void name_callable(const Callable& callable);
  void name_subject();
  void describe_exception(const Value& exception);
  void describe_allocations();
  /// False unless it is known what is wrong with a document that the call refuses.
  bool name_faulty_field();
  /// False unless the scenario checks which error an object has met.
  bool describe_error();
  /// False unless the call has failed for want of room.
  bool describe_small_buffer(const std::string& result);
  /// For a function that returns a status.
  void describe_refusal();
  /// False unless the call says how much room its object was made with.
  bool name_capacity();
  /// Whether the call's own result, which is this word, is the point.
  bool is_about_result(const std::string& word) const;
  /// False unless it is.
  bool describe_result();

  // In describe_inputs.cpp.
  bool is_receiver(std::size_t at) const;
  /// Nothing stands out about an object that is just constructed, or is what its parameter asks for.
  bool is_plain_object(std::size_t at, const InputWords& input) const;
  /// Finds the one or two arguments that matter most, and what is to be said of the call's own object.
  void read_inputs();
  /// For a number that says how much memory the call starts with.
  void name_initial_size();
  /// Whether it is given a key that its object has in lower case.
  bool repeats_key_in_capitals() const;
  /// Whether the call gives its object a longer text than that was made with.
  bool lengthens_text() const;
  std::string difference_of_documents(const InputWords& second_input) const;
  /// Empty unless the first two arguments are objects of one kind.
  std::string shared_kind() const;
  bool finds_difference() const;
  /// For two objects of which the same is to be said.
  std::string words_for_alike_pair(bool are_made_alike) const;
  std::string words_for_one_object_twice() const;
  /// What two objects are to each other. Empty if that cannot be said.
  std::string pair_words(const InputWords& second) const;
  void add_second_input(const InputWords& second);
  /// For a call whose own object is its input.
  void speak_of_receiver();
  /// For bytes, which say nothing by themselves.
  std::string opaque_input() const;
  /// What there is to say of plain arguments.
  std::string plain_input() const;
  /// For a failed call that was to find, remove or replace something. Empty if it was not.
  std::string missing_input() const;
  /// For a text that a reader refuses, and of which nothing stands out.
  std::string refused_input() const;
  std::string input_for_result();

  // In describe_effects.cpp.
  void describe_look();
  /// The first call from the subject on that shows an object, or else the subject.
  int first_shower() const;
  /// `source` is the call that was given the text.
  void say_conversion(const std::string& verb, const std::string& input, int source);
  /// Whether the text of this call is a key or an item, which is in quotes whatever it holds.
  bool is_quoted_anyway(const ScenarioCall& source) const;
  /// For a text that comes out changed in a known way.
  bool name_conversion();
  /// For a test that ends in one number or flag of an object, or of an output.
  bool name_observed_value();
  std::string effect_verb(Verb verb) const;
  /// For a test that what an object held is gone.
  bool name_discarding(Verb verb);
  /// For a call that changes nothing, gives nothing, or is checked for what it returns.
  bool name_special_effect(Verb verb, const std::string& noun);
  /// For arguments of which nothing stands out. `noun` is from the name of the function.
  std::string unremarkable_input(Verb verb, const std::string& noun) const;
  /// Whether it is given the length of a text, without the terminator.
  bool ends_at_its_length() const;
  /// Says on what kind of object the call works, if that matters.
  void name_setting(Verb verb);
  /// Whether it is given index 1 and a new, empty object.
  bool is_past_the_end() const;
  /// A copy without its parts must say why. True if that is all there is to say.
  bool name_flags_that_are_off();
  /// Whether the call succeeds with a buffer that polishing could not make larger.
  bool has_tight_buffer() const;
  /// Says what the call makes, adds or removes.
  void name_thing(Verb verb, const std::string& noun);
  /// For a circumstance that says more than the object does.
  void name_special_setting(Verb verb);
  void describe_effect();

  // In vagueness.cpp.
  bool is_well_tested(const Callable& reader) const;
  /// An input to a well tested reader with more in it than a name could say.
  bool reads_odd_text(const ScenarioCall& call) const;
  /// Whether shrinking has left something special about a text, of which the name says nothing.
  bool leaves_input_unsaid() const;
  bool has_too_many_conditions() const;
  /// Whether it claims that a text is stored, and then shows its object without it.
  bool hides_its_effect() const;
  /// Whether its only check is a flag or number of another object, which a further call has to find.
  bool checks_from_afar() const;
  /// Whether it first changes an object that the subject never meets, and of which its name cannot speak.
  bool prepares_another_object() const;
  /// Whether it ends in an empty text that would be so after most calls, as an error message is.
  bool sees_nothing() const;
  /// Whether this call adds to a document whose text could hold the item, or is from the utilities of the
  /// subject's header.
  bool borrows_setup(int call) const;
  /// Whether it comes by an object in a way that matters to the result, and is not what its name is about.
  bool takes_a_detour() const;
  /// Whether a call fails at one particular size, which a reader could not explain.
  bool depends_on_a_size() const;
  /// Whether it clears an object that nothing has been put into, which a call that does nothing would pass.
  bool clears_nothing() const;
  bool equates_different_things() const;
  /// Whether shrinking has left more than a reader would go through to find the point.
  bool has_large_input() const;
  /// Whether it is named after a look at an object that the subject has neither made nor been given.
  bool looks_elsewhere() const;
  /// Whether it speaks of a first or last item, where any would do or there is none.
  bool names_a_place_in_vain() const;
  /// Whether its words for the input are true, but not why the outcome is what it is.
  bool names_no_cause() const;
  bool is_vague() const;

  // In accidents.cpp.
  /// Whether a call succeeds with a text for which few formats promise anything.
  bool accepts_quirky_text() const;
  /// Whether the escape for a slash in a path leaves its tilde in the output.
  bool half_decodes() const;
  /// Whether it gives a mere letter where the call expects one of a few words.
  bool passes_a_placeholder() const;
  /// Whether shrinking has left a real number of many digits.
  bool has_unround_number() const;
  /// Whether it checks a detail of what a call has made, or has left behind, instead of the thing itself.
  bool checks_a_detail() const;
  /// Whether it checks a number that the call has changed only in passing.
  bool checks_a_side_effect() const;
  /// Whether a minifier leaves a blank at an end of its output.
  bool leaves_blanks() const;
  /// Whether its last step is a setting, which nothing follows that the setting could be for.
  bool ends_in_setting() const;
  /// Whether a call refuses an input of which the name can only say that it is bad.
  bool refuses_without_cause() const;
  /// Whether a text has more wrong with it than the message of its exception says.
  bool has_second_fault() const;
  /// Whether the name gives one cause of the outcome, where another argument may be the real one.
  bool has_second_cause() const;
  /// Whether it passes a size that means something else where `size_t` has 32 bits.
  bool depends_on_word_size() const;
  /// Whether an array has bytes beyond its length, which only keep a mutant within bounds.
  bool pads_its_input() const;
  bool pins_an_accident() const;

  const KillingScenario& scenario_;
  const Api& api_;
  const Scenario& calls_;
  const ScenarioCall& call_;
  const Callable& subject_;
  /// Null if the test does not check it.
  const Value* result_;
  InputWords receiver_;
  /// The argument that matters most, apart from that.
  InputWords main_;
  Behaviour made_;
};

} // namespace cmutate::writer
