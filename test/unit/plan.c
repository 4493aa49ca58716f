// The planner: a format and the kinds of its arguments in, the host's format and the items out.
// RUN: unit-plan
#include "Inputs/unit.h"
#include "format/format.h"

static arena pool;

#define OF(kind) {{.type = HC_TYPE_##kind, .bits = 64}, .type_name = #kind}
#define KNOWN(kind, size, number)                                                                  \
  {{.type = HC_TYPE_##kind, .bits = (size)},                                                       \
   #kind,                                                                                          \
   .is_constant = true,                                                                            \
   .value = (uint64_t)(number)}
#define LITERAL(bytes)                                                                             \
  {{.type = HC_TYPE_POINTER}, .is_string = true, .string = {bytes, sizeof(bytes) - 1}}
#define VECTOR(kind, size)                                                                         \
  {{.type = HC_TYPE_##kind, .vector_size = (size)}, .type_name = "a vector"}
#define INT {{.type = HC_TYPE_INT, .bits = 32}, .type_name = "int"}
#define POINTER OF(POINTER)

#define PLAN(format, ...)                                                                          \
  plan_print(&pool, format, (argument_facts[]){__VA_ARGS__},                                       \
             sizeof((argument_facts[]){__VA_ARGS__}) / sizeof(argument_facts), 64)

// The index of its argument or `=` and its constant, and what kind of operand it is.
static void describe_item(text *out, const item *given) {
  static const char *const kinds[] = {[HC_OPERAND_WORD] = "",
                                      [HC_OPERAND_WIDTH] = "w",
                                      [HC_OPERAND_LEFT_WIDTH] = "-w",
                                      [HC_OPERAND_PRECISION] = "p",
                                      [HC_OPERAND_STRING] = "s"};
  if (given->argument == NO_ARGUMENT)
    text_printf(out, " =%d", given->constant);
  else
    text_printf(out, given->element ? " %d[%d]" : " %d", given->argument, given->element);
  const char *binary = given->kind & HC_BINARY_UPPER ? "B" : "b";
  text_add(out, span_of(given->kind & HC_OPERAND_BINARY ? binary : kinds[given->kind]));
}

static const char *describe(plan planned) {
  text out = text_new(&pool);
  text_printf(&out, "%s <-", planned.format.bytes);
  for (size_t i = 0; i < planned.items.count; ++i)
    describe_item(&out, &planned.items.items[i]);
  for (size_t i = 0; i < planned.problems.count; ++i)
    text_printf(&out, " ! %.*s", (int)strcspn(planned.problems.items[i], "(:;"),
                planned.problems.items[i]);
  return out.bytes;
}

#define SENDS(description, ...) CHECK_TEXT(describe(PLAN(__VA_ARGS__)), description)

static void test_rewrites(void) {
  SENDS("i=%d x=%f 100%% <- 0 1", "i=%d x=%f 100%%", INT, OF(FLOAT));
  SENDS("%0-+'8.3hhd <- 0", "%0'+--8.03hhd", INT);
  SENDS("%jd %ju %jx <- 0 1 2", "%ld %zu %llx", OF(INT64), OF(INT64), POINTER);
  SENDS("%f %e <- 0 1", "%Lf %le", OF(FLOAT), OF(FLOAT));
  SENDS("%5d %jd %ju %lc <- 0 1 2 3", "%I5d %qd %Zu %C", INT, OF(INT64), OF(INT64), INT);
  SENDS("%hhd %hx %d %ju <- 0 1 2 3", "%w8d %w16x %w32d %w64u", INT, INT, INT, OF(INT64));
  SENDS("%hhd %jd %jd <- 0 1 2", "%wf8d %wf16d %wf32d", INT, INT, OF(INT64));
  SENDS("%99d %*.*f <- 0 =100 =1000 1", "%99d %100.1000f", INT, OF(FLOAT));
  SENDS("%*.*f <- 0 1 2", "%*.*f", INT, INT, OF(FLOAT));
  SENDS("%s|%s|%s <- =20-w 0s =3p 1s 2w 3p 4s", "%-20s|%.3s|%*.*s", POINTER, POINTER, INT, INT,
        POINTER);
  SENDS("%s %*d %x <- 1s 2 0 0", "%2$s %1$*3$d %1$x", INT, POINTER, INT);
  SENDS("%s %s <- =8w 0b =4p 1B", "%08b %.4B", INT, INT);
  SENDS("%.1f,%.1f,%.1f <- 0 0[1] 0[2]", "%.1v3hlf", VECTOR(FLOAT, 3));
  SENDS("%*hd,%*hd <- 0 1 0 1[1]", "%*v2hd", INT, VECTOR(INT, 2));

  CHECK(PLAN("%d %s", INT, POINTER).rewrites == 0);
  CHECK(PLAN("%1$5s", POINTER).rewrites == (REWRITE_POSITIONS | REWRITE_STRING_LAYOUT));
  CHECK(PLAN("%Lf %b", OF(FLOAT), INT).rewrites == (REWRITE_LONG_DOUBLE | REWRITE_BINARY));
  CHECK(PLAN("%v2d %y", VECTOR(INT, 2)).rewrites == (REWRITE_VECTOR | REWRITE_AS_TEXT));
  CHECK(PLAN("%n", POINTER).rewrites == REWRITE_WRITE_BACK);
  CHECK(PLAN("%s", LITERAL("")).rewrites == REWRITE_FOLDED);
}

static void test_folding(void) {
  SENDS("[  5%%] [ab  ] <-", "[%4s] [%-4.2s]", LITERAL("5%"), LITERAL("abc"));
  SENDS("[   ] <-", "[%3s]", KNOWN(POINTER, 64, 0));
  SENDS("-7 0x1f %% <-", "%d %#x %c", KNOWN(INT, 32, -7), KNOWN(INT, 32, 31), KNOWN(INT, 32, '%'));
  SENDS("-3 253 44 <-", "%d %u %hhd", KNOWN(INT, 8, -3), KNOWN(INT, 8, -3), KNOWN(INT, 32, 300));
  SENDS("-1 <-", "%d", KNOWN(WORD, 64, UINT32_MAX));
  SENDS("9abcdef0 <-", "%x", KNOWN(WORD, 64, 0x123456789abcdef0));
  SENDS("%f <- 1", "%*f", KNOWN(INT, 32, 0), OF(FLOAT));
  SENDS("%-6f <- 2", "%*.*f", KNOWN(INT, 32, -6), KNOWN(INT, 32, -1), OF(FLOAT));

  // These would lengthen the message, end the format, or depend on the program's locale.
  SENDS("%jd %30d <- 0 1", "%ld %30d", KNOWN(INT64, 64, INT64_MIN), KNOWN(INT, 32, 1));
  SENDS("%s <- =100000w 0s", "%100000s", LITERAL("a"));
  SENDS("%c %lc <- 0 1", "%c %lc", KNOWN(INT, 32, 0), KNOWN(INT, 32, 0xe9));
  SENDS("A <-", "%c", KNOWN(INT, 7, 0x41 - 0x80)); // As at run time, it gets zeros on top.
  SENDS("%'d <- 0", "%'d", KNOWN(INT, 32, 1000));
  SENDS("%*d <- 0 1", "%*d", KNOWN(INT, 32, INT32_MIN), INT);
}

static void test_faults(void) {
  SENDS("%d %%s <- 0 ! conversion '%s' has no argument ", "%d %s", INT);
  SENDS("%%2$d <- ! conversion '%2$d' has no argument ", "%2$d", INT);
  SENDS("%%s %d <- 1 ! conversion '%s' does not fit the type of argument 1, int", "%s %d", INT,
        INT);
  SENDS("%%*s %d <- 2 ! conversion '%*s' does not fit the type of argument 1, FLOAT", "%*s %d",
        OF(FLOAT), POINTER, INT);
  SENDS("%%v4d <- ! conversion '%v4d' does not fit the type of argument 1, a vector", "%v4d",
        VECTOR(INT, 2));
  SENDS("%%v5d <- ! conversion '%v5d' is not a vector conversion of 2, 3, 4, 8 or 16 numbers",
        "%v5d", VECTOR(INT, 5));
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
  plan planned = plan_print(&pool, format.bytes, NULL, 0, 64);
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
