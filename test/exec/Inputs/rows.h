// Lines that no compiler could join: a loop of unknown length, branches, and a logger.
#pragma once

#ifdef __HIP__
#define ANYWHERE __attribute__((host, device))
#else
#define ANYWHERE
#endif

struct logger {
  ANYWHERE __attribute__((noinline)) const logger &operator<<(int number) const {
    printf("%d", number);
    return *this;
  }
  ANYWHERE __attribute__((noinline)) const logger &operator<<(const char *text) const {
    printf("%s", text);
    return *this;
  }
};

ANYWHERE inline void print_rows(int lane, int n) {
  int length = printf("row of lane %d:", lane);
  for (int column = 0; column < n + lane % 3; ++column) {
    if ((lane + column) % 4)
      length += printf(" %.1f", 10.0 * lane + column);
    else
      length += printf(" -");
  }
  printf("\n");
  logger() << "lane " << lane << " of launch " << n << " printed " << length << " bytes\n";
}
