import contextlib
import os
import sys

import lit.formats
import lit.util

config.name = "hcprintf-llvm" + config.llvm_major
config.test_format = lit.formats.ShTest(execute_external=True)
lit_config.bashPath = os.path.join(config.source_root, "test", "Inputs", "strict-bash.py")
config.suffixes = [".ll", ".hip", ".c", ".cl", ".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.source_root, "test")
config.test_exec_root = os.path.join(config.build_root, "test")

# Plain tool names (clang, opt, llc, FileCheck, hcprintf) mean this build's.
llvm_root = os.path.dirname(config.llvm_bin)
llvm_utilities = os.path.join(llvm_root, "libexec", "llvm")
# python3 means lit's own, since a version manager's shim takes ten times as long to start.
own_python = os.path.join(config.test_exec_root, "python")
os.makedirs(own_python, exist_ok=True)
with contextlib.suppress(FileExistsError):
    os.symlink(sys.executable, os.path.join(own_python, "python3"))
programs = [os.path.join(config.build_root, "bin"), config.llvm_bin, llvm_utilities, own_python]
config.environment["PATH"] = os.pathsep.join([*programs, os.environ["PATH"]])
config.available_features.add("llvm" + config.llvm_major)
# llvm19+ means LLVM 19 or later.
config.available_features.update(f"llvm{n}+" for n in range(19, int(config.llvm_major) + 1))
# `--param full=1` multiplies the targets, levels and hosts that are otherwise taken in turn.
full = lit.util.pythonize_bool(lit_config.params.get("full"))
if full:
    config.available_features.add("full")
# By default a sanitizer exits with 1, which a test of bad input would take for success.
config.environment["ASAN_OPTIONS"] = config.environment["UBSAN_OPTIONS"] = "abort_on_error=1"

cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
downloads = os.environ.get("HCPRINTF_DOWNLOADS") or os.path.join(cache, "hcprintf")
rocm = os.path.join(downloads, "rocm")
triton_python = os.path.join(downloads, "triton", "bin", "python")
llvm23 = os.path.join(downloads, "llvm-23")
device_libs = os.path.join(downloads, "device-libs", "lib", "amdgcn", "bitcode")


def optional(feature, path):
    """Tests that need `feature` are skipped without it, except in CI."""
    if os.path.exists(path):
        config.available_features.add(feature)
    elif os.environ.get("CI"):
        lit_config.fatal(f"{feature}: {path} is missing, and CI skips nothing")


optional("hip", "/usr/include/hip/hip_runtime.h")
optional("rocm6", os.path.join(rocm, "lib", "libamdhip64.so"))
# They are bitcode of LLVM 19.
if "llvm19+" in config.available_features:
    optional("device-libs", os.path.join(device_libs, "ockl.bc"))
optional("clang23", os.path.join(llvm23, "bin", "clang-23"))
if full:
    optional("triton", triton_python)
# conda-forge's Clang is installed without its archives.
if llvm_root.startswith("/usr/"):
    optional("clang-archives", os.path.join(llvm_root, "lib", "libclangFrontendTool.a"))

config.substitutions += [
    ("%{everywhere}", "%{root}/test/Inputs/everywhere.py --plugin %{plugin} --work %t.d "
                      "--device-libs %{device-libs}" + ("" if full else " --quick")),
    # Ends a pipe of lowered IR: compiles it for gfx90a, links it and runs it.
    ("%{execute}", "llc -mcpu=gfx90a -filetype=obj -o %t.o && %{link} %t.o -o %t.hsaco "
                   "&& hcprintf run %t.hsaco"),
    ("%{run-pass}", "%{opt} -passes=hcprintf"),
    # The input must be the test's CHECK lines, and nothing else.
    ("%{check-all}", "FileCheck %s --match-full-lines --implicit-check-not={{.}}"),
    ("%{opt}", "opt -load-pass-plugin %{plugin}"),
    # Device code only, from a HIP file that includes mini.h in place of HIP's headers.
    ("%{hip-device}", "clang++ -x hip --offload-device-only --no-gpu-bundle-output -nogpuinc "
                      "-nogpulib -I%{root}/test/Inputs -fpass-plugin=%{plugin}"),
    ("%{link}", "ld.lld -shared --no-undefined"),
    ("%{plugin}", os.path.join(config.build_root, "lib", "HCPrintf.so")),
    ("%{root}", config.source_root),
    ("%{build}", config.build_root),
    ("%{llvm-major}", config.llvm_major),
    ("%{rocm6}", rocm),
    ("%{triton-python}", triton_python),
    ("%{llvm23}", llvm23),
    ("%{device-libs}", device_libs),
]
