#include "hcprintf/doctor/steps.h"

#include "codeobject/codeobject.h"
#include "hcprintf/cli.h"
#include "hcprintf/compiler.h"
#include "hcprintf/doctor/launcher.h"
#include "hcprintf/doctor/probe.h"
#include "hcprintf/process.h"
#include "simulator/gpus.h"

#include <errno.h>
#include <hcprintf/hcprintf.h>
#include <hcprintf/table.h>
#include <llvm/Config/llvm-config.h>
#include <stdlib.h>
#include <unistd.h>

#define SIMULATED_BLOCKS 16
#define GPU_BLOCKS 2048

#define REPORT "Please report this, with these lines."

// Words a process's failure as "WHAT: CAUSE. REMEDY".
static verdict fail(char **finding, const char *what, const cli_process *process,
                    const char *remedy) {
  char *cause = cli_explain_process(process);
  *finding = cli_format("%s: %s. %s", what, cause, remedy);
  free(cause);
  return FAILED;
}

static verdict check_text(char **finding, const char *where, const char *text, unsigned blocks) {
  char *difference = probe_compare(text, blocks);
  if (!difference)
    return PASSED;
  *finding = cli_format("the text is wrong %s: %s. " REPORT, where, difference);
  free(difference);
  return FAILED;
}

static verdict find_installation(examination *self, char **finding) {
  self->plugin = cli_find_library("HCPrintf.so");
  self->launcher = self->plugin ? cli_find_library("hcprintf-launcher") : NULL;
  if (!self->launcher) {
    *finding = cli_format("a file is missing. Build or install hcprintf again.");
    return FAILED;
  }
  // The options could change the probe's text, but they may also be what the user is looking for.
  const char *options = getenv("HCPRINTF_OPTIONS");
  bool set = options && *options;
  *finding =
      cli_format("%s for LLVM " LLVM_VERSION_STRING ", %s%s%s", hcprintf_version(), self->plugin,
                 set ? "; the probe ignores HCPRINTF_OPTIONS=" : "", set ? options : "");
  unsetenv("HCPRINTF_OPTIONS");
  unsetenv("HCPRINTF_CONTROL");
  return PASSED;
}

static verdict find_runtime(examination *self, char **finding) {
  cli_process launcher;
  verdict result;
  if (cli_run_process((const char *[]){self->launcher, NULL}, "", self->seconds, &launcher)) {
    char *rest = launcher.out;
    *finding = cli_format("%s", strsep(&rest, "\n"));
    if (rest && *rest)
      self->machine_gpu = cli_format("%s", strsep(&rest, "\n"));
    result = self->machine_gpu ? PASSED : SKIPPED;
  } else {
    result = fail(finding, "the HIP runtime does not start", &launcher,
                  "Check the ROCm installation with rocminfo, or set ROCM_PATH to another.");
  }
  cli_free_process(&launcher);
  return result;
}

static verdict check_compiler(examination *self, char **finding) {
  return cli_check_version(self->compiler, self->seconds, finding) ? PASSED : FAILED;
}

static verdict check_plugin(examination *self, char **finding) {
  return cli_check_loading(self->compiler, self->plugin, self->seconds, finding) ? PASSED : FAILED;
}

static const char *compile_remedy(const char *log) {
  if (strstr(log, "undefined") && strstr(log, "printf"))
    return "The plugin did not lower the prints. " REPORT;
  if (strstr(log, "target ID") || strstr(log, "gpu architecture"))
    return "Name with --gpu a GPU that this compiler knows.";
  if (strstr(log, "lld") && strstr(log, "doesn't exist"))
    return "Install this compiler's lld.";
  return "If neither that message nor a flag after '--' explains it, please report this.";
}

static verdict compile(const examination *self, const char *gpu, const char *output,
                       char **finding) {
  char *target = cli_format("--offload-arch=%s", gpu);
  char *plugin = cli_format("-fpass-plugin=%s", self->plugin);
  const char *start[] = {self->compiler, CLI_DEVICE_ONLY_FLAGS, target, plugin, "-O2",
                         "-c",           self->source,          "-o",   output};
  const char **command =
      cli_allocated(calloc(1, sizeof start + (self->flag_count + 1) * sizeof *start));
  memcpy(command, start, sizeof start);
  memcpy(command + sizeof start / sizeof *start, self->flags, self->flag_count * sizeof *start);
  cli_process compiler;
  verdict result =
      cli_run_process(command, "", self->seconds, &compiler)
          ? PASSED
          : fail(finding, "it does not compile", &compiler, compile_remedy(compiler.err));
  cli_free_process(&compiler);
  free(command);
  free(plugin);
  free(target);
  return result;
}

