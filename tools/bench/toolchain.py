"""Compiles kernels, with the plugin or with AMD's device libraries, and measures the results."""

import functools
import json
import os
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class BenchError(Exception):
    """A measurement could not be made."""


@dataclass(frozen=True)
class Finished:
    output: str
    errors: str
    cpu_seconds: float
    peak_bytes: int


def execute(*words: str | Path, options: str = "") -> Finished:
    """Runs a command. Its time and memory include those of its children."""
    command = [str(word) for word in words]
    environment = os.environ | ({"HCPRINTF_OPTIONS": options} if options else {})
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            raise BenchError(f"this failed: {shlex.join(command)}\n{errors.read()}")
        seconds = usage.ru_utime + usage.ru_stime
        return Finished(output.read(), errors.read(), seconds, usage.ru_maxrss * 1024)


@dataclass(frozen=True)
class Build:
    """A build tree of this project, and the LLVM that it was configured with."""

    root: Path
    llvm_bin: Path
    scratch: Path

    @staticmethod
    def open(root: Path, scratch: Path) -> "Build":
        build = Build(root, Path(), scratch)
        for needed in (build.plugin, build.command):
            if not needed.exists():
                raise BenchError(f"{needed} is missing: build the project, or pass --build")
        cache = (root / "CMakeCache.txt").read_text()
        llvm = re.search(r"^LLVM_DIR:\w+=(.+/.+/.+/.+)$", cache, re.MULTILINE)
        if not llvm:
            raise BenchError(f"cannot tell LLVM's folder from LLVM_DIR in {root}/CMakeCache.txt")
        # It is PREFIX/lib/cmake/llvm.
        return Build(root, Path(llvm[1]).resolve().parents[2] / "bin", scratch)

    @property
    def plugin(self) -> Path:
        return self.root / "lib" / "HCPrintf.so"

    @property
    def command(self) -> Path:
        return self.root / "bin" / "hcprintf"

    def llvm(self, tool: str, *arguments: str | Path, options: str = "") -> Finished:
        return execute(self.llvm_bin / tool, *arguments, options=options)


@dataclass(frozen=True)
class Resources:
    vgprs: int
    sgprs: int
    scratch_bytes: int
    occupancy: int  # Waves on a SIMD.


@dataclass(frozen=True)
class CodeObject:
    """A linked code object with one kernel."""

    build: Build
    path: Path
    remarks: str

    def resources(self) -> Resources:
        report = json.loads(execute(self.build.command, "inspect", "--json", self.path).output)
        kernel = report["code_objects"][0]["kernels"][0]
        pattern = rf"Name: {kernel['name']} .*?Occupancy \[waves/SIMD\]: (\S+)"
        occupancy = re.search(pattern, self.remarks, re.DOTALL)
        if not occupancy or not occupancy[1].isdigit():
            raise BenchError(f"LLVM's remarks give no occupancy:\n{self.remarks}")
        return Resources(
            kernel["vgprs"], kernel["sgprs"], kernel["scratch_bytes"], int(occupancy[1])
        )

    def code_bytes(self) -> int:
        """Instructions and data, so that nothing is gained by moving one into the other."""
        sections = self.build.llvm("llvm-size", "-A", self.path).output
        sizes = re.findall(r"^\.(?:text|rodata|data)\S*\s+(\d+)", sections, re.MULTILINE)
        return sum(map(int, sizes))

    def simulate(self, *options: str) -> dict[str, int]:
        """The simulator's counts, by name."""
        run = execute(self.build.command, "run", self.path, "--stats", *options)
        rows = re.findall(r"^(.+): (\d+)$", run.errors, re.MULTILINE)
        return {name: int(value) for name, value in rows}


@dataclass(frozen=True)
class Toolchain:
    """Clang at -O2 for one GPU."""

    build: Build
    gpu: str
    flags: tuple[str, ...]
    options: str = ""  # The plugin's. If empty, the environment's apply.

    @staticmethod
    def bare(build: Build, gpu: str) -> "Toolchain":
        return Toolchain(build, gpu, ("-nogpulib",))

    @staticmethod
    def ours(build: Build, gpu: str) -> "Toolchain":
        return Toolchain(build, gpu, ("-nogpulib", f"-fpass-plugin={build.plugin}"))

    @staticmethod
    def clang(build: Build, gpu: str, libraries: Path) -> "Toolchain":
        return Toolchain(build, gpu, (f"--rocm-device-lib-path={libraries}",))

    def with_options(self, options: str) -> "Toolchain":
        return replace(self, options=options)

    @property
    def output(self) -> Path:
        return self.build.scratch / "kernel.out"

    def compile(self, source: str, *flags: str) -> Finished:
        """Leaves a linked code object in `output`, unless `flags` ask for something else."""
        path = self.build.scratch / "kernel.hip"
        path.write_text(source)
        return self.build.llvm(
            "clang++",
            *("-x", "hip", "-O2", f"--offload-arch={self.gpu}", "--offload-device-only"),
            *("--no-gpu-bundle-output", "-nogpuinc", f"-I{ROOT}/test/Inputs"),
            *(*self.flags, *flags, str(path), f"--output={self.output}"),
            options=self.options,
        )

    def load_kind(self, source: str, marker: str) -> str:
        """Whether the load on the line with `marker` is a scalar or a vector one."""
        wanted = source[: source.index(marker)].count("\n") + 1
        self.compile(source, "-S", "-gline-tables-only")
        kinds = set()
        here = False
        for text in self.output.read_text().splitlines():
            if re.match(r"\s*\.loc\s", text):
                here = f"kernel.hip:{wanted}:" in text
            elif here and (load := re.match(r"\s*(s|global|flat)_load_", text)):
                kinds.add("scalar" if load[1] == "s" else "vector")
        if not kinds:
            raise BenchError(f"no load belongs to the line with '{marker}'")
        return "vector" if "vector" in kinds else "scalar"


@functools.cache
def link(toolchain: Toolchain, source: str) -> CodeObject:
    """Compiles each source once, however many rows measure it."""
    remarks = toolchain.compile(source, "-Rpass-analysis=kernel-resource-usage").errors
    folder = Path(tempfile.mkdtemp(dir=toolchain.build.scratch))
    return CodeObject(toolchain.build, toolchain.output.rename(folder / "kernel.hsaco"), remarks)
