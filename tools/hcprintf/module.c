#include "hcprintf/module.h"

#include "hcprintf/cli.h"

#include <ctype.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm/Config/llvm-config.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const size_t max_file_bytes = (size_t)2048 * CLI_MIB;

// LLVM's readers trust their input: corrupt bitcode or deep nesting can crash them.
static const int crash_signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
enum { CRASH_SIGNALS = sizeof crash_signals / sizeof *crash_signals };
static const char *name_being_read;

static void report_crash(int signal) {
  (void)signal;
  const char *parts[] = {"hcprintf: error: ", name_being_read,
                         ": LLVM's reader gave up: the file is corrupt, or nested too deeply\n"};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i)
    if (write(STDERR_FILENO, parts[i], strlen(parts[i])) < 0)
      break;
  _exit(CLI_FAILURE);
}

typedef struct crash_guard {
  struct sigaction actions[CRASH_SIGNALS];
  stack_t stack;
} crash_guard;

static void catch_crashes(const char *name, crash_guard *previous) {
  static char stack[1 << 16];
  name_being_read = name;
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, &previous->stack);
  struct sigaction action = {.sa_handler = report_crash, .sa_flags = SA_ONSTACK};
  for (size_t i = 0; i < CRASH_SIGNALS; ++i)
    sigaction(crash_signals[i], &action, &previous->actions[i]);
}

static void release_crashes(const crash_guard *previous) {
  for (size_t i = 0; i < CRASH_SIGNALS; ++i)
    sigaction(crash_signals[i], &previous->actions[i], NULL);
  sigaltstack(&previous->stack, NULL);
}

static bool starts_with(const cli_file *file, const char *magic) {
  return file->size >= strlen(magic) && memcmp(file->data, magic, strlen(magic)) == 0;
}

// Why the file cannot be IR, where LLVM would accept it or quote binary data; otherwise NULL.
static const char *foreign_reason(const cli_file *file) {
  enum { SAMPLE_BYTES = 4096 };
  if (file->size == 0)
    return "the file is empty";
  if (starts_with(file, "BC\xc0\xde") || starts_with(file, "\xde\xc0\x17\x0b"))
    return NULL;
  if (starts_with(file, "\177ELF"))
    return "this is machine code, not LLVM IR; compile with -emit-llvm";
  if (starts_with(file, "__CLANG_OFFLOAD_BUNDLE__") || starts_with(file, "CCOB"))
    return "this is an offload bundle, not LLVM IR; compile with --no-gpu-bundle-output";
  if (starts_with(file, "\xff\xfe") || starts_with(file, "\xfe\xff"))
    return "this text is UTF-16, and LLVM reads UTF-8; save it as that";
  if (memchr(file->data, '\0', file->size < SAMPLE_BYTES ? file->size : SAMPLE_BYTES))
    return "this is neither LLVM bitcode nor text";
  return NULL;
}

// LLVM's messages end in newlines, and may quote a line of any length.
static int shown_length(const char *message) {
  enum { MAX_SHOWN = 1000 };
  size_t length = strnlen(message, MAX_SHOWN);
  while (length && isspace((unsigned char)message[length - 1]))
    --length;
  return (int)length;
}

static LLVMModuleRef parse(LLVMContextRef context, const cli_file *file, const char *name) {
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  size_t start = starts_with(file, byte_order_mark) ? strlen(byte_order_mark) : 0;
  // The copy ends in a NUL, which the text parser needs. Parsing consumes it.
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(
      (const char *)file->data + start, file->size - start, name);
  LLVMModuleRef module = NULL;
  char *message = NULL;
  if (LLVMParseIRInContext(context, buffer, &module, &message)) {
    cli_error("cannot read LLVM %d IR:\n%.*s", LLVM_VERSION_MAJOR, shown_length(message), message);
  } else if (LLVMVerifyModule(module, LLVMReturnStatusAction, &message)) {
    cli_error("%s: the module is not valid:\n%.*s", name, shown_length(message), message);
    LLVMDisposeModule(module);
    module = NULL;
  }
  LLVMDisposeMessage(message);
  return module;
}

LLVMModuleRef cli_read_module(LLVMContextRef context, const char *path) {
  cli_file file;
  if (!cli_read_file(path, max_file_bytes, &file))
    return NULL;
  const char *name = cli_input_name(path);
  const char *reason = foreign_reason(&file);
  LLVMModuleRef module = NULL;
  if (reason) {
    cli_error("%s: %s", name, reason);
  } else {
    crash_guard previous;
    catch_crashes(name, &previous);
    module = parse(context, &file, name);
    release_crashes(&previous);
  }
  cli_free_file(&file);
  return module;
}

bool cli_write_module(LLVMModuleRef module, const char *path, bool as_text) {
  bool written;
  if (as_text) {
    char *text = LLVMPrintModuleToString(module);
    written = cli_write_file(path, text, strlen(text));
    LLVMDisposeMessage(text);
  } else {
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    written = cli_write_file(path, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
    LLVMDisposeMemoryBuffer(bitcode);
  }
  return written;
}
