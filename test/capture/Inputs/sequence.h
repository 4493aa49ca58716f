// The __ockl_* calls by short names. For the CPU they collect the message, and glibc prints it.
#pragma once
#include "mini.h"

#ifdef HOST_REF
#include <string.h>

static u64 message[8], message_words;

static u64 add_word(u64 word, int is_last) {
  message[message_words++] = word;
  if (is_last)
    printf((const char *)message[0], message[1], message[2], message[3], message[4]);
  return 0;
}

#define BEGIN() (message_words = 0)
#define STRING(handle, bytes, length, is_last)                                                     \
  ((void)(handle), add_word((u64)strndup(bytes, length), is_last))
#define WORD(handle, word, is_last) ((void)(handle), add_word(word, is_last))
#else
EXTERN_C DEV u64 __ockl_printf_begin(u64);
EXTERN_C DEV u64 __ockl_printf_append_string_n(u64, const char *, u64, unsigned);
EXTERN_C DEV u64 __ockl_printf_append_args(u64, unsigned, u64, u64, u64, u64, u64, u64, u64,
                                           unsigned);

#define BEGIN() __ockl_printf_begin(0)
#define STRING __ockl_printf_append_string_n
#define WORD(handle, word, is_last)                                                                \
  __ockl_printf_append_args(handle, 1, word, 0, 0, 0, 0, 0, 0, is_last)
#endif
