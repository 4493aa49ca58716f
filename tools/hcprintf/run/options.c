// The command line of `hcprintf run`.
#include "hcprintf/run/run.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_gpus(void) {
  enum { LINE_WIDTH = 70 };
  fputs("\nthe GPUs:", stdout);
  int column = LINE_WIDTH;
  for (const sim_gpu *gpu = sim_gpus; gpu->name; ++gpu)
    column = column < LINE_WIDTH ? column + printf(" %s", gpu->name) : printf("\n  %s", gpu->name);
  putchar('\n');
}

int run_print_help(void) {
  puts("usage: hcprintf run FILE.hsaco [OPTIONS]\n"
       "\n"
       "Runs a kernel of a linked code object on the CPU, and prints what it prints. The\n"
       "listener fails on any breach of the hostcall protocol. '-' is standard input.\n"
       "\n"
       "the launch:\n"
       "  --kernel NAME           the kernel, if there are several\n"
       "  --grid X[,Y,Z]          blocks in the grid (default 1)\n"
       "  --block X[,Y,Z]         threads in a block (default 1)\n"
       "  --lds BYTES             dynamic LDS for each block (default 0)\n"
       "  --arg TYPE:VALUE        the next argument:\n"
       "                            i8 i16 i32 i64 u8 u16 u32 u64 f16 bf16 f32 f64\n"
       "                                        a number, or several with commas for a vector\n"
       "                            bytes:HEX   raw bytes in memory order, as for a struct\n"
       "                            str:TEXT    a pointer to the text and a NUL\n"
       "                            buf:SIZE    a pointer to SIZE zero bytes\n"
       "                            file:PATH   a pointer to a copy of the file's bytes\n"
       "  --seed N                the interleaving of waves and host (default 0)\n"
       "  --max-instructions N    fail after N instructions (default: no limit)\n"
       "\n"
       "reports:\n"
       "  --dump N:TYPE           afterwards print the buffer of argument N, counted from 0\n"
       "  --stats                 print round trips, atomics and instructions on stderr\n"
       "  -h, --help              show this help\n"
       "\n"
       "for testing the protocol:\n"
       "  --protocol stack|phase  the layout of the hostcall buffer (default stack)\n"
       "  --host old|new          before or after AMD's fix of %s (default new)\n"
       "  --packets N             packets, and so resident waves (default 32)\n"
       "  --hold WAVE:N           stop that wave after its Nth atomic, while any other can run\n"
       "  --also FILE             at the same time, the same launch from a second code object\n"
       "  --then KERNEL           afterwards, even after a trap, the same launch of that kernel\n"
       "  --tag N                 the first tag of stack entries; -1 wraps at the first use\n"
       "  --no-mailbox            a doorbell that takes no interrupt\n"
       "  --event-id N            the doorbell's event id (default 123, which fits 8 bits)\n"
       "  --host-timeout          the host also looks for packets when nobody rings\n"
       "  --lose-interrupts N     the first N interrupts do not reach the host\n"
       "  --null-buffer           pass a null pointer as the hostcall buffer\n"
       "  --ignore-memory-order   do not check waits, cache bits, write-backs and invalidations\n"
       "  Code that was built with host=own gets a host that polls, under the phase protocol, and\n"
       "  at least 32 resident waves however few the packets are.");
  print_gpus();
  return CLI_SUCCESS;
}

