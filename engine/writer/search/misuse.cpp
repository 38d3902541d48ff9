#include "engine/writer/search/misuse.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/search/written_structure.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace cmutate::writer {
namespace {

class MisuseFinder {
public:
  MisuseFinder(const Scenario& calls, const ScenarioRun& run, int error, const Api& api)
      : calls_(calls), run_(run), api_(api), error_(error), size_(static_cast<int>(calls.size())),
        failed_(failed_calls(calls, run, api)),
        // To show an object is an action too, if that fails.
        action_(failed_.back() && shows_object(callable_of(size_ - 1)) ? size_ - 1
                                                                       : last_action(calls, api)) {}

  Flaws find() {
    for (int call = 0; call < size_; ++call) {
      if (call < action_) check_setup(call);
      check_arguments(call);
      if (!failed_[call] && !only_looks(callable_of(call))) check_accepted(call);
      if (call > action_) check_look(call);
    }
    note(error_ < 0 && leaves_key_without_value(calls_, api_), "leave a key without a value");
    note(writes_two_roots(calls_, error_, api_), "write two documents as one");
    note(has_unrelated_parts(), "test two things at once");
    if (error_ >= 0) check_after_error();
    return flaws_;
  }

private:
  const Callable& callable_of(int call) const { return api_.callables[calls_[call].callable]; }
  /// The object that the call works on, or -1.
  int object_of(int call) const {
    return calls_[call].arguments.empty() ? -1 : calls_[call].arguments.front().variable;
  }
  bool uses(int call, int object) const { return calls_[call].uses(object); }
  bool is_used_after(int call, int object) const {
    return std::ranges::any_of(std::span(calls_).subspan(call + 1),
                               [&](const ScenarioCall& it) { return it.uses(object); });
  }
  bool is_released(int call) const { return std::ranges::count(run_.releases, call) > 0; }

  /// Whether the pointer came from a call on the other object, and the test does not free it.
  bool is_part_of(int part, int whole) const {
    const int source = part < 0 ? -1 : object_of(part);
    // A C function's copy is no part of its original.
    const bool is_copy = source >= 0 && callable_of(part).form == CallForm::function &&
                         verb_of(callable_of(part)) == Verb::copy;
    return source >= 0 && !is_copy && callable_of(part).result.passing == Passing::pointer &&
           !is_released(part) && (source == whole || is_part_of(source, whole));
  }

  bool takes_as_handle(int wrapper, int held) const {
    return callable_of(wrapper).constructs() && uses(wrapper, held);
  }

  /// As `is_part_of`, but also through objects such as handles and iterators, which may hold a pointer.
  bool may_point_into(int object, int whole) const {
    // A copy that is made in another object belongs to that.
    if (verb_of(callable_of(object)) == Verb::copy && !is_released(object) && object_of(object) != whole &&
        calls_[object].uses(whole))
      return true;
    if (callable_of(object).result.shape != Shape::object || is_released(object) ||
        verb_of(callable_of(object)) == Verb::copy)
      return is_part_of(object, whole);
    return std::ranges::any_of(calls_[object].arguments, [&](const Value& source) {
      if (source.variable == whole) return !callable_of(object).constructs();
      return source.variable >= 0 &&
             (may_point_into(source.variable, whole) || takes_as_handle(source.variable, whole));
    });
  }

  void note(bool is_so, std::string_view flaw) {
    if (is_so) flaws_.push_back(flaw);
  }

  void check_setup(int call) {
    const Callable& callable = callable_of(call);
    const Verb verb = verb_of(callable);
    const bool is_unused = !is_used_after(call, call);
    note(failed_[call] && !only_looks(callable) && call != error_, "go on after a call has failed");
    note(is_unused && callable.result.passing == Passing::pointer &&
             (verb == Verb::copy || (verb == Verb::make && is_released(call))),
         "make an object that it never uses");
    note(callable.form == CallForm::function && verb == Verb::store &&
             callable.has_word({"apply", "merge", "sort", "replace"}),
         "test two things at once");
    // With further arguments, an item is a position or the end of an edge, and stays where it is.
    const bool may_move_item = callable.parameters.size() == 2 && !callable.parameters.back().is_const;
    const int item = may_move_item ? calls_[call].arguments.back().variable : -1;
    note(callable.form == CallForm::method && verb == Verb::add && item >= 0 &&
             verb_of(callable_of(item)) == Verb::add && is_part_of(item, object_of(item)),
         "use an item apart from the object that owns it");
    note(repeats_key(call), "give an object an empty key, or one key twice");
    note(callable.operator_symbol() == "[]" && is_unused, "leave a key without a value");
    note(only_looks(callable) && is_unused && callable.result.shape != Shape::nothing &&
             !result_after_error(callable) && !tells_error(callable),
         "test two things at once");
  }

