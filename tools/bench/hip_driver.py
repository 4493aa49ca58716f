"""The program in which library_cost.py measures libhcprintf-host.so. Run it under `hcprintf exec`.

hip_driver.py load CODE_OBJECT COUNT    prints the seconds and bytes that COUNT copies cost
hip_driver.py idle CODE_OBJECT LIBRARY  prints one line, and then the listener's share of a core
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import CDLL, CFUNCTYPE, Structure, byref, c_int, c_size_t, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path

HSA_AGENT_INFO_DEVICE, HSA_DEVICE_TYPE_GPU, HSA_PROFILE_FULL = 17, 1, 1
IDLE_SECONDS = 3
MALLINFO_FIELDS = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"
PROCESS = CDLL(None)


class Heap(Structure):
    """What glibc's mallinfo2 returns."""

    _fields_ = tuple((name, c_size_t) for name in MALLINFO_FIELDS.split())


def heap_bytes() -> int:
    PROCESS.mallinfo2.restype = Heap
    heap = PROCESS.mallinfo2()
    return int(heap.uordblks + heap.hblkhd)


@dataclass
class Meter:
    seconds: float = 0
    kept_bytes: int = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        self.kept_bytes -= heap_bytes()
        self.seconds -= time.thread_time()
        yield
        self.seconds += time.thread_time()
        self.kept_bytes += heap_bytes()


def call(library: CDLL, name: str, *arguments: object) -> None:
    if status := getattr(library, name)(*arguments):
        sys.exit(f"{name} returned {status}")


def find_gpu() -> c_uint64:
    gpus = []

    def visit(agent: int, _: int) -> int:
        kind = c_int()
        call(PROCESS, "hsa_agent_get_info", c_uint64(agent), HSA_AGENT_INFO_DEVICE, byref(kind))
        if kind.value == HSA_DEVICE_TYPE_GPU:
            gpus.append(agent)
        return 0

    call(PROCESS, "hsa_iterate_agents", CFUNCTYPE(c_int, c_uint64, c_void_p)(visit), None)
    return c_uint64(gpus[0])


def load(code: bytes, count: int) -> None:
    """Straight through HSA, with a meter on only those calls in which the library works."""
    call(PROCESS, "hsa_init")
    gpu, reader = find_gpu(), c_uint64()
    size = c_size_t(len(code))
    call(PROCESS, "hsa_code_object_reader_create_from_memory", code, size, byref(reader))
    executables = [c_uint64() for _ in range(count)]
    for each in executables:
        call(PROCESS, "hsa_executable_create_alt", HSA_PROFILE_FULL, 0, None, byref(each))
        call(PROCESS, "hsa_executable_load_agent_code_object", each, gpu, reader, None, None)
    meter = Meter()
    with meter.running():
        for each in executables:
            call(PROCESS, "hsa_executable_freeze", each, None)
        call(PROCESS, "hcprintf_control", b"prefix=function,thread;format=*;limit=5")
    print(meter.seconds, meter.kept_bytes)


def listener_seconds() -> float:
    threads = Path("/proc/self/task").iterdir()
    (listener,) = (thread for thread in threads if (thread / "comm").read_text() == "hcprintf\n")
    return int((listener / "schedstat").read_text().split()[0]) / 1e9


def idle(code: bytes, hip: CDLL) -> None:
    module, kernel = c_void_p(), c_void_p()
    call(hip, "hipModuleLoadData", byref(module), code)
    call(hip, "hipModuleGetFunction", byref(kernel), module, b"k")
    call(hip, "hipModuleLaunchKernel", kernel, 1, 1, 1, 1, 1, 1, 0, None, None, None)
    call(hip, "hipDeviceSynchronize")
    before, start = listener_seconds(), time.monotonic()
    time.sleep(IDLE_SECONDS)
    print((listener_seconds() - before) / (time.monotonic() - start))


def main() -> None:
    task, path, detail = sys.argv[1:]
    if task == "load":
        load(Path(path).read_bytes(), int(detail))
    else:
        idle(Path(path).read_bytes(), CDLL(detail))


if __name__ == "__main__":
    main()