// Long options only: these letters are not short options.
static const struct option long_options[] = {
    {"kernel", required_argument, NULL, 'k'},
    {"grid", required_argument, NULL, 'g'},
    {"block", required_argument, NULL, 'b'},
    {"arg", required_argument, NULL, 'a'},
    {"seed", required_argument, NULL, 'r'},
    {"max-instructions", required_argument, NULL, 'i'},
    {"dump", required_argument, NULL, 'd'},
    {"stats", no_argument, NULL, 's'},
    {"protocol", required_argument, NULL, 'P'},
    {"host", required_argument, NULL, 'H'},
    {"packets", required_argument, NULL, 'p'},
    {"tag", required_argument, NULL, 't'},
    {"no-mailbox", no_argument, NULL, 'm'},
    {"null-buffer", no_argument, NULL, 'n'},
    {"hold", required_argument, NULL, 'o'},
    {"event-id", required_argument, NULL, 'e'},
    {"host-timeout", no_argument, NULL, 'T'},
    {"lose-interrupts", required_argument, NULL, 'L'},
    {"ignore-memory-order", no_argument, NULL, 'M'},
    {"also", required_argument, NULL, 'A'},
    {"then", required_argument, NULL, 'N'},
    {"lds", required_argument, NULL, 'l'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static int parse_word(const char *name, uint32_t least, uint32_t most, uint32_t *word) {
  uint64_t value;
  int status = cli_number_option("run", name, least, most, &value);
  *word = (uint32_t)value;
  return status;
}

static int parse_hold(sim_hold *hold) {
  const char *at = cli_parse_unsigned(optarg, UINT64_MAX, &hold->wave);
  at = at && *at == ':' ? cli_parse_unsigned(at + 1, UINT64_MAX, &hold->atomics) : NULL;
  if (at && !*at && hold->atomics)
    return CLI_SUCCESS;
  return cli_usage_error("run", "--hold takes WAVE:N, with WAVE from 0 and N from 1, not '%s'",
                         optarg);
}

static int parse_tag(uint64_t *tag) {
  const char *end = run_parse_value(optarg, run_find_type("i64", strlen("i64")), tag);
  return end && !*end ? CLI_SUCCESS
                      : cli_usage_error("run", "--tag takes an integer, not '%s'", optarg);
}

static int parse_extent(const char *name, uint32_t extent[RUN_AXES], unsigned *dimensions) {
  const char *at = optarg;
  extent[1] = extent[2] = 1;
  for (unsigned axis = 0; axis < RUN_AXES; ++axis) {
    uint64_t value;
    at = cli_parse_unsigned(at, UINT32_MAX, &value);
    if (!at || !value)
      break;
    extent[axis] = (uint32_t)value;
    if (value > 1 && axis >= *dimensions)
      *dimensions = axis + 1;
    if (!*at)
      return CLI_SUCCESS;
    if (*at++ != ',')
      break;
  }
  return cli_usage_error("run", "--%s takes X[,Y,Z], each from 1 to %u, not '%s'", name, UINT32_MAX,
                         optarg);
}

static int parse_choice(const char *name, const char *first, const char *second, bool *is_first) {
  *is_first = strcmp(optarg, first) == 0;
  if (*is_first || strcmp(optarg, second) == 0)
    return CLI_SUCCESS;
  return cli_usage_error("run", "--%s takes %s or %s, not '%s'", name, first, second, optarg);
}

static int parse_protocol(const char *name, listener_protocol *protocol) {
  bool stack;
  int status = parse_choice(name, "stack", "phase", &stack);
  *protocol = stack ? LISTENER_STACK : LISTENER_PHASE;
  return status;
}

static int apply(run_options *options, int option, const char *name, char **argv) {
  listener_options *host = &options->listener;
  switch (option) {
  case 'g': return parse_extent(name, options->grid, &options->dimensions);
  case 'b': return parse_extent(name, options->block, &options->dimensions);
  case 'r': return cli_number_option("run", name, 0, UINT64_MAX, &options->seed);
  case 'i': return cli_number_option("run", name, 1, UINT64_MAX, &options->max_instructions);
  case 'P': return parse_protocol(name, &host->protocol);
  case 'H': return parse_choice(name, "old", "new", &host->old_host);
  case 'p':
    return parse_word(name, LISTENER_MIN_PACKETS, LISTENER_MAX_PACKETS, &host->packet_count);
  case 'e': return parse_word(name, 1, UINT32_MAX, &host->event_id);
  case 'L': return parse_word(name, 0, UINT32_MAX, &host->interrupts_to_lose);
  case 'l': return parse_word(name, 0, CLI_MIB, &options->dynamic_lds);
  case 'o': return parse_hold(&options->hold);
  case 't': return parse_tag(&host->first_tag);
  case 'k': options->kernel = optarg; break;
  case 'A': options->also = optarg; break;
  case 'N': options->then = optarg; break;
  case 'a': options->arguments.items[options->arguments.count++] = optarg; break;
  case 'd': options->dumps.items[options->dumps.count++] = optarg; break;
  case 's': options->stats = true; break;
  case 'm': host->no_mailbox = true; break;
  case 'T': host->times_out = true; break;
  case 'M': options->ignore_memory_order = true; break;
  case 'n': options->null_buffer = true; break;
  case 'h': options->help = true; break;
  default: return cli_option_error(option, argv);
  }
  return CLI_SUCCESS;
}

int run_parse_options(int argc, char **argv, run_options *options) {
  *options = (run_options){.grid = {1, 1, 1},
                           .block = {1, 1, 1},
                           .dimensions = 1,
                           .arguments.items = calloc((size_t)argc, sizeof(char *)),
                           .dumps.items = calloc((size_t)argc, sizeof(char *)),
                           .listener.event_id = LISTENER_DEFAULT_EVENT_ID,
                           .listener.packet_count = SIM_DEFAULT_RESIDENT_WAVES};
  if (!options->arguments.items || !options->dumps.items)
    return cli_error("out of memory");
  int option, index = 0;
  while ((option = getopt_long(argc, argv, ":h", long_options, &index)) != -1) {
    int status = apply(options, option, long_options[index].name, argv);
    if (status != CLI_SUCCESS || options->help)
      return status;
  }
  if (optind == argc)
    return cli_usage_error("run", "no code object given");
  if (optind + 1 < argc)
    return cli_usage_error("run", "unexpected argument '%s'", argv[optind + 1]);
  options->path = argv[optind];
  return CLI_SUCCESS;
}

void run_free_options(run_options *options) {
  free(options->arguments.items);
  free(options->dumps.items);
}
