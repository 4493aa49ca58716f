"""usage: on-text.py LIBRARY HIP CODE_OBJECT

Launches a kernel as a notebook would, and shows what came through Python's own streams.
"""

import contextlib
import ctypes
import io
import sys

import notebook  # type: ignore[import-not-found]  # From docs/examples.

library, runtime, code = sys.argv[1:]
notebook.forward_prints(library)
hip = ctypes.CDLL(runtime)
module, kernel = ctypes.c_void_p(), ctypes.c_void_p()
assert hip.hipModuleLoad(ctypes.byref(module), code.encode()) == 0
assert hip.hipModuleGetFunction(ctypes.byref(kernel), module, b"kernel") == 0


def launch() -> None:
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        arguments = (ctypes.c_void_p * 1)()
        assert hip.hipModuleLaunchKernel(kernel, 1, 1, 1, 2, 1, 1, 0, None, arguments, None) == 0
        assert hip.hipDeviceSynchronize() == 0
    print(ascii(out.getvalue()), ascii(err.getvalue()), flush=True)


launch()
assert ctypes.CDLL(library).hcprintf_on_text(None, None) == 0
launch()
