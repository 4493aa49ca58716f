// Finds the strings that are known at compile time.
#ifndef HCPRINTF_IR_STRINGS_H
#define HCPRINTF_IR_STRINGS_H

#include "lowering.h"

typedef struct known_string {
  span bytes; // Up to the NUL, or else to the end of the global.
  bool is_terminated;
  bool is_copy; // The pointer is to a stack array that holds these bytes.
  LLVMValueRef global;
  uint64_t offset;
} known_string;

// Looks through casts, offsets, local variables, constant aggregates and stack arrays.
bool find_string(lowering *l, LLVMValueRef pointer, known_string *found);
// A constant flat pointer to the bytes.
LLVMValueRef address_of_string(lowering *l, const known_string *string);

enum { MAX_STRING_CHOICES = 8 };

// For a pointer that is always one of a few known strings, as from `?:`. Returns how many, or 0.
size_t find_string_choices(lowering *l, LLVMValueRef pointer,
                           known_string choices[MAX_STRING_CHOICES]);

#endif
