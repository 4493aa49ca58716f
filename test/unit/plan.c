// The planner: a format and the kinds of its arguments in, the host's format and the items out.
// RUN: unit-plan
#include "Inputs/unit.h"
#include "format/format.h"

static arena pool;

#define OF(kind) {.type = HC_TYPE_##kind, .type_name = #kind}
#define KNOWN(kind, number)                                                                        \
  {.type = HC_TYPE_##kind, .type_name = #kind, .is_constant = true, .value = (uint64_t)(number)}
#define LITERAL(bytes)                                                                             \
  {.type = HC_TYPE_POINTER, .is_string = true, .string = {bytes, sizeof(bytes) - 1}}
#define VECTOR(kind, size) {.type = HC_TYPE_##kind, .type_name = "a vector", .vector_size = (size)}
#define INT OF(INT32)
#define POINTER OF(POINTER)

#define PLAN(format, ...)                                                                          \
  plan_print(&pool, format, (argument[]){__VA_ARGS__},                                             \
             sizeof((argument[]){__VA_ARGS__}) / sizeof(argument))

static void describe_amount(text *out, const char *mark, amount given, int32_t absent) {
  if (given.argument != NO_ARGUMENT)
    text_printf(out, "%s*%d", mark, given.argument);
  else if (given.value != absent)
    text_printf(out, "%s%d", mark, given.value);
}

// The format, and then the index of each item's argument, with the layout that the device gives it.
static const char *describe(plan planned) {
  text out = text_new(&pool);
  text_printf(&out, "%s <-", planned.format.bytes);
  for (size_t i = 0; i < planned.items.count; ++i) {
    const item *each = &planned.items.items[i];
    text_printf(&out, " %d", each->argument);
    if (each->element != WHOLE_ARGUMENT)
      text_printf(&out, "[%d]", each->element);
    if (each->kind != HC_CLASS_STRING && each->kind != HC_CLASS_BINARY)
      continue;
    text_add(&out, span_of(each->kind == HC_CLASS_STRING ? "s" : each->is_upper ? "B" : "b"));
    describe_amount(&out, each->flags & HC_FLAG_LEFT ? "-" : "", each->width, 0);
    describe_amount(&out, ".", each->precision, -1);
  }
  for (size_t i = 0; i < planned.problems.count; ++i)
    text_printf(&out, " ! %.*s", (int)strcspn(planned.problems.items[i], "(:;"),
                planned.problems.items[i]);
  return out.bytes;
}

#define SENDS(description, ...) CHECK_TEXT(describe(PLAN(__VA_ARGS__)), description)

static void test_rewrites(void) {
  SENDS("i=%d x=%f 100%% <- 0 1", "i=%d x=%f 100%%", INT, OF(FLOAT));
  SENDS("%-+0'8.3hhd <- 0", "%0'+--8.03hhd", INT);
  SENDS("%jd %ju %jx <- 0 1 2", "%ld %zu %llx", OF(INT64), OF(INT64), POINTER);
  SENDS("%f %e <- 0 1", "%Lf %le", OF(FLOAT), OF(FLOAT));
  SENDS("%5d %jd %ju %lc <- 0 1 2 3", "%I5d %qd %Zu %C", INT, OF(INT64), OF(INT64), INT);
  SENDS("%hhd %hx %d %ju <- 0 1 2 3", "%w8d %w16x %w32d %w64u", INT, INT, INT, OF(INT64));
  SENDS("%hhd %jd %jd <- 0 1 2", "%wf8d %wf16d %wf32d", INT, INT, OF(INT64));
  SENDS("%*.*f <- 0 1 2", "%*.*f", INT, INT, OF(FLOAT));
  SENDS("%s|%s|%s <- 0s-20 1s.3 4s*2.*3", "%-20s|%.3s|%*.*s", POINTER, POINTER, INT, INT, POINTER);
  SENDS("%s %*d %x <- 1s 2 0 0", "%2$s %1$*3$d %1$x", INT, POINTER, INT);
  SENDS("%s %s <- 0b8 1B.4", "%08b %.4B", INT, INT);
  SENDS("%.1f,%.1f,%.1f <- 0[0] 0[1] 0[2]", "%.1v3hlf", VECTOR(FLOAT, 3));
  SENDS("%*hd,%*hd <- 0 1[0] 0 1[1]", "%*v2hd", INT, VECTOR(INT16, 2));

  CHECK(PLAN("%d %s", INT, POINTER).rewrites == 0);
  CHECK(PLAN("%1$5s", POINTER).rewrites == (REWRITE_POSITIONS | REWRITE_STRING_LAYOUT));
  CHECK(PLAN("%Lf %b", OF(FLOAT), INT).rewrites == (REWRITE_LONG_DOUBLE | REWRITE_BINARY));
  CHECK(PLAN("%v2d %y", VECTOR(INT32, 2)).rewrites == (REWRITE_VECTOR | REWRITE_AS_TEXT));
  CHECK(PLAN("%n", POINTER).rewrites == REWRITE_WRITE_BACK);
  CHECK(PLAN("%s", LITERAL("")).rewrites == REWRITE_FOLDED);
}

static void test_folding(void) {
  SENDS("[  5%%] [ab  ] <-", "[%4s] [%-4.2s]", LITERAL("5%"), LITERAL("abc"));
  SENDS("[   ] <-", "[%3s]", KNOWN(POINTER, 0));
  SENDS("-7 0x1f %% <-", "%d %#x %c", KNOWN(INT32, -7), KNOWN(INT32, 31), KNOWN(INT32, '%'));
  SENDS("-3 253 44 <-", "%d %u %hhd", KNOWN(INT8, -3), KNOWN(INT8, -3), KNOWN(INT32, 300));
  SENDS("-1 <-", "%d", KNOWN(WORD, UINT32_MAX));
  SENDS("%-6f <- 2", "%*.*f", KNOWN(INT32, -6), KNOWN(INT32, -1), OF(FLOAT));

  // These would lengthen the message, end the format, or depend on the program's locale.
  SENDS("%jd %30d <- 0 1", "%ld %30d", KNOWN(INT64, INT64_MIN), KNOWN(INT32, 1));
  SENDS("%s <- 0s100000", "%100000s", LITERAL("a"));
  SENDS("%c %lc <- 0 1", "%c %lc", KNOWN(INT32, 0), KNOWN(INT32, 0xe9));
  SENDS("%'d <- 0", "%'d", KNOWN(INT32, 1000));
  SENDS("%*d <- 0 1", "%*d", KNOWN(INT32, INT32_MIN), INT);
}

static void test_faults(void) {
  SENDS("%d %%s <- 0 ! conversion '%s' has no argument ", "%d %s", INT);
  SENDS("%%2$d <- ! conversion '%2$d' has no argument ", "%2$d", INT);
  SENDS("%%s %d <- 1 ! conversion '%s' does not fit the type of argument 1, INT32", "%s %d", INT,
        INT);
  SENDS("%%*s %d <- 2 ! conversion '%*s' does not fit the type of argument 1, FLOAT", "%*s %d",
        OF(FLOAT), POINTER, INT);
  SENDS("%%d <- ! conversion '%d' does not fit the type of argument 1, WORD", "%d",
        KNOWN(WORD, 0x3ff8000000000000));
  SENDS("%%v4d <- ! conversion '%v4d' does not fit the type of argument 1, a vector", "%v4d",
        VECTOR(INT32, 2));
  SENDS("%%v5d <- ! conversion '%v5d' is not a vector conversion of 2, 3, 4, 8 or 16 numbers",
        "%v5d", VECTOR(INT32, 5));
  SENDS("a %d <- 1 ! conversion '%n' stores nothing, since the host cannot write a count back",
        "a%n %d", POINTER, INT);
  SENDS("%%w24d %d <- 1 ! conversion '%w24d' has a length modifier that is not supported",
        "%w24d %d", INT, INT);
  SENDS("%%*Hf %d <- 2 ! conversion '%*Hf' has a length modifier that is not supported", "%*Hf %d",
        INT, OF(FLOAT), INT);
  SENDS("%%*m %d <- 1 ! conversion '%*m' is not supported", "%*m %d", INT, INT);
  SENDS("5%% Data %d <- 0 ! conversion '% Da' is not valid ", "5% Data %d", INT);
  SENDS("%%ls %d <- 1 ! conversion '%ls' is not supported", "%ls %d", POINTER, INT);
  SENDS("%%m %d <- 0 ! conversion '%m' is not supported", "%m %d", INT);
  SENDS("%d %% <- 0 ! conversion '%' is not valid ", "%d %", INT);
  SENDS("%% %d <- 0 ! conversion '% ' is not valid ", "% %d", INT);
  SENDS("%%é%d <- 0 ! conversion '%' is not valid ", "%é%d", INT);

  CHECK(PLAN("%d", INT, INT, INT).unused_arguments == 2);
  CHECK(PLAN("%3$d %1$d", INT, INT, INT).unused_arguments == 1);
  CHECK(PLAN("%*n", INT, POINTER).unused_arguments == 0);
}

static void test_many_faults(void) {
  text format = text_new(&pool);
  for (int i = 0; i < 1000; ++i)
    text_add(&format, span_of("%y"));
  plan planned = plan_print(&pool, format.bytes, NULL, 0);
  CHECK(planned.problems.count == 20);
  CHECK(planned.format.length == 1000 * strlen("%%y"));
}

int main(void) {
  test_rewrites();
  test_folding();
  test_faults();
  test_many_faults();
  arena_free(&pool);
  return failures != 0;
}
