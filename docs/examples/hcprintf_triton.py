"""Makes Triton lower device_print and device_assert with hcprintf. Call enable() once."""

import dataclasses
import os
import subprocess
import tempfile
from typing import Any

from triton import knobs  # type: ignore[import-not-found]

PRINT_FUNCTIONS = {
    "printf_begin": ["i64"],
    "fprintf_stderr_begin": [],
    "printf_append_args": ["i64", "i32", *["i64"] * 7, "i32"],
    "printf_append_string_n": ["i64", "ptr", "i64", "i32"],
}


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


def enable(*pass_options: str) -> None:
    """Takes options of the pass, such as "prefix=location"."""

    def replace_stage(backend: Any, stages: Any, options: Any, *_: Any) -> None:
        def lowered_ir(source: Any, metadata: Any) -> str:
            text = optimised_ir(backend, source, metadata, options)
            command = ["hcprintf", "lower", "-", "-S", "-o", "-", f"cpu={options.arch}"]
            command += ["code-object=5", "whole-program=on", *pass_options]
            text = subprocess.check_output(command, input=text, text=True)
            # Triton 3.6 has LLVM from before the release of 22, which added this attribute.
            return text.replace(" nocreateundeforpoison ", " ")

        if options.backend_name == "hip":
            stages["llir"] = lowered_ir

    knobs.runtime.add_stages_inspection_hook = replace_stage
    # Triton's cache knows nothing of the hook: keep these kernels apart, and never reuse one.
    knobs.cache.dir = os.path.join(knobs.cache.dir, "hcprintf")
    knobs.compilation.always_compile = True
