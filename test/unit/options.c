// The parser of options.
// RUN: unit-options
#include "Inputs/unit.h"
#include "control/control.h"
#include "device/program.h"

static arena pool;

static options parsed(const char *string) {
  text error = text_new(&pool);
  options o;
  memset(&o, 0xff, sizeof o);
  CHECK(parse_options(string, &o, &error) && !error.length);
  return o;
}

static const char *written(const char *string) {
  options o = parsed(string);
  text all = text_new(&pool);
  write_options(&all, &o);
  return all.bytes;
}

static bool is_range(hc_range range, uint64_t first, uint64_t last) {
  return range.first == first && range.last == last;
}

static const char *error_for(const char *string) {
  text error = text_new(&pool);
  options parsed;
  return parse_options(string, &parsed, &error) ? "accepted" : error.bytes;
}

#define GIVES(string, field, value) CHECK(parsed(string).field == (value))
#define RANGE(string, field, ...) CHECK(is_range(parsed(string).field, __VA_ARGS__))
#define IS_DEFAULT(string) CHECK_TEXT(written(string), "")
#define FAILS(string, message) CHECK_TEXT(error_for(string), message)
#define GPU "' for option 'cpu'; valid values: a GPU's name, such as gfx90a or gfx1100"

static void test_values(void) {
  IS_DEFAULT("inline=auto;protocol=auto;strip=none;prefix=none;only=all;traps=keep;remarks=off");
  IS_DEFAULT("control=fixed;host=hip;file=*;function=*;format=*;kernel=*;index=all");
  GIVES("inline=always", inlining, INLINE_ALWAYS);
  GIVES("inline=never", inlining, INLINE_NEVER);
  GIVES("protocol=stack", protocol, HC_PROTOCOL_STACK);
  GIVES("protocol=phase", protocol, HC_PROTOCOL_PHASE);
  GIVES("strip=prints", strip, STRIP_PRINTS);
  GIVES("strip=all", strip, STRIP_ALL);
  GIVES("prefix=thread", prefix, HC_PREFIX_THREAD);
  GIVES("prefix=function", prefix, HC_PREFIX_FUNCTION);
  GIVES("prefix=clock,location,clock", prefix, HC_PREFIX_CLOCK | HC_PREFIX_LOCATION);
  GIVES("only=wave", settings.only, HC_ONLY_WAVE);
  GIVES("only=block", settings.only, HC_ONLY_BLOCK);
  GIVES("only=grid", settings.only, HC_ONLY_GRID);
  GIVES("only=none", settings.only, HC_ONLY_NONE);
  GIVES("traps=report", report_traps, 1);
  GIVES("remarks=on", remarks, 1);
  GIVES("join=lines", join_lines, 1);
  GIVES("control=launch", at_launch, 1);
  GIVES("host=own", own_host, 1);
  GIVES("code-object=4", code_object, 4);
  GIVES("code-object=6", code_object, 6);
  CHECK(strcmp(parsed("cpu=gfx11-generic").cpu, "gfx11-generic") == 0);
  CHECK_TEXT(written("host=own;limit=1;remarks=on;file=a.c:3;limit=2"),
             "file=a.c:3;limit=2;host=own");
}

#define BLOCK                                                                                      \
  "' for option 'block'; valid values: all, or X[,Y[,Z]] with a number or a range for each, as "   \
  "in block=5 or block=0-3,1"
#define LIMIT                                                                                      \
  "' for option 'limit'; valid values: none, or a number from 1 to 1000000000, as in limit=10"

static void test_numbers(void) {
  RANGE("block=5", settings.blocks[0], 5, 5);
  RANGE("block=5", settings.blocks[1], 0, UINT64_MAX);
  RANGE("thread=64-127, 0,2 - 3", settings.threads[0], 64, 127);
  RANGE("thread=64-127, 0,2 - 3", settings.threads[2], 2, 3);
  RANGE("block=,0-4294967295", settings.blocks[1], 0, UINT32_MAX);
  RANGE("block=1,2,3;block=4", settings.blocks[2], 0, UINT64_MAX);
  RANGE("thread=1;thread=all", settings.threads[0], 0, UINT64_MAX);
  RANGE("index=5000000000-5000000001", settings.index, 5000000000, 5000000001);
  RANGE("file=a.c:10-20", lines, 10, 20);
  RANGE("file=a.c:10;file=C:/b.c", lines, 0, UINT64_MAX);
  GIVES("limit=1000000000", settings.limit, 1000000000);
  GIVES("limit=3;limit=none", settings.limit, 0);
  CHECK(strstr(error_for("index=1,2"), "index=0-3"));
  CHECK(strstr(error_for("index=18446744073709551617"), "index=0-3"));
  CHECK(strstr(error_for("file=a.c:"), "PATTERN[:LINE[-LINE]]"));
  CHECK(strstr(error_for("file=a.c:20-10"), "PATTERN[:LINE[-LINE]]"));
  CHECK(strstr(error_for("kernel="), "a shell pattern"));
  FAILS("block=", "invalid value '" BLOCK);
  FAILS("block=,", "invalid value '," BLOCK);
  FAILS("block=1,2,3,4", "invalid value '1,2,3,4" BLOCK);
  FAILS("block=7-3", "invalid value '7-3" BLOCK);
  FAILS("block=-1", "invalid value '-1" BLOCK);
  FAILS("block=1-", "invalid value '1-" BLOCK);
  FAILS("block=1-2-3", "invalid value '1-2-3" BLOCK);
  FAILS("block=0x10", "invalid value '0x10" BLOCK);
  FAILS("block=4294967296", "invalid value '4294967296" BLOCK);
  CHECK(strstr(error_for("thread=1024"), "from 0 to 1023"));
  FAILS("limit=0", "invalid value '0" LIMIT);
  FAILS("limit=1e3", "invalid value '1e3" LIMIT);
  FAILS("limit=18446744073709551617", "invalid value '18446744073709551617" LIMIT);
}

