// `hcprintf inspect`: its options, and the report as text.
#include "hcprintf/cli.h"
#include "hcprintf/inspection.h"

#include <getopt.h>
#include <stdio.h>

static const size_t max_file_bytes = (size_t)4096 * CLI_MIB;

static const char help[] =
    "usage: hcprintf inspect [--json] [--hidden-arguments] FILE\n"
    "\n"
    "Shows whether hcprintf lowered a binary and with what options, whether each kernel can\n"
    "print, and its registers and scratch. For code built with control=launch it lists the "
    "prints.\n"
    "FILE is a code object, an offload bundle, or a HIP executable, library or object;\n"
    "- is standard input. A fault, such as an undefined print symbol, gives exit code 1.\n"
    "\n"
    "options:\n"
    "  --json              write the whole report as JSON\n"
    "  --hidden-arguments  list each kernel's hidden arguments too\n"
    "  -h, --help          show this help";

static long long number(const json_t *record, const char *key) {
  return json_integer_value(json_object_get(record, key));
}

static const char *string(const json_t *record, const char *key) {
  return json_string_value(json_object_get(record, key));
}

static bool flag(const json_t *record, const char *key) {
  return json_is_true(json_object_get(record, key));
}

static void print_each(const json_t *record, const char *key, void (*print)(const json_t *)) {
  const json_t *list = json_object_get(record, key);
  for (size_t i = 0; i < json_array_size(list); ++i)
    print(json_array_get(list, i));
}

static bool is_empty(const json_t *record, const char *key) {
  return json_array_size(json_object_get(record, key)) == 0;
}

static const char *verdict(const json_t *object, const json_t *kernel) {
  if (flag(kernel, "hostcall_buffer"))
    return "listed; a launch needs PCIe atomics";
  if (flag(kernel, "printf_buffer"))
    return "not listed; prints are buffered until the kernel ends";
  if (flag(object, "own_host"))
    return "not listed; prints built with host=own do without it";
  return "not listed, so this kernel cannot print";
}

static void print_argument(const json_t *argument) {
  printf("    %6lld  %4lld  %s\n", number(argument, "offset"), number(argument, "size"),
         string(argument, "kind"));
}

static void print_kernel(const json_t *object, const json_t *kernel, bool with_arguments) {
  printf("  kernel %s\n", string(kernel, "demangled_name"));
  printf("    hostcall buffer: %s\n", verdict(object, kernel));
  printf("    registers: %lld SGPRs, %lld VGPRs, %lld AGPRs, wave%lld\n", number(kernel, "sgprs"),
         number(kernel, "vgprs"), number(kernel, "agprs"), number(kernel, "wave_size"));
  printf("    scratch: %lld bytes%s\n", number(kernel, "scratch_bytes"),
         flag(kernel, "dynamic_stack") ? " and a dynamic stack" : "");
  if (!with_arguments)
    return;
  puts(is_empty(kernel, "hidden_arguments") ? "    no hidden arguments"
                                            : "    offset  size  hidden argument");
  print_each(kernel, "hidden_arguments", print_argument);
}

static void print_undefined(const json_t *name) {
  printf("  undefined: %s\n", json_string_value(name));
}

static void print_lowering(const json_t *lowering) {
  const char *version = string(lowering, "version"), *options = string(lowering, "options");
  printf("  lowered by hcprintf%s%s, with %s\n", version ? " " : "", version ? version : "",
         *options ? options : "no options");
}

static void print_origin(const json_t *object) {
  print_each(object, "lowered_by", print_lowering);
  if (is_empty(object, "lowered_by"))
    puts(flag(object, "lowered") ? "  lowered by hcprintf, with options that are not recorded"
                                 : "  no sign that hcprintf lowered it");
  if (flag(object, "own_host"))
    puts("  to print, it needs libhcprintf-host.so: use 'hcprintf with', or link that library");
}

static void print_kernel_names(const json_t *kernels) {
  enum { SHOWN = 8 };
  size_t count = json_array_size(kernels);
  fputs(count ? "    kernels: " : "    kernels: none", stdout);
  for (size_t i = 0; i < count && i < SHOWN; ++i)
    printf("%s%s", i ? ", " : "", json_string_value(json_array_get(kernels, i)));
  if (count > SHOWN)
    printf(", and %zu more that --json lists", count - SHOWN);
  putchar('\n');
}

static void print_site(const json_t *site) {
  printf("  %s", string(site, "kind"));
  if (string(site, "file"))
    printf(" at %s", string(site, "file"));
  if (string(site, "file") && number(site, "line"))
    printf(":%lld", number(site, "line"));
  if (string(site, "function"))
    printf(" in %s", string(site, "function"));
  fputs(flag(site, "awake") ? "\n    format: " : ", asleep\n    format: ", stdout);
  if (string(site, "format"))
    json_dumpf(json_object_get(site, "format"), stdout, JSON_ENCODE_ANY);
  else
    fputs("known only at run time", stdout);
  putchar('\n');
  print_kernel_names(json_object_get(site, "kernels"));
}

static void print_object(const json_t *object, bool with_arguments) {
  if (number(object, "bundle"))
    printf("bundle %lld: ", number(object, "bundle"));
  printf("%s, code object v%lld%s\n", string(object, "target"), number(object, "version"),
         flag(object, "linked") ? "" : ", not linked yet");
  print_origin(object);
  if (is_empty(object, "kernels"))
    puts("  no kernels");
  const json_t *kernels = json_object_get(object, "kernels");
  for (size_t i = 0; i < json_array_size(kernels); ++i)
    print_kernel(object, json_array_get(kernels, i), with_arguments);
  print_each(object, "prints", print_site);
  print_each(object, "undefined_print_symbols", print_undefined);
  print_each(object, "other_undefined_symbols", print_undefined);
}

static int inspect(const char *path, bool as_json, bool with_arguments) {
  cli_file file;
  if (!cli_read_file(path, max_file_bytes, &file))
    return CLI_FAILURE;
  json_t *report = cli_inspection(cli_input_name(path), file.data, file.size);
  cli_free_file(&file);
  if (!report)
    return cli_error("out of memory");
  if (as_json) {
    json_dumpf(report, stdout, JSON_INDENT(2));
    putchar('\n');
  } else {
    const json_t *objects = json_object_get(report, "code_objects");
    for (size_t i = 0; i < json_array_size(objects); ++i)
      print_object(json_array_get(objects, i), with_arguments);
  }
  int status = CLI_SUCCESS;
  const json_t *faults = json_object_get(report, "faults");
  for (size_t i = 0; i < json_array_size(faults); ++i)
    status =
        cli_error("%s: %s", cli_input_name(path), json_string_value(json_array_get(faults, i)));
  json_decref(report);
  return status;
}

int cli_inspect(int argc, char **argv) {
  static const struct option options[] = {{"json", no_argument, NULL, 'j'},
                                          {"hidden-arguments", no_argument, NULL, 'a'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  bool as_json = false, with_arguments = false;
  for (int option; (option = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
    switch (option) {
    case 'j': as_json = true; break;
    case 'a': with_arguments = true; break;
    case 'h': puts(help); return CLI_SUCCESS;
    default: return cli_option_error(option, argv);
    }
  }
  if (argc - optind != 1)
    return cli_usage_error(argv[0], "expected one file, but got %d", argc - optind);
  return inspect(argv[optind], as_json, with_arguments);
}
