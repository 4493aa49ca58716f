"""Makes Triton lower device_print and device_assert with hcprintf. Call enable() once."""

import dataclasses
import hashlib
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from triton import knobs  # type: ignore[import-not-found]
from triton.backends.amd.compiler import HIPBackend  # type: ignore[import-not-found]

TRITONS_HASH = HIPBackend.hash

PRINT_FUNCTIONS = {
    "printf_begin": ["i64"],
    "fprintf_stderr_begin": [],
    "printf_append_args": ["i64", "i32", *["i64"] * 7, "i32"],
    "printf_append_string_n": ["i64", "ptr", "i64", "i32"],
}


def hcprintf(*arguments: str, text: str = "") -> str:
    """What the command prints. Its messages go to standard error."""
    return subprocess.check_output(["hcprintf", *arguments], input=text, encoding="utf-8")


def forwarder(name: str, types: list[str]) -> str:
    """Defines AMD's function as a call of an undefined one, so that Triton does not link AMD's."""
    arguments = ", ".join(f"{kind} %a{i}" for i, kind in enumerate(types))
    return f"""
declare i64 @__hidden_ockl_{name}({arguments})
define linkonce_odr i64 @__ockl_{name}({arguments}) alwaysinline {{
  %result = call i64 @__hidden_ockl_{name}({arguments})
  ret i64 %result
}}"""


def optimised_ir(backend: Any, source: Any, metadata: Any, options: Any) -> str:
    """Triton's own IR for a kernel, in which the print functions are only declared."""
    with tempfile.NamedTemporaryFile("w", suffix=".ll") as library:
        library.writelines(forwarder(*function) for function in PRINT_FUNCTIONS.items())
        library.flush()
        # Triton links a library, in this order, if an undefined function has its name in it.
        libraries = (("printf", library.name), *options.extern_libs)
        options = dataclasses.replace(options, extern_libs=libraries)
        text: str = backend.make_llir(source, metadata, options)
    return text.replace("@__hidden_ockl_", "@__ockl_")


def fingerprint(pass_options: tuple[str, ...]) -> str:
    """Covers all that changes the code: the options, this module, and the build of hcprintf."""
    # This also checks the options, and adds those of HCPRINTF_OPTIONS.
    flags = hcprintf("flags", "--no-device-libs", *pass_options)
    digest = hashlib.sha256(hcprintf("--version").encode() + Path(__file__).read_bytes())
    for flag in shlex.split(flags):
        name, _, value = flag.partition("=")
        # Builds between two releases have one version, but another plugin.
        if name == "-fpass-plugin":
            digest.update(Path(value).read_bytes())
        elif name == "-hcprintf-options":
            digest.update(f"{value};".encode())
    return digest.hexdigest()


def lowered(text: str, gpu: str, pass_options: tuple[str, ...]) -> str:
    """The IR with its prints lowered. Triton has optimised it, so no more is inlined."""
    facts = (f"cpu={gpu}", "code-object=5", "whole-program=on")
    text = hcprintf("lower", "-", "-S", "-o", "-", "--no-inline", *facts, *pass_options, text=text)
    # Triton 3.6 has LLVM from before the release of 22, which added this attribute.
    return text.replace(" nocreateundeforpoison ", " ")


def enable(*pass_options: str) -> None:
    """Takes options of the pass, such as "control=launch". Call it before a kernel first runs."""
    key = fingerprint(pass_options)

    def hook(*arguments: Any) -> tuple[str, str]:
        if arguments:
            replace_stage(*arguments)
        return key, key  # Tritons after 3.6 ask for this with no arguments, for their caches.

    def replace_stage(backend: Any, stages: Any, options: Any, *_: Any) -> None:
        def make_llir(source: Any, metadata: Any) -> str:
            text = optimised_ir(backend, source, metadata, options)
            return lowered(text, options.arch, pass_options)

        if options.backend_name == "hip":
            stages["llir"] = make_llir

    knobs.runtime.add_stages_inspection_hook = hook
    # The cache of Triton 3.6 does not ask the hook, but it asks the back end.
    HIPBackend.hash = lambda backend: f"{TRITONS_HASH(backend)}-hcprintf-{key}"