static void test_syntax(void) {
  IS_DEFAULT(NULL);
  IS_DEFAULT("");
  IS_DEFAULT(" ;; \r\n");
  const char *spaced = " prefix = thread , clock ;\tonly=grid;\r\n";
  GIVES(spaced, prefix, HC_PREFIX_THREAD | HC_PREFIX_CLOCK);
  GIVES(spaced, settings.only, HC_ONLY_GRID);
  // The last one wins.
  GIVES("prefix=clock;prefix=thread", prefix, HC_PREFIX_THREAD);
  CHECK(strcmp(parsed("cpu=gfx1100;cpu=gfx942").cpu, "gfx942") == 0);
}

static bool wakes(const char *string) {
  static const site print = {.file = "src/io/scan.hip",
                             .path = "/home/src/io/scan.hip",
                             .line = 12,
                             .function = "put",
                             .scoped_function = "ns::box<a::b>::put<2>",
                             .format = "[%d];\tdone\n"};
  options o = parsed(string);
  return is_awake(&o, &print);
}

static void test_selectors(void) {
  CHECK(wakes("file=scan.hip") && wakes("file=io/*.hip:12") && wakes("file=./src/*:1-12"));
  CHECK(wakes("file=/home/src/io/scan.hip") && wakes("file=home/*") && !wakes("file=/src/*"));
  CHECK(!wakes("file=can.hip") && !wakes("file=scan.hip:13-20") && !wakes("file=*:11"));
  CHECK(wakes("function=put") && wakes("function=box::put") && wakes("function=put<2>"));
  CHECK(wakes("function=ns::*") && !wakes("function=ox::put") && !wakes("function=put<3>"));
  CHECK(wakes("format=*done") && wakes("format=*done\\n") && !wakes("format=done"));
  CHECK(wakes("format=\\[%d]\\x3b\\tdone") && !wakes("format=\\x2a"));
  CHECK(!wakes("file=scan.hip;function=get") && !wakes("kernel=k") && !wakes("only=none"));
}

static void test_errors(void) {
  FAILS("only=wave;%n=1",
        "unknown option '%n'; valid options: file, function, format, kernel, only, block, thread, "
        "index, limit, prefix, control, host, join, traps, strip, inline, protocol, remarks, cpu, "
        "code-object, whole-program");
  text error = text_new(&pool);
  CHECK(!parse_launch_options("limit=1;strip=all", &(options){0}, &error));
  CHECK_TEXT(error.bytes, "only the compiler takes the option 'strip'; valid options: file, "
                          "function, format, kernel, only, block, thread, index, limit, prefix");
  FAILS("traps", "invalid value '' for option 'traps'; valid values: keep, report");
  FAILS("traps=Keep", "invalid value 'Keep' for option 'traps'; valid values: keep, report");
  FAILS("traps=kee", "invalid value 'kee' for option 'traps'; valid values: keep, report");
  FAILS("remarks=on,only=wave",
        "invalid value 'on,only=wave' for option 'remarks'; valid values: off, on");
  FAILS("prefix=thread,", "invalid value '' for option 'prefix'; valid values: none, location, "
                          "thread, clock, function");
  FAILS("code-object=3", "invalid value '3' for option 'code-object'; valid values: 4, 5, 6");
  FAILS("cpu=sm_80", "invalid value 'sm_80" GPU);
  FAILS("cpu=gfx", "invalid value 'gfx" GPU);
  FAILS("cpu=gfx90a:xnack+", "invalid value 'gfx90a:xnack+" GPU);
  FAILS("cpu=gfx12345678901234567890123456789",
        "invalid value 'gfx12345678901234567890123456789" GPU);
}

int main(void) {
  test_values();
  test_numbers();
  test_syntax();
  test_selectors();
  test_errors();
  arena_free(&pool);
  return failures != 0;
}