static bool make_folder(examination *self, char **finding) {
  const char *parent = getenv("TMPDIR");
  parent = parent && *parent ? parent : "/tmp";
  char *folder = cli_format("%s/hcprintf-XXXXXX", parent);
  self->folder = mkdtemp(folder);
  if (!self->folder) {
    *finding = cli_format("cannot make a folder in %s: %s. Set TMPDIR.", parent, strerror(errno));
    free(folder);
  }
  return self->folder;
}

// A GPU's name may carry features, as in "gfx90a:xnack-".
static char *without_features(const char *gpu) {
  return cli_format("%.*s", (int)strcspn(gpu, ":"), gpu);
}

static const char *probe_gpu(const examination *self) {
  return self->gpu ? self->gpu : self->machine_gpu ? self->machine_gpu : CLI_DEFAULT_GPU;
}

static verdict compile_probe(examination *self, char **finding) {
  if (!make_folder(self, finding))
    return FAILED;
  const char *gpu = probe_gpu(self);
  char *name = without_features(gpu);
  bool simulated = sim_find_gpu(name);
  free(name);
  self->code = cli_format("%s/probe.hsaco", self->folder);
  self->simulated_code = cli_format("%s/%s.hsaco", self->folder, simulated ? "probe" : "simulated");
  self->source = cli_format("%s/probe.hip", self->folder);
  if (!cli_write_file(self->source, probe_source, strlen(probe_source))) {
    *finding = cli_format("cannot write %s. Set TMPDIR.", self->source);
    return FAILED;
  }
  if (compile(self, gpu, self->code, finding) == FAILED ||
      (!simulated && compile(self, CLI_DEFAULT_GPU, self->simulated_code, finding) == FAILED))
    return FAILED;
  *finding =
      cli_format("compiles for %s%s", gpu,
                 simulated ? "" : ", which the simulator lacks, so also for " CLI_DEFAULT_GPU);
  return PASSED;
}

// The user's flags may ask for that.
static bool has_own_host(const char *code) {
  cli_file file;
  if (!cli_read_file(code, 64 * CLI_MIB, &file))
    return false;
  co_object object = {0};
  bool is_own = co_read(file.data, file.size, &object, &(co_error){0}) &&
                co_find_symbol(&object, HC_BUFFER_SYMBOL);
  co_free(&object);
  cli_free_file(&file);
  return is_own;
}

static bool simulate(const examination *self, const char *protocol, cli_process *simulator) {
  const char *command[] = {"/proc/self/exe",
                           "run",
                           self->simulated_code,
                           "--stats",
                           "--protocol",
                           protocol,
                           "--grid",
                           CLI_QUOTE(SIMULATED_BLOCKS),
                           "--block",
                           CLI_QUOTE(PROBE_BLOCK_THREADS),
                           NULL};
  return cli_run_process(command, "", self->seconds, simulator);
}

// -1 if it is not there.
static long statistic(const cli_process *simulator, const char *label) {
  const char *line = strstr(simulator->err, label);
  return line ? strtol(line + strlen(label), NULL, 10) : -1;
}

// A print is packed if it takes no more round trips than its words need.
static verdict check_packing(examination *self, char **finding) {
  cli_process simulator;
  bool finished = simulate(self, "stack", &simulator);
  long trips = statistic(&simulator, "\nround trips: ");
  long extra = statistic(&simulator, "\nextra trips: ");
  cli_free_process(&simulator);
  if (!finished) {
    *finding = cli_format("the simulator could not count the round trips");
    return SKIPPED;
  }
  if (extra == 0) {
    *finding = cli_format(
        "the prints are packed: %ld round trips to the host, as few as their words need", trips);
    return PASSED;
  }
  *finding =
      cli_format("the prints are not packed: %ld round trips to the host, %ld too many. They "
                 "will be slow, and options will miss them. " REPORT,
                 trips, extra);
  return FAILED;
}

static verdict check_protocol(const examination *self, const char *protocol, char **finding) {
  cli_process simulator;
  char *where = cli_format("under the %s protocol", protocol);
  verdict result = SKIPPED;
  if (simulate(self, protocol, &simulator))
    result = check_text(finding, where, simulator.out, SIMULATED_BLOCKS);
  else if (strstr(simulator.err, "hidden_printf_buffer"))
    *finding = cli_format("only a HIP runtime serves buffered prints");
  else
    result = fail(finding, where, &simulator, REPORT);
  cli_free_process(&simulator);
  free(where);
  return result;
}

static verdict check_simulator(examination *self, char **finding) {
  verdict result = check_protocol(self, "stack", finding);
  if (result == PASSED)
    result = check_protocol(self, "phase", finding);
  if (result == PASSED)
    *finding = cli_format("all %u lines are right, %s", probe_line_count(SIMULATED_BLOCKS),
                          has_own_host(self->simulated_code) ? "with host=own"
                                                             : "under both hostcall protocols");
  return result;
}