  void check_arguments(int call) {
    const Callable& callable = callable_of(call);
    note(changes_global_setting(callable), "leave a global setting changed");
    note(is_inner_field(call) || asks_spare_room(call), "check how an object is stored");
    note(makes_cycle(call), "put an object into itself");
    note(ends_object_in_use(call), "use an object that has been deleted");
    for (std::size_t at = 0; at < callable.parameters.size(); ++at) {
      const Operand& parameter = callable.parameters[at];
      const Value& argument = calls_[call].arguments[at];
      // Null is the point of a test only in its last action. Lists and trees may also start from it.
      const bool starts_structure =
          parameter.shape == Shape::object && parameter.class_key == callable.result.class_key;
      const bool is_usual = parameter.gets_null && (call >= action_ || verb_of(callable) != Verb::add);
      note(argument.is_null && !failed_[call] && !is_usual && !starts_structure &&
               (call < action_ || parameter.shape == Shape::pointer || returns_status(callable)),
           "pass null where that is not meant");
      if (argument.variable < 0 || callable.form == CallForm::field) continue;
      // A function that returns the new root of a tree may return the old one.
      const Callable& maker = callable_of(argument.variable);
      const bool is_root = maker.form == CallForm::function && !only_looks(maker) &&
                           !is_used_after(argument.variable, object_of(argument.variable));
      note((run_.aliases[argument.variable] && !only_looks(callable) && !is_root) ||
               callable_of(argument.variable).has_word({"reference"}),
           "use one object under two names");
      note(at > 0 && failed_[call] && maker.operator_symbol() == "[]" &&
               object_of(argument.variable) == object_of(call),
           "pass an object together with a part of it");
      // A chunk is not made of chunks in turn.
      const bool nests_chunks =
          parameter.name == "chunk" && object_of(call) >= 0 && &maker == &callable_of(object_of(call));
      note(nests_chunks || misapplies_difference(call, argument.variable),
           "pass an object of the wrong kind");
      note(takes_attached_item(call, at) || combines_added_item(call, argument.variable),
           "use an item apart from the object that owns it");
    }
  }

  /// For an action that does not fail.
  void check_accepted(int call) {
    const Callable& callable = callable_of(call);
    const bool takes_parent = !callable.parameters.empty() && callable.parameters.front().name == "parent";
    note(takes_parent && takes_foreign_child(call), "pass an item to a parent that does not have it");
    const bool reads_object = verb_of(callable) == Verb::read &&
                              (callable.result.shape == Shape::object || callable.form == CallForm::method);
    for (std::size_t at = 0; at < callable.parameters.size(); ++at) {
      const Operand& parameter = callable.parameters[at];
      const Value& argument = calls_[call].arguments[at];
      note(reads_object && parameter.holds_text() && !parameter.is_buffer() &&
               parameter.scalars.front().kind != ScalarKind::integer && is_malformed(argument.text),
           "expect malformed text to be accepted");
      const auto is_its_whole = [&](const Value& other) {
        return is_part_of(argument.variable, other.variable);
      };
      note(callable.form == CallForm::function && verb_of(callable) != Verb::remove && !takes_parent &&
               !callable.has_word({"find", "contains", "index"}) &&
               std::ranges::any_of(calls_[call].arguments, is_its_whole),
           "pass an object together with a part of it");
    }
  }

  /// For a call after the last action.
  void check_look(int call) {
    const Callable& action = callable_of(action_);
    const bool only_reads = action.form == CallForm::function && action.result.shape == Shape::object &&
                            (verb_of(action) == Verb::make || verb_of(action) == Verb::copy);
    note(only_reads && object_of(call) >= 0 && uses(action_, object_of(call)),
         "check a side effect on an input");
    note(failed_[action_] && !api_.is_cxx && callable_of(call).form == CallForm::field &&
             object_of(call) >= 0 &&
             !api_.class_of(callable_of(object_of(call)).result.class_key).releaser.empty() &&
             !callable_of(call).has_word({"error"}),
         "pin what an error has left behind");
  }

