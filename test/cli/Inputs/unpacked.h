// Prints through calls that no pass can pack, since the message's handle goes through memory.
#define OCKL extern "C" __attribute__((device)) unsigned long
OCKL __ockl_printf_begin(unsigned long);
OCKL __ockl_printf_append_string_n(unsigned long, const char *, unsigned long, int);

#define PRINT(...)                                                                                 \
  do {                                                                                             \
    volatile unsigned long handle = __ockl_printf_begin(0);                                        \
    __ockl_printf_append_string_n(handle, "line\n", sizeof "line\n", 1);                           \
  } while (0)
