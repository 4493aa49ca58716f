// The rest of <stdio.h> and <assert.h>, as a freestanding program declares it.
#pragma once
#include "expect.h"

#ifndef HOST_REF
typedef struct file FILE;
extern "C" {
extern DEV FILE *stdout, *stderr;
DEV int puts(const char *);
DEV int putchar(int);
DEV int fputc(int, FILE *);
DEV int putc(int, FILE *);
DEV int fputs(const char *, FILE *);
DEV int fprintf(FILE *, const char *, ...);
DEV int vprintf(const char *, __builtin_va_list);
DEV int vfprintf(FILE *, const char *, __builtin_va_list);
DEV void __assert_fail(const char *, const char *, unsigned, const char *);
}
#endif
