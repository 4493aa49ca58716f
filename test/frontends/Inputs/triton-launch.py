"""usage: triton-launch.py LIMIT [OPTION...]

Launches a kernel through Triton and hcprintf, and tells standard error if the cache had it.
"""

import ctypes
import os
import sys
from typing import Any

import hcprintf_triton  # type: ignore[import-not-found]
import triton  # type: ignore[import-not-found]
import triton.language as tl  # type: ignore[import-not-found]
from triton.backends.amd import driver  # type: ignore[import-not-found]


class DriverWithoutTorch(driver.HIPDriver):  # type: ignore[misc]
    """Triton asks PyTorch for the device and the stream, and for nothing else that is used here."""

    def __init__(self) -> None:
        self.utils = driver.HIPUtils()
        self.launcher_cls = driver.HIPLauncher
        self.get_current_device = lambda: 0
        self.get_current_stream = lambda _: 0


@triton.jit  # type: ignore[untyped-decorator]
def roots(limit: tl.int32) -> None:
    index = tl.program_id(0) * 64 + tl.arange(0, 64)
    tl.device_print("square", index * index)
    tl.device_print("root", tl.sqrt(index.to(tl.float32)))
    tl.device_assert(index < limit, "past the limit")


def tell(*, cache_hit: bool, **_: Any) -> None:
    print("cached" if cache_hit else "compiled", file=sys.stderr, flush=True)


if sys.argv[2:] != ["without"]:
    hcprintf_triton.enable(*sys.argv[2:])
triton.knobs.compilation.listener = tell
triton.runtime.driver.set_active(DriverWithoutTorch())
roots[(2,)](int(sys.argv[1]), num_warps=1, debug=True, sanitize_overflow=False)
sys.exit(ctypes.CDLL(os.environ["TRITON_LIBHIP_PATH"]).hipDeviceSynchronize())