// Whether it ran. HIP may report a launch that it refused only in its log.
static bool launch(const examination *self, const char *code, cli_process *launcher) {
  const char *command[] = {"/proc/self/exe",      "with", "--", self->launcher, code,
                           CLI_QUOTE(GPU_BLOCKS), NULL};
  return cli_run_process(has_own_host(code) ? command : command + 3, "", self->seconds, launcher) &&
         (*launcher->out || !*launcher->err);
}

// Why the probe does not print when it is built with host=own, or NULL if it does.
static char *try_own_host(const examination *self) {
  char *failure = NULL;
  setenv("HCPRINTF_OPTIONS", "host=own", true);
  verdict compiled = compile(self, probe_gpu(self), self->code, &failure);
  unsetenv("HCPRINTF_OPTIONS");
  if (compiled == FAILED)
    return failure;
  cli_process launcher;
  failure = launch(self, self->code, &launcher) ? probe_compare(launcher.out, GPU_BLOCKS)
                                                : cli_explain_process(&launcher);
  cli_free_process(&launcher);
  return failure;
}

// The remedy for a failure that missing PCIe atomics would explain.
static char *remedy_without_atomics(const examination *self) {
  if (has_own_host(self->code))
    return cli_format(REPORT);
  char *failure = try_own_host(self);
  char *remedy =
      failure
          ? cli_format("The option host=own, which needs no PCIe atomics, fails too: %s. "
                       "Compile with strip=all to run without prints. " REPORT,
                       failure)
          : cli_format("With the option host=own, which needs no PCIe atomics, all %u lines are "
                       "right: compile with that, and start programs with 'hcprintf with --'.",
                       probe_line_count(GPU_BLOCKS));
  free(failure);
  return remedy;
}

static verdict explain_launch(const examination *self, const cli_process *launcher,
                              char **finding) {
  int code = launcher->ending == CLI_EXITED ? launcher->code : LAUNCHER_FAILED;
  bool lacks_atomics = strcasestr(launcher->err, "PCIe atomics");
  // Older runtimes do not check for atomics, and the probe then hangs.
  bool hangs = launcher->ending == CLI_TIMED_OUT;
  if (code == LAUNCHER_NOT_LOADED)
    return fail(finding, "HIP cannot load the probe", launcher,
                "It may be older than the compiler: try '-- -mcode-object-version=4' for HIP 5, "
                "or =5 for HIP 6, and then build with that flag. HIP 6.3 loads no generic code.");
  if (!lacks_atomics && !hangs && code != LAUNCHER_REFUSED)
    return fail(finding, "the probe fails", launcher, REPORT);
  char *remedy = remedy_without_atomics(self);
  if (lacks_atomics)
    *finding = cli_format("HIP refuses a kernel that can print, because the link to this GPU has "
                          "no PCIe atomics. %s",
                          remedy);
  else
    fail(finding, hangs ? "the probe hangs" : "HIP refuses the launch", launcher, remedy);
  free(remedy);
  return FAILED;
}

static bool suits_machine(const examination *self) {
  if (!self->gpu)
    return true;
  char *name = without_features(self->gpu);
  bool suits = strcmp(name, self->machine_gpu) == 0 || strstr(name, "-generic");
  free(name);
  return suits;
}

static verdict check_gpu(examination *self, char **finding) {
  if (!suits_machine(self)) {
    *finding =
        cli_format("the probe is for %s, but the GPU is a %s; HIP_VISIBLE_DEVICES picks another",
                   self->gpu, self->machine_gpu);
    return SKIPPED;
  }
  cli_process launcher;
  verdict result = launch(self, self->code, &launcher)
                       ? check_text(finding, "on the GPU", launcher.out, GPU_BLOCKS)
                       : explain_launch(self, &launcher, finding);
  if (result == PASSED)
    *finding = cli_format("all %u lines are right, from %d blocks on %s",
                          probe_line_count(GPU_BLOCKS), GPU_BLOCKS, self->machine_gpu);
  cli_free_process(&launcher);
  return result;
}

// The runtime comes before the probe, which is compiled for the GPU that it finds.
const step doctor_steps[] = {
    {"hcprintf", find_installation, {NULL}},
    {"runtime", find_runtime, {"hcprintf"}},
    {"compiler", check_compiler, {NULL}},
    {"plugin", check_plugin, {"hcprintf", "compiler"}},
    {"probe", compile_probe, {"plugin"}},
    {"packing", check_packing, {"probe"}},
    {"simulator", check_simulator, {"probe"}},
    {"gpu", check_gpu, {"probe", "runtime"}},
    {0},
};

void free_examination(examination *self) {
  if (self->folder) {
    unlink(self->source);
    unlink(self->code);
    unlink(self->simulated_code);
    rmdir(self->folder);
  }
  free(self->plugin);
  free(self->launcher);
  free(self->machine_gpu);
  free(self->folder);
  free(self->source);
  free(self->code);
  free(self->simulated_code);
}
