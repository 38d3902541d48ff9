#include "engine/writer/text/driver_text.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/messages.hpp"
#include "engine/writer/text/call_text.hpp"
#include "engine/writer/text/counting_allocator.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate::writer {
namespace {

constexpr std::string_view common_start = R"(#include "calls.h"
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <cxxabi.h>
#include <exception>
#include <string>
#include <typeinfo>
template <class T> static void cmutate_destroy(void* object) { delete (T*)object; }
#endif
#if defined(__cplusplus) && defined(__EXCEPTIONS)
#define CMUTATE_TRY try
#define CMUTATE_CATCH catch (...) { cmutate_note_exception(); }
static void cmutate_note_exception() {
  cmutate_returned();
  char* name = abi::__cxa_demangle(abi::__cxa_current_exception_type()->name(), 0, 0, 0);
  cmutate_see_exception(name);
  free(name);
  try { throw; } CMUTATE_MESSAGE_FIELDS catch (const std::exception& error) {
    cmutate_see_bytes(-2, error.what(), strnlen(error.what(), 160));
  } catch (...) {}
}
#else
#define CMUTATE_TRY
#define CMUTATE_CATCH
#endif
#define CMUTATE_CHECK(...) ((__VA_ARGS__) ? (void)0 : abort())
static size_t cmutate_length(const char* text, size_t most) {
  const char* end = (const char*)memchr(text, 0, most);
  return end ? end - text : most;
}
)";

std::string loaded(const Scalar& type, const std::string& from) {
  if (type.kind == ScalarKind::string)
    return fmt::format("{}((const char*){}.pointer, {}.size)", type.canonical, from, from);
  if (type.kind == ScalarKind::text) return fmt::format("(const char*){}.pointer", from);
  return fmt::format("({}){}.{}", type.canonical, from, type.kind == ScalarKind::real ? "real" : "number");
}

std::string seen(const Scalar& type, int source, const std::string& value) {
  if (type.kind == ScalarKind::string)
    return fmt::format("cmutate_see_bytes({0}, {1}.data(), {1}.size());", source, value);
  if (type.kind == ScalarKind::text) return fmt::format("cmutate_see_text({}, {});", source, value);
  if (type.kind == ScalarKind::real) return fmt::format("cmutate_see_real({}, {});", source, value);
  return fmt::format("cmutate_see_number({}, (__INT64_TYPE__){});", source, value);
}

std::string seen_container(const Operand& container, int source, const std::string& value) {
  const std::vector<Scalar>& types = container.scalars;
  const std::string start = fmt::format("cmutate_see_items({}); ", source);
  if (container.is_optional())
    return start + fmt::format("if ({}) {}", value, seen(types[0], source, "(*" + value + ")"));
  return start + fmt::format("for (const auto& item : {}) {{ {} }}", value,
                             types.size() == 1 ? seen(types[0], source, "item")
                                               : seen(types[0], source, "item.first") +
                                                     seen(types[1], source, "item.second"));
}

class CallWriter {
public:
  CallWriter(const Api& api, const Callable& callable) : api_(api), callable_(callable) {}

  std::string body() {
    // The first object is the last to be destroyed.
    if (callable_.form == CallForm::start_counting)
      return fmt::format("cmutate_is_counting = 1; {}(); cmutate_keep_object(0, 0, 0, cmutate_see_leaks); ",
                         start_counting_name);
    std::vector<std::string> arguments;
    arguments.reserve(callable_.parameters.size());
    for (const Operand& parameter : callable_.parameters)
      arguments.push_back(argument(parameter, static_cast<int>(arguments.size())));
    const std::string call =
        call_text(callable_, callable_.constructs() ? callable_.result.class_key : callable_.name, arguments);
    return before_ +
           (callable_.result.shape == Shape::object ? with_object(call, callable_.constructs())
                                                    : with_value(call)) +
           after_;
  }

private:
  std::string array_argument(const Operand& parameter, int at, const std::string& from,
                             const std::string& local) {
    const Scalar& type = parameter.scalars.front();
    std::string look;
    if (type.kind == ScalarKind::character)
      look = fmt::format(
          "cmutate_see_bytes({0}, {1}.pointer, cmutate_length((char*){1}.pointer, {1}.size + {2}));", at,
          from, parameter.is_terminated() ? 1 : 0);
    else if (type.is_byte())
      look = fmt::format("cmutate_see_bytes({0}, {1}.pointer, {1}.size);", at, from);
    else
      look = fmt::format("cmutate_see_items({}); for (k = 0; k < {}.size; ++k) {}", at, from,
                         seen(type, at, local + "[k]"));
    if (parameter.is_written()) after_ += fmt::format("if (!{}.is_null) {{ {} }} ", from, look);
    if (type.is_byte()) return fmt::format("({}){}.pointer", parameter.spelling, from);
    before_ += fmt::format("{0}* {1} = {2}.is_null ? 0 : ({0}*)cmutate_allocate({2}.size * sizeof({0})); "
                           "for (k = 0; k < {2}.size; ++k) {1}[k] = {3}; ",
                           type.canonical, local, from, loaded(type, from + ".items[k]"));
    return local;
  }

