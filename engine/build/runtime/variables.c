/* Reports the environment variables that a program asks for, so that a verdict is not reused once one of them
   has changed. Only the shared runtime has this: it takes the place of libc functions. */
#define _GNU_SOURCE
#include "variable_report.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Strings are handled by plain loops here, since a test may stub any function, and a sanitizer may not be
   ready yet. */

enum { most_remembered_names = 1024, most_report_bytes = 1024 };

typedef char* (*getenv_function)(const char*);

static getenv_function next_getenv;
static getenv_function next_secure_getenv;

static void report(const char* name) {
  char path[most_report_bytes];
  size_t length = 0;
  for (const char* at = CMUTATE_VARIABLE_REPORT; *at != '\0'; ++at) path[length++] = *at;
  for (; *name != '\0' && length < sizeof path - 1; ++name) path[length++] = *name;
  path[length] = '\0';
  const int error = errno;
  while (syscall(SYS_faccessat, AT_FDCWD, path, F_OK) != 0 && errno == EINTR) {
  }
  errno = error;
}

/* A name is reported again only if another has taken its place in the table. */
static void report_once(const char* name) {
  static unsigned long long reported[most_remembered_names];
  unsigned long long hash = 14695981039346656037ULL;
  for (const char* at = name; *at != '\0'; ++at) hash = (hash ^ (unsigned char)*at) * 1099511628211ULL;
  volatile unsigned long long* place = &reported[hash % most_remembered_names];
  if (*name == '\0' || *place == hash) return;
  report(name);
  *place = hash;
}

static char* find_in_environment(const char* name) {
  for (char** entry = environ; entry != NULL && *entry != NULL; ++entry) {
    size_t at = 0;
    while (name[at] != '\0' && name[at] == (*entry)[at]) ++at;
    if (name[at] == '\0' && (*entry)[at] == '=') return *entry + at + 1;
  }
  return NULL;
}

/* An allocator asks for variables before any constructor has run, and dlsym would call it back. */
static char* ask(getenv_function next, const char* name) {
  report_once(name);
  return next == NULL ? find_in_environment(name) : next(name);
}

static const void* library_of(const void* symbol) {
  Dl_info info;
  return symbol != NULL && dladdr(symbol, &info) != 0 ? info.dli_fbase : NULL;
}

__attribute__((constructor(50))) static void start_reporting(void) {
  next_getenv = (getenv_function)dlsym(RTLD_NEXT, "getenv");
  next_secure_getenv = (getenv_function)dlsym(RTLD_NEXT, "secure_getenv");
  /* Calls pass this file by if the program has a getenv of its own, or loaded the runtime with dlopen. */
  const int precedes_libc =
      library_of(dlsym(RTLD_DEFAULT, "__libc_start_main")) == library_of((const void*)&next_getenv);
  const void* libc = library_of(dlsym(RTLD_NEXT, "gnu_get_libc_version"));
  if (precedes_libc && library_of(dlsym(RTLD_DEFAULT, "getenv")) == libc) report("");
}

/* Defines a function only under one of glibc's versions of it. The loader takes such a definition, but the
   linker does not, and so still takes a test's stub out of a static library. */
#define WRAP(function, version, suffix)                                                                      \
  char* cmutate_##function##_##suffix(const char* name) {                                                    \
    return ask(next_##function, name);                                                                       \
  }                                                                                                          \
  __asm__(".symver cmutate_" #function "_" #suffix "," #function "@GLIBC_" version)

/* The version differs between architectures. variables.map lists the same ones. */
WRAP(getenv, "2.0", 2_0);
WRAP(getenv, "2.2", 2_2);
WRAP(getenv, "2.2.5", 2_2_5);
WRAP(getenv, "2.4", 2_4);
WRAP(getenv, "2.17", 2_17);
WRAP(getenv, "2.27", 2_27);
WRAP(getenv, "2.36", 2_36);
WRAP(secure_getenv, "2.17", 2_17);
WRAP(secure_getenv, "2.27", 2_27);
WRAP(secure_getenv, "2.36", 2_36);
