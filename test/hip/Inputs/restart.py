"""usage: restart.py CODE_OBJECT

Starts HSA, loads code and shuts HSA down, twice, and counts the listener's threads meanwhile.
"""

import ctypes
import sys
import time
from ctypes import byref, c_size_t, c_uint64
from pathlib import Path

GPU, FULL_PROFILE, NEAREST, VARIABLE_ADDRESS = c_uint64(2), 1, 2, 21
process = ctypes.CDLL(None)


def hsa(name: str, *arguments: object) -> None:
    assert process["hsa_" + name](*arguments) == 0, name


def load(code: bytes) -> int:
    """Returns the buffer's address, as the code object has it."""
    reader, executable, symbol, variable = c_uint64(), c_uint64(), c_uint64(), c_uint64()
    hsa("code_object_reader_create_from_memory", code, c_size_t(len(code)), byref(reader))
    hsa("executable_create_alt", FULL_PROFILE, NEAREST, None, byref(executable))
    hsa("executable_load_agent_code_object", executable, GPU, reader, None, None)
    hsa("executable_freeze", executable, None)
    hsa("executable_get_symbol_by_name", executable, b"hcprintf.buffer", byref(GPU), byref(symbol))
    hsa("executable_symbol_get_info", symbol, VARIABLE_ADDRESS, byref(variable))
    return c_uint64.from_address(variable.value).value


def await_threads(count: int) -> None:
    """A thread that has finished its work takes a moment to go."""
    deadline = time.monotonic() + 30
    while len(list(Path("/proc/self/task").iterdir())) != count:
        assert time.monotonic() < deadline, f"expected {count} threads"
        time.sleep(0.01)


image = Path(sys.argv[1]).read_bytes()
for _ in range(2):
    hsa("init")
    hsa("init")
    await_threads(1)
    assert load(image) == load(image) != 0
    hsa("shut_down")
    await_threads(2)
    hsa("shut_down")
    await_threads(1)