  std::string container_argument(const Operand& parameter, int at, const std::string& from,
                                 const std::string& local) {
    const std::vector<Scalar>& types = parameter.scalars;
    std::string item = loaded(types[0], from + ".items[k]");
    if (types.size() > 1)
      item = fmt::format("std::make_pair({}, {})", item, loaded(types[1], from + ".items[k + 1]"));
    before_ += fmt::format("{} {}; for (k = 0; k < {}.size; k += {}) {}; ", parameter.spelling, local, from,
                           types.size(),
                           parameter.is_optional() ? "if (k == 0) " + local + " = " + item
                                                   : fmt::format("{0}.insert({0}.end(), {1})", local, item));
    if (parameter.is_written()) after_ += seen_container(parameter, at, local);
    return parameter.is_written() ? local : "std::move(" + local + ")";
  }

  std::string argument(const Operand& parameter, int at) {
    const std::string from = fmt::format("a[{}]", at);
    const std::string local = fmt::format("v{}", at);
    switch (parameter.shape) {
    case Shape::scalar:
      return loaded(parameter.scalars.front(), from);
    case Shape::array:
      return array_argument(parameter, at, from, local);
    case Shape::container:
      return container_argument(parameter, at, from, local);
    case Shape::object:
      return fmt::format("{}(({}{}*){}.pointer)", parameter.passing == Passing::pointer ? "" : "*",
                         parameter.is_const ? "const " : "", parameter.class_key, from);
    case Shape::output:
      before_ += fmt::format("{} {} = {}; ", parameter.scalars.front().canonical, local,
                             loaded(parameter.scalars.front(), from));
      after_ += fmt::format("if (!{}.is_null) {} ", from, seen(parameter.scalars.front(), at, local));
      return parameter.passing == Passing::pointer ? fmt::format("({}.is_null ? 0 : &{})", from, local)
                                                   : local;
    default:
      return "(" + parameter.spelling + ")0";
    }
  }

  /// "0" if the test never frees the result.
  std::string releaser() const {
    const Operand& result = callable_.result;
    const ObjectClass& type = api_.class_of(result.class_key);
    const bool can_be_freed =
        result.passing == Passing::pointer
            ? !result.is_const && callable_.form != CallForm::field
            : result.passing == Passing::value && type.releaser != "delete" && !type.releases_by_address;
    return can_be_freed && !type.releaser.empty()
               ? fmt::format("cmutate_release_{}", &type - api_.classes.data())
               : "0";
  }

  std::string with_value(const std::string& call) const {
    const Operand& result = callable_.result;
    if (result.shape == Shape::nothing) return call + "; cmutate_returned(); ";
    if (result.shape == Shape::container)
      return fmt::format("auto r = {}; cmutate_returned(); {} ", call, seen_container(result, -1, "r"));
    const std::string kept =
        result.passing == Passing::pointer ? "cmutate_keep_pointer((void*)r, " + releaser() + "); " : "";
    if (result.shape == Shape::pointer)
      return fmt::format("const void* r = {}; cmutate_returned(); cmutate_see_pointer(-1, r); {}", call,
                         kept);
    const Scalar& type = result.scalars.front();
    return fmt::format("{} r = {}; cmutate_returned(); {} {}",
                       type.kind == ScalarKind::string ? "std::string" : type.canonical,
                       type.kind == ScalarKind::string ? "std::string(" + call + ")" : call,
                       seen(type, -1, "r"), kept);
  }

