// The reader of one conversion, and which arguments suit it.
// RUN: unit-conversion
#include "Inputs/unit.h"
#include "format/rules.h"
#include "support/support.h"

static arena pool;

static void describe_amount(text *out, const char *name, hc_amount amount) {
  if (amount.is_star || amount.value >= 0)
    text_printf(out, " %s=%s", name, amount.is_star ? "*" : "");
  if (amount.value >= 0)
    text_printf(out, "%d", amount.value);
}

// All that differs from a bare conversion, and then what follows its letter.
static const char *describe(const char *format) {
  static const char *const classes[] = {"invalid",   "percent",    "signed",      "unsigned",
                                        "character", "float",      "pointer",     "string",
                                        "binary",    "write-back", "wide-string", "errno"};
  static const struct {
    uint32_t bit;
    const char *name;
  } flags[] = {{HC_FLAG_LEFT, "left"},           {HC_FLAG_SIGN, "sign"}, {HC_FLAG_SPACE, "space"},
               {HC_FLAG_ALTERNATE, "alternate"}, {HC_FLAG_ZERO, "zero"}, {HC_FLAG_GROUP, "group"}};
  hc_conversion c = hc_read_conversion(format, 64);
  text out = text_new(&pool);
  text_add(&out, span_of(classes[c.kind]));
  describe_amount(&out, "position", (hc_amount){c.position, false});
  for (size_t i = 0; i < sizeof flags / sizeof *flags; ++i)
    if (c.flags & flags[i].bit)
      text_printf(&out, " %s", flags[i].name);
  describe_amount(&out, "width", c.width);
  describe_amount(&out, "precision", c.precision);
  describe_amount(&out, "vector", (hc_amount){c.vector_size, false});
  if (c.length != c.letter)
    text_printf(&out, " %.*s=%u", (int)(c.letter - c.length), c.length, c.bits);
  text_printf(&out, "%s @%s", c.overflows ? " overflows" : "", c.letter);
  return out.bytes;
}

#define READS(format, description) CHECK_TEXT(describe(format), description)

static void test_letters(void) {
  static const struct {
    const char *letters;
    hc_class kind;
  } rows[] = {{"%", HC_CLASS_PERCENT},    {"di", HC_CLASS_SIGNED},      {"ouxX", HC_CLASS_UNSIGNED},
              {"cC", HC_CLASS_CHARACTER}, {"aAeEfFgG", HC_CLASS_FLOAT}, {"p", HC_CLASS_POINTER},
              {"s", HC_CLASS_STRING},     {"bB", HC_CLASS_BINARY},      {"n", HC_CLASS_WRITE_BACK},
              {"m", HC_CLASS_ERRNO},      {"S", HC_CLASS_WIDE_STRING}};
  for (int letter = 1; letter < 256; ++letter) {
    hc_class expected = HC_CLASS_INVALID;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; ++i)
      if (strchr(rows[i].letters, letter))
        expected = rows[i].kind;
    const char format[] = {'%', (char)letter, 0};
    CHECK(hc_read_conversion(format, 64).kind == expected);
  }
}

static void test_parts(void) {
  READS("%d apples", "signed @d apples");
  READS("%%d", "percent @%d");
  READS("%-+ #0'd", "signed left sign space alternate zero group @d");
  READS("%00--5x", "unsigned left zero width=5 @x");
  READS("%10.03f", "float width=10 precision=3 @f");
  READS("%.s", "string precision=0 @s");
  READS("%*.*s", "string width=* precision=* @s");
  READS("%12$d", "signed position=12 @d");
  READS("%1$0*4$.*2$e", "float position=1 zero width=*4 precision=*2 @e");
  READS("%2147483647d", "signed width=2147483647 @d");
  READS("%2147483648d", "signed width=2147483647 overflows @d");
  READS("%.18446744073709551617d", "signed precision=2147483647 overflows @d");
  READS("%4294967297$d", "signed position=2147483647 overflows @d");
}

static void test_lengths(void) {
  READS("%hhd", "signed hh=8 @d");
  READS("%hu", "unsigned h=16 @u");
  READS("%li", "signed l=64 @i");
  READS("%llb", "binary ll=64 @b");
  READS("%jd", "signed j=64 @d");
  READS("%zx", "unsigned z=64 @x");
  READS("%td", "signed t=64 @d");
  READS("%Lf", "float L=64 @f");
  READS("%lc", "character l=64 @c");
  READS("%ls", "wide-string l=64 @s");
  READS("%2.2v4hlf", "float width=2 precision=2 vector=4 hl=32 @f");
  READS("%#v16hhx", "unsigned alternate vector=16 hh=8 @x");
  READS("%v3d", "signed vector=3 @d");
}

