// The parser of options.
// RUN: unit-options
#include "options.h"
#include "Inputs/unit.h"
#include "device/program.h"

static arena pool;

static bool gives(const char *string, options expected) {
  text error = text_new(&pool);
  options parsed;
  memset(&parsed, 0xff, sizeof parsed);
  return parse_options(string, &parsed, &error) && !error.length &&
         memcmp(&parsed, &expected, offsetof(options, cpu)) == 0 &&
         strcmp(parsed.cpu, expected.cpu) == 0;
}

static const char *error_for(const char *string) {
  text error = text_new(&pool);
  options parsed;
  return parse_options(string, &parsed, &error) ? "accepted" : error.bytes;
}

#define GIVES(string, ...) CHECK(gives(string, (options){__VA_ARGS__}))
#define FAILS(string, message) CHECK_TEXT(error_for(string), message)
#define GPU "' for option 'cpu'; valid values: a GPU's name, such as gfx90a or gfx1100"

static void test_values(void) {
  GIVES("inline=auto;protocol=auto;strip=none;prefix=none;only=all;traps=keep;remarks=off", 0);
  GIVES("inline=always", .inlining = INLINE_ALWAYS);
  GIVES("inline=never", .inlining = INLINE_NEVER);
  GIVES("protocol=stack", .protocol = HC_PROTOCOL_STACK);
  GIVES("protocol=phase", .protocol = HC_PROTOCOL_PHASE);
  GIVES("strip=prints", .strip = STRIP_PRINTS);
  GIVES("strip=all", .strip = STRIP_ALL);
  GIVES("prefix=thread", .prefix = PREFIX_THREAD);
  GIVES("prefix=clock,location,clock", .prefix = PREFIX_CLOCK | PREFIX_LOCATION);
  GIVES("only=wave", .only = ONLY_WAVE);
  GIVES("only=block", .only = ONLY_BLOCK);
  GIVES("only=grid", .only = ONLY_GRID);
  GIVES("traps=report;remarks=on", .report_traps = 1, .remarks = 1);
  GIVES("code-object=4", .code_object = 4);
  GIVES("code-object=6;cpu=gfx90a", .code_object = 6, .cpu = "gfx90a");
  GIVES("cpu=gfx11-generic", .cpu = "gfx11-generic");
}

#define BLOCK                                                                                      \
  "' for option 'block'; valid values: all, or X[,Y[,Z]] with a number or a range for each, as "   \
  "in block=5 or block=0-3,1"
#define LIMIT                                                                                      \
  "' for option 'limit'; valid values: none, or a number from 1 to 1000000000, as in limit=10"

static void test_numbers(void) {
  GIVES("block=5", .blocks = {{true, 5, 5}});
  GIVES("thread=64-127, 0,2 - 3", .threads = {{true, 64, 127}, {true, 0, 0}, {true, 2, 3}});
  GIVES("block=,0-4294967295", .blocks = {{0}, {true, 0, UINT32_MAX}});
  GIVES("block=1,2,3;block=4;thread=1;thread=all", .blocks = {{true, 4, 4}});
  GIVES("limit=1000000000;join=lines;prefix=function", .limit = 1000000000, .join_lines = 1,
        .prefix = PREFIX_FUNCTION);
  GIVES("limit=3;limit=none;join=none", 0);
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
  GIVES(NULL, 0);
  GIVES("", 0);
  GIVES(" ;; \r\n", 0);
  GIVES(" prefix = thread , clock ;\tonly=grid;\r\n", .prefix = PREFIX_THREAD | PREFIX_CLOCK,
        .only = ONLY_GRID);
  // The last one wins.
  GIVES("prefix=clock;cpu=gfx1100;prefix=thread;cpu=gfx942", .prefix = PREFIX_THREAD,
        .cpu = "gfx942");
}

static void test_errors(void) {
  FAILS("only=wave;%n=1", "unknown option '%n'; valid options: inline, protocol, strip, prefix, "
                          "only, traps, remarks, cpu, code-object, whole-program, "
                          "block, thread, limit, join, host");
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
  test_errors();
  arena_free(&pool);
  return failures != 0;
}