  void check_after_error() {
    int actions = 0;
    for (int call = error_ + 1; call < size_; ++call)
      actions += !only_looks(callable_of(call)) && uses(call, object_of(error_)) ? 1 : 0;
    note(actions > 1, "go on after a call has failed");
    // What an object has written before an error may end anywhere.
    for (const Observation& seen : run_.observations()) {
      if (seen.call <= error_ || seen.call >= size_) continue;
      const Callable& look = callable_of(seen.call);
      const bool is_whole =
          std::ranges::all_of(seen.value.text, [](unsigned char it) { return std::isalnum(it) != 0; });
      note(only_looks(look) && !tells_error(look) && !result_after_error(look) &&
               !(shows_object(look) && is_whole),
           "pin what an error has left behind");
    }
  }

  /// In a library of objects, a setter that takes none changes the settings of all later tests.
  bool changes_global_setting(const Callable& callable) const {
    const auto is_changed = [](const Operand& it) { return it.shape == Shape::object || it.is_written(); };
    return callable.form == CallForm::function && callable.has_word({"set"}) &&
           callable.result.shape == Shape::nothing && std::ranges::none_of(callable.parameters, is_changed) &&
           std::ranges::count(api_.callables, CallForm::constructor, &Callable::form) > 0;
  }

  /// The flags and links of a struct that a C library makes and frees.
  bool is_inner_field(int call) const {
    const Callable& field = callable_of(call);
    if (field.form != CallForm::field || api_.is_cxx ||
        api_.class_of(field.parameters.front().class_key).releaser.empty())
      return false;
    return field.result.shape == Shape::object ||
           (field.result.passing == Passing::pointer && failed_[call]) ||
           (field.has_word({"type", "flags", "refcount"}) &&
            field.result.scalars.front().kind == ScalarKind::integer);
  }

  /// An object's capacity is part of its contract only where its maker was told it.
  bool asks_spare_room(int call) const {
    return callable_of(call).has_word({"allocated", "capacity"}) && only_looks(callable_of(call)) &&
           object_of(call) >= 0 &&
           (verb_of(callable_of(object_of(call))) == Verb::read ||
            (callable_of(call).has_word({"allocated"}) && object_of(call) != call - 1));
  }

  /// Such a use escapes the sanitizers where the library has a memory pool.
  bool ends_object_in_use(int call) const {
    const Callable& callable = callable_of(call);
    const bool copies_over = verb_of(callable) == Verb::copy && callable.result.shape == Shape::nothing &&
                             calls_[call].arguments.size() == 2;
    const int owner = copies_over && !callable.parameters.back().is_const
                          ? calls_[call].arguments.back().variable
                          : object_of(call);
    if (owner < 0 || (!discards(callable) && !copies_over && verb_of(callable) != Verb::read)) return false;
    const int named = discards(callable) ? calls_[call].arguments.back().variable : owner;
    for (int object = 0; object < call; ++object) {
      const bool is_ended = named == owner
                                ? may_point_into(object, owner)
                                : named >= 0 && (object == named || may_point_into(object, named) ||
                                                 takes_as_handle(object, named) || run_.aliases[object]);
      if (is_ended && is_used_after(call, object)) return true;
    }
    return false;
  }

  /// A difference between two objects is only for the first of them, and is no data in its own right.
  bool misapplies_difference(int call, int object) const {
    const Callable& maker = callable_of(object);
    return maker.has_word({"patch", "patches", "diff", "delta"}) && verb_of(maker) == Verb::make &&
           maker.parameters.size() > 1 && !only_looks(callable_of(call)) &&
           (!callable_of(call).has_word({"apply", "merge", "patch"}) || object_of(call) != object_of(object));
  }

  /// Whether it stores or rewrites an item that a C function has put into another object.
  bool takes_attached_item(int call, std::size_t at) const {
    const Callable& callable = callable_of(call);
    const int item = calls_[call].arguments[at].variable;
    const bool is_last = at > 0 && at + 1 == callable.parameters.size();
    const bool is_stored = is_last ? (!callable.parameters[at].is_const || callable.has_word({"merge"})) &&
                                         (verb_of(callable) == Verb::add || verb_of(callable) == Verb::store)
                                   : at == 0 && callable.has_word({"apply", "merge"});
    const auto adds_it = [&](const ScenarioCall& earlier) {
      const Callable& adder = api_.callables[earlier.callable];
      return verb_of(adder) == Verb::add && !adder.has_word({"reference"}) && earlier.arguments.size() > 1 &&
             earlier.arguments.back().variable == item && !adder.parameters.back().is_const &&
             adder.parameters.back().passing == Passing::pointer &&
             (verb_of(callable) == Verb::add || callable.has_word({"replace"}) ||
              earlier.arguments.front().variable != object_of(call));
    };
    return callable.form == CallForm::function && is_stored && !callable.has_word({"reference"}) &&
           (((verb_of(callable_of(item)) == Verb::add || only_looks(callable_of(item))) &&
             is_part_of(item, object_of(item))) ||
            (is_last && !is_released(item) && std::ranges::any_of(std::span(calls_).first(call), adds_it)));
  }

