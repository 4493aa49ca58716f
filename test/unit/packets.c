// The host of host=own refuses each kind of bad message with one report, and goes on. Then seeded
// inputs go to its fuzz target.
// RUN: unit-packets
#include "../fuzz/Inputs/packets.c" // NOLINT(bugprone-suspicious-include)
#include "Inputs/unit.h"

static host self;

static int print(const char *format, uint64_t first, uint64_t second) {
  uint64_t words[16] = {HC_STREAM_STDOUT};
  size_t count = 2 + (size_t)(stpcpy((char *)&words[1], format) - (char *)&words[1]) / 8;
  words[count] = first;
  words[count + 1] = second;
  return send_message(&self, words, count + 2);
}

static const char *printed(void) {
  bytes_add(&last_text, "", 1);
  last_text.count = 0;
  return last_text.items;
}

#define AS_LIBC(format, ...)                                                                       \
  do {                                                                                             \
    char expected[256];                                                                            \
    int length = snprintf(expected, sizeof expected, format, __VA_ARGS__);                         \
    CHECK(print(format, __VA_ARGS__) == length);                                                   \
    CHECK_TEXT(printed(), expected);                                                               \
  } while (0)

#define REFUSED(result, why)                                                                       \
  do {                                                                                             \
    unsigned before = reports;                                                                     \
    CHECK((int)(result) == -1);                                                                    \
    CHECK(reports == before + 1);                                                                  \
    CHECK_TEXT(printed(), "");                                                                     \
    if (*(why))                                                                                    \
      CHECK_TEXT(self.reader.problem, why);                                                        \
  } while (0)

static void test_formats(void) {
  AS_LIBC("[%-+*d] 100%%", 6, -7);
  AS_LIBC("%#.*x", -1, 255);
  AS_LIBC("%hhd %lu", 511, UINT64_MAX);
  AS_LIBC("%200d%c", 1, 'x');

  int count = 5;
  CHECK(print("a%nb", (uintptr_t)&count, 0) == 2 && count == 5);
  CHECK_TEXT(printed(), "ab");
  CHECK(print("%c.", 0, 0) == 2 && memcmp(printed(), "\0.", 2) == 0);
  // The C locale has no such character, so printf stops there.
  CHECK(print("a%lcb", 0x20ac, 0) == -1);
  CHECK_TEXT(printed(), "a");
  CHECK(reports == 0);

  REFUSED(print("%d %d %d\n", 1, 2), "in the message \"%d %d %d\", %d reads past the message");
  REFUSED(print("\033%s", -1, -1),
          "in the message \"?%s\", %s reads past the message: the string has no NUL");
  const char *const unknown[] = {"%1$n", "%hhhn", "%Lf", "%ls", "%m", "%S", "%5%", "%", "%***d"};
  for (size_t i = 0; i < sizeof unknown / sizeof *unknown; ++i)
    REFUSED(print(unknown[i], 1, 1), "");
  REFUSED(print("%*d", 1U << 31, 1),
          "in the message \"%*d\", its text is longer than the limit of 256 bytes");
  REFUSED(print("%.99999999999999999999f", 1, 1), "");
  REFUSED(print("%200d%57d", 1, 1), "");
  CHECK(print("%200d%56d", 1, 1) == 256 && strlen(printed()) == 256);
  REFUSED(send_message(&self, (uint64_t[]){2, 0}, 2),
          "in the message \"\", the control word names no stream");
}

static void test_slots(void) {
  REFUSED(send_slot(&self, (hc_slot){.descriptor = 0x702}),
          "the descriptor 0x702 names no open message");
  REFUSED(send_slot(&self, (hc_slot){.descriptor = 7}),
          "the descriptor 0x7 has a reserved bit set");
  REFUSED(send_message(&self, (uint64_t[100]){0}, 100), ""); // Its further slots are not reported.

  // Messages that never end do not keep later ones out.
  uint64_t oldest = send_slot(&self, (hc_slot){.descriptor = HC_DESCRIPTOR_BEGIN});
  for (int i = 0; i < 20; ++i)
    send_slot(&self, (hc_slot){.descriptor = HC_DESCRIPTOR_BEGIN});
  CHECK_TEXT(self.reader.problem, "the messages that have not ended pass the limit of 1024 bytes");
  REFUSED(send_slot(&self, (hc_slot){.descriptor = oldest | HC_DESCRIPTOR_END}), "");
  AS_LIBC("%d is more than one slot can hold, so it takes two round trips: %d", 1, 2);

  // A stray flip of the phase does not repeat the last print.
  *self.packets.device_phases ^= 1;
  packets_serve(&self.packets, &self.reader, count_report);
  CHECK_TEXT(self.reader.problem, "it asks for service 0, and not for printf");
  CHECK_TEXT(printed(), "");
}

static unsigned draw(unsigned count) {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (unsigned)(state >> 33) % count;
}

// Bytes that make conversions, pieces and descriptors far more often than chance would.
static void test_seeded_inputs(void) {
  static const char likely[] = "%%%%**..09lhdsnfc \n\n\036\036\0\0\0\1\2\3\341\377";
  for (int round = 0; round < 20000; ++round) {
    uint8_t input[1024], *at = input;
    while (at + 2 + MOST_BYTES <= input + sizeof input) {
      *at++ = (uint8_t)draw(256);
      unsigned size = *at++ = (uint8_t)draw(draw(8) ? 80 : MOST_BYTES + 1);
      for (unsigned i = 0, text = draw(12); i < size; ++i)
        *at++ = i < text || !draw(8) ? (uint8_t)likely[draw(sizeof likely - 1)] : 0;
    }
    LLVMFuzzerTestOneInput(input, (size_t)(at - input));
  }
}

int main(void) {
  open_host(&self);
  test_formats();
  test_slots();
  close_host(&self);
  test_seeded_inputs();
  return failures != 0;
}
