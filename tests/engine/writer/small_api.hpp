#pragma once

#include "engine/support/text.hpp"
#include "engine/writer/calls/search_job.hpp"

// A library of lists, as the test writer would have read it.
namespace cmutate::writer::small_api {

inline Operand scalar(const Scalar& type, const std::string& name = {}) {
  const bool is_text = type.kind == ScalarKind::text;
  return {.name = name,
          .shape = Shape::scalar,
          .passing = is_text ? Passing::pointer : Passing::value,
          .is_const = true,
          .scalars = {type}};
}

inline Operand list(const std::string& name = {}) {
  return {.name = name, .shape = Shape::object, .passing = Passing::pointer, .class_key = "list"};
}

enum : std::uint8_t { create, parse, insert, first, erase, print, size, copy_to, cursor, item_at };

inline Api api() {
  const Scalar number{ScalarKind::integer, "int", "int", 32, true};
  const Scalar truth{ScalarKind::boolean, "bool", "bool", 8};
  const Scalar text{ScalarKind::text, "const char*", "const char*"};
  Api made{.callables = {{.name = "list_create", .result = list()},
                         {.name = "list_parse", .parameters = {scalar(text, "text")}, .result = list()},
                         {.name = "list_insert",
                          .parameters = {list("list"), scalar(number, "index"), list("item")},
                          .result = scalar(truth)},
                         {.name = "list_first", .parameters = {list("list")}, .result = list()},
                         {.name = "list_delete_item", .parameters = {list("list"), list("item")}},
                         {.name = "list_print", .parameters = {list("list")}, .result = scalar(text)},
                         {.name = "list_size", .parameters = {list("list")}, .result = scalar(number)},
                         {.name = "list_copy_to", .parameters = {list("list"), list("target")}},
                         {.form = CallForm::constructor,
                          .name = "cursor::cursor",
                          .parameters = {list("item")},
                          .result = {.shape = Shape::object, .class_key = "cursor"}},
                         {.form = CallForm::method,
                          .name = "cursor::get",
                          .parameters = {{.shape = Shape::object, .class_key = "cursor"}},
                          .result = list()}},
           .classes = {{.key = "list", .spelling = "list", .releaser = "list_free"},
                       {.key = "cursor", .spelling = "cursor"}}};
  for (Callable& callable : made.callables) callable.words = words_of_name(callable.name);
  return made;
}

inline Value result_of(int call) {
  return {.variable = call};
}

} // namespace cmutate::writer::small_api
