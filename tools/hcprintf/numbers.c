// Whole numbers on the command line.
#include "hcprintf/cli.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

const char *cli_parse_unsigned(const char *text, uint64_t most, uint64_t *value) {
  char *end;
  errno = 0;
  *value = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
  return isdigit((unsigned char)*text) && !errno && *value <= most ? end : NULL;
}

int cli_number_option(const char *command, const char *name, uint64_t least, uint64_t most,
                      uint64_t *value) {
  const char *end = cli_parse_unsigned(optarg, most, value);
  if (end && !*end && *value >= least)
    return CLI_SUCCESS;
  return cli_usage_error(command, "--%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                         name, least, most, optarg);
}
