// A trap with no code after it, for lib/link/trap_workaround.c.
__attribute__((cold, noinline, noreturn)) void hc_trap(void) { __builtin_trap(); }