  /// Whether it makes something of two objects, one of which was made as a part of a third.
  bool combines_added_item(int call, int item) const {
    return verb_of(callable_of(call)) == Verb::make && objects_taken_by(callable_of(call)) > 1 &&
           verb_of(callable_of(item)) == Verb::add && is_part_of(item, object_of(item));
  }

  /// Whether the first object is the second, has come from it, or has been assigned to or from it.
  bool stems_from(int object, int other, int before_call) const {
    if (object < 0 || other < 0) return false;
    if (object == other) return true;
    for (int call = 0; call < before_call; ++call)
      if (callable_of(call).operator_symbol() == "=" && uses(call, object) && uses(call, other)) return true;
    return callable_of(object).operator_symbol() == "[]" && stems_from(object_of(object), other, before_call);
  }

  /// Whether it adds a key that the document from which its object was read has already.
  bool repeats_key(int call) const {
    const int object = object_of(call);
    return verb_of(callable_of(call)) == Verb::add && object >= 0 && calls_[call].arguments.size() > 1 &&
           verb_of(callable_of(object)) == Verb::read && !calls_[object].arguments.empty() &&
           contains(calls_[object].arguments[0].text, '"' + calls_[call].arguments[1].text + "\":");
  }

  bool makes_cycle(int call) const {
    return api_.is_cxx && verb_of(callable_of(call)) == Verb::add && !failed_[call] &&
           objects_taken_by(callable_of(call)) > 1 &&
           stems_from(object_of(call), calls_[call].arguments.back().variable, call);
  }

  /// Whether it replaces or removes an item that was never put into the parent.
  bool takes_foreign_child(int call) const {
    if (calls_[call].arguments.size() < 2 ||
        !callable_of(call).has_word({"replace", "detach", "remove", "delete"}))
      return false;
    const int whole = object_of(call);
    const int part = calls_[call].arguments[1].variable;
    if (part >= 0 && verb_of(callable_of(part)) == Verb::remove) return true;
    for (int earlier = 0; earlier < call; ++earlier)
      if (object_of(earlier) == whole && uses(earlier, part) && verb_of(callable_of(earlier)) == Verb::add &&
          !callable_of(earlier).has_word({"reference"}) && !callable_of(earlier).parameters.back().is_const)
        return false;
    return whole >= 0 && part >= 0 && !is_part_of(part, whole);
  }

  /// Whether some of its objects never meet the others.
  bool has_unrelated_parts() const {
    std::vector<int> part(size_);
    std::iota(part.begin(), part.end(), 0);
    bool has_objects = false;
    for (int call = 0; call < size_; ++call)
      for (const Value& argument : calls_[call].arguments) {
        if (argument.variable < 0) continue;
        std::ranges::replace(part, int{part[argument.variable]}, int{part[call]});
        has_objects = true;
      }
    std::set<int> parts;
    for (int call = 0; call < size_; ++call)
      if (callable_of(call).result.shape != Shape::nothing) parts.insert(part[call]);
    return has_objects && parts.size() > 1;
  }

  const Scenario& calls_;
  const ScenarioRun& run_;
  const Api& api_;
  int error_;
  int size_;
  std::vector<bool> failed_;
  /// The calls before this one only set it up.
  int action_;
  Flaws flaws_;
};

} // namespace

std::vector<bool> failed_calls(const Scenario& scenario, const ScenarioRun& run, const Api& api) {
  std::vector<bool> failed(scenario.size());
  for (const Observation& seen : run.observations())
    if (seen.call >= 0 && seen.call < std::ssize(scenario) &&
        (seen.source == Observation::exception ||
         (seen.source == Observation::result &&
          is_failure(seen.value, api.callables[scenario[seen.call].callable]))))
      failed[seen.call] = true;
  return failed;
}

Flaws misuse_by_calls(const Scenario& scenario, const ScenarioRun& run, int error, const Api& api) {
  return MisuseFinder(scenario, run, error, api).find();
}

} // namespace cmutate::writer
