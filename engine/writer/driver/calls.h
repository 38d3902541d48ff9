/* What generated calls use of the driver. It follows the project's headers, and is valid in every version of
   C and C++. */
#ifndef CMUTATE_CALLS_H
#define CMUTATE_CALLS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct cmutate_argument {
  __INT64_TYPE__ number;
  double real;
  /* Its text, or its object. Null only if it is to be. */
  void* pointer;
  size_t size;
  struct cmutate_argument* items;
  int is_null;
};

extern void (*const cmutate_calls[])(struct cmutate_argument*);
extern void* (*const cmutate_conversions[])(void*);

/* Undoes what a scenario that was cut short may have left set. */
void cmutate_prepare(void);

/* Memory for an argument, which lasts until the scenario ends. */
void* cmutate_allocate(size_t size);
/* Marks the end of the project's code in a call. */
void cmutate_returned(void);

/* `source` is an argument's position, or -1 for the result. */
void cmutate_see_number(int source, __INT64_TYPE__ number);
void cmutate_see_real(int source, double real);
void cmutate_see_bytes(int source, const void* bytes, size_t size);
void cmutate_see_text(int source, const char* text);
void cmutate_see_pointer(int source, const void* pointer);
void cmutate_see_items(int source);
/* Ends the scenario after this call. */
void cmutate_see_exception(const char* type);

/* Keeps the call's result for later calls. `release` is called for it only if nothing else owns it. */
void cmutate_keep_pointer(void* object, void (*release)(void*));
/* The same for an object that `storage` holds, as a variable would. `release` may be null. */
void cmutate_keep_object(void* object, void (*release)(void*), void* storage, void (*destroy)(void*));

#ifdef __cplusplus
}
#endif

#endif
