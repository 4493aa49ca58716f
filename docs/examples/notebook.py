"""Shows the text of kernels that were built with host=own where Python's own prints go.

A notebook shows only what is written to sys.stdout and sys.stderr. Call `forward_prints` before
anything loads HIP, or start Python with `hcprintf with --`.
"""

import atexit
import ctypes
import sys


def show(text: int, length: int, stream: int, _context: None) -> None:
    file = sys.stderr if stream == 2 else sys.stdout
    file.write(ctypes.string_at(text, length).decode(errors="replace"))
    file.flush()


PARAMETERS = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int, ctypes.c_void_p
CALLBACK = ctypes.CFUNCTYPE(None, *PARAMETERS)(show)


def forward_prints(path: str = "libhcprintf-host.so.0") -> None:
    library = ctypes.CDLL(path, ctypes.RTLD_GLOBAL)
    if library.hcprintf_on_text(CALLBACK, None) != 0:
        raise RuntimeError("HIP was loaded first")
    # The callback must not outlive the interpreter.
    atexit.register(library.hcprintf_on_text, None, None)
