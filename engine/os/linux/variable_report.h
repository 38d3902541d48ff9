/* How the runtime tells the guard which environment variables a program asks for. */
#ifndef CMUTATE_VARIABLE_REPORT_H
#define CMUTATE_VARIABLE_REPORT_H

/* The runtime looks up this path, which never exists, with the variable's name appended. With no name, it
   says that the program will report every call of getenv. */
#define CMUTATE_VARIABLE_REPORT "/proc/cmutate-variable/"

#endif