  std::string with_object(const std::string& call, bool constructs) const {
    const Operand& result = callable_.result;
    if (result.passing == Passing::pointer)
      return fmt::format("const void* r = {}; cmutate_returned(); cmutate_see_pointer(-1, r); "
                         "cmutate_keep_pointer((void*)r, {}); ",
                         call, releaser());
    if (result.passing == Passing::reference)
      return fmt::format("const void* r = &({}); cmutate_returned(); cmutate_keep_pointer((void*)r, 0); ",
                         call);
    if (result.passing == Passing::smart_pointer)
      return fmt::format("{0}* r = new {0}({1}); cmutate_returned(); cmutate_see_pointer(-1, r->get()); "
                         "cmutate_keep_object((void*)r->get(), 0, r, cmutate_destroy<{0} >); ",
                         result.spelling, call);
    if (api_.is_cxx)
      return fmt::format(
          "{0}* r = new {1}; cmutate_returned(); cmutate_keep_object(r, {2}, r, cmutate_destroy<{0} >); ",
          result.class_key, constructs ? call : result.class_key + "(" + call + ")", releaser());
    return fmt::format(
        "{0}* r = calloc(1, sizeof *r); {1} cmutate_returned(); cmutate_keep_object(r, {2}, r, free); ",
        result.class_key,
        constructs
            ? ""
            : fmt::format("{{ {} made = {}; memcpy(r, &made, sizeof made); }}", result.class_key, call),
        releaser());
  }

  const Api& api_;
  const Callable& callable_;
  std::string before_ = "size_t k; ";
  std::string after_;
};

/// Handlers that note an exception's message, and the name of the field that holds it.
std::string message_handlers(const Api& api) {
  std::string text = "#define CMUTATE_MESSAGE_FIELDS";
  for (const Callable* field : message_fields(api))
    text += fmt::format(" catch (const {0}& error) {{ cmutate_see_bytes(-2, error.{1}.data(), "
                        "error.{1}.size() < 160 ? error.{1}.size() : 160); cmutate_see_text(-2, \"{1}\"); }}",
                        field->parameters.front().class_key, field->name);
  return text + "\n";
}

std::string start_text(const Api& api) {
  const std::string start = message_handlers(api) + std::string(common_start);
  if (!api.hooks) return start + "void cmutate_prepare(void) {}\n";
  return fmt::format(
      "{0}{1}\nstatic int cmutate_is_counting;\n"
      "void cmutate_prepare(void) {{ if (cmutate_is_counting) {2}(); cmutate_is_counting = 0; }}\n"
      "static void cmutate_see_leaks(void* none) {{ cmutate_see_number(-3, {2}()); }}\n",
      start, join(counting_allocator(*api.hooks, {}), "\n"), stop_counting_name);
}

/// The functions, and the tables by which the driver finds them.
std::string functions_text(const std::vector<std::string>& bodies, std::size_t conversions) {
  std::string text;
  for (std::size_t index = 0; index < bodies.size(); ++index)
    text += fmt::format("#line {} \"{}\"\nstatic void cmutate_call_{}(struct cmutate_argument* a) {{ {} }}\n",
                        index + 1, generated_function_file, index, bodies[index]);
  text += "#line 1 \"cmutate-tables\"\nvoid (*const cmutate_calls[])(struct cmutate_argument*) = {";
  for (std::size_t index = 0; index < bodies.size(); ++index) text += fmt::format("cmutate_call_{}, ", index);
  text += "0};\nvoid* (*const cmutate_conversions[])(void*) = {";
  for (std::size_t index = 0; index < conversions; ++index)
    text += fmt::format("cmutate_convert_{}, ", index);
  return text + "0};\n";
}

} // namespace

std::string calls_text(const Api& api) {
  std::string text = start_text(api);
  for (const ObjectClass& type : api.classes)
    if (!type.releaser.empty())
      text += fmt::format("static void cmutate_release_{0}(void* object) {{ {1}* p = ({1}*)object; {2}; }}\n",
                          &type - api.classes.data(), type.key.empty() ? "void" : type.key,
                          release_text(type, type.releaser, "p"));
  const std::vector<Conversion> conversions = api.conversions();
  for (const Conversion& conversion : conversions)
    text += fmt::format("static void* cmutate_convert_{}(void* object) {{ return ({}*)({}*)object; }}\n",
                        &conversion - conversions.data(), conversion.to, conversion.from);
  std::vector<std::string> bodies(api.callables.size());
  std::ranges::transform(api.callables, bodies.begin(), [&](const Callable& callable) {
    return "CMUTATE_TRY { " + CallWriter(api, callable).body() + "} CMUTATE_CATCH";
  });
  return text + functions_text(bodies, conversions.size());
}

std::string trials_text(const std::vector<std::string>& bodies, const Api& api) {
  std::vector<std::string> on_one_line(bodies.size());
  // The block lets a body have a variable with the name of the function's parameter.
  std::ranges::transform(bodies, on_one_line.begin(),
                         [](const std::string& body) { return "{ " + replace_all(body, "\n", " ") + " }"; });
  return start_text(api) + functions_text(on_one_line, 0);
}

} // namespace cmutate::writer