// glibc's and C23's.
static void test_other_libraries(void) {
  READS("%Id", "signed @d");
  READS("%'I-5u", "unsigned left group width=5 @u");
  READS("%I64d", "signed width=64 @d");
  READS("%qd", "signed q=64 @d");
  READS("%Zu", "unsigned Z=64 @u");
  READS("%w8d", "signed w8=8 @d");
  READS("%w16x", "unsigned w16=16 @x");
  READS("%2$#w32b", "binary position=2 alternate w32=32 @b");
  READS("%w64i", "signed w64=64 @i");
  READS("%wf8u", "unsigned wf8=8 @u");
  READS("%wf16d", "signed wf16=64 @d");
  READS("%wf32d", "signed wf32=64 @d");
  READS("%wf64o", "unsigned wf64=64 @o");
  CHECK(hc_read_conversion("%wf16d", 64).may_be_narrow &&
        !hc_read_conversion("%wf64d", 64).may_be_narrow);
  CHECK(hc_read_conversion("%C", 64).bits == 64 && hc_read_conversion("%C", 64).host_letter == 'c');
}

// As for a Windows host.
static void test_short_longs(void) {
  CHECK(hc_read_conversion("%ld", 32).bits == 32 && hc_read_conversion("%lb", 32).bits == 32);
  CHECK(hc_read_conversion("%lld", 32).bits == 64 && hc_read_conversion("%zu", 32).bits == 64);
  CHECK(hc_read_conversion("%v2lx", 32).bits == 64 && hc_read_conversion("%lc", 32).bits == 64);
  CHECK(hc_read_conversion("%ls", 32).kind == HC_CLASS_WIDE_STRING);
}

static void test_faults(void) {
  READS("%", "invalid @");
  READS("%-5.", "invalid left width=5 precision=0 @");
  READS("%5%", "invalid width=5 @%");
  READS("%hlf", "float hl=0 @f");
  READS("%llld", "signed lll=0 @d");
  READS("%hhhhhld", "signed hhhhhl=0 @d");
  READS("%DDf", "float DD=0 @f");
  READS("%w24d", "signed w24=0 @d");
  READS("%wf128u", "unsigned wf128=0 @u");
  READS("%wf", "invalid wf=0 @");
  READS("% the", "invalid space th=0 @e");
  READS("%vd", "invalid @vd");
  READS("%0$d", "invalid zero @$d");
  READS("%*5d", "invalid width=* @5d");
  READS("%.-1d", "invalid precision=0 @-1d");
  READS("%5-d", "invalid width=5 @-d");
}

// A character for each hc_type in order: none, int, i64, float, pointer, near pointer,
// word, zero, a double's bits, other.
static const char *fitting(hc_class kind, uint32_t bits) {
  text out = text_new(&pool);
  for (int type = HC_TYPE_NONE; type <= HC_TYPE_OTHER; ++type)
    text_repeat(&out, hc_fits(kind, bits, (hc_type)type) ? 'x' : '.', 1);
  return out.bytes;
}

static void test_fits(void) {
  CHECK_TEXT(fitting(HC_CLASS_SIGNED, 32), ".xx...xx..");
  CHECK_TEXT(fitting(HC_CLASS_CHARACTER, 32), ".xx...xx..");
  CHECK_TEXT(fitting(HC_CLASS_CHARACTER, 64), ".xx...xx..");
  CHECK_TEXT(fitting(HC_CLASS_BINARY, 8), ".xx...xx..");
  CHECK_TEXT(fitting(HC_CLASS_UNSIGNED, 64), ".xx.xxxxx.");
  CHECK_TEXT(fitting(HC_CLASS_FLOAT, 32), "...x..xxx.");
  CHECK_TEXT(fitting(HC_CLASS_POINTER, 32), "..x.xxxx..");
  CHECK_TEXT(fitting(HC_CLASS_STRING, 32), "....xx.x..");
}

int main(void) {
  test_letters();
  test_parts();
  test_lengths();
  test_other_libraries();
  test_short_longs();
  test_faults();
  test_fits();
  arena_free(&pool);
  return failures != 0;
}
