"""usage: drive.py HIP_FOLDER STEP=ARGUMENT...

Takes each step in turn; they are the methods of Driver. ctypes loads HIP privately, at the first
step that needs it.
"""

import os
import sys
from ctypes import CDLL, byref, c_int, c_void_p, pointer
from functools import cached_property

PROCESS = CDLL(None)


class Driver:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.host = PROCESS
        self.module = c_void_p()
        self.dimensions = [1, 1, 1, 2, 1, 1]

    @cached_property
    def hip(self) -> CDLL:
        return CDLL(f"{self.folder}/libamdhip64.so")

    def call(self, name: str, *arguments: object) -> None:
        if status := self.hip[name](*arguments):
            sys.exit(f"{name} returned {status}")

    def private(self, library: str) -> None:
        CDLL(library)

    def library(self, path: str) -> None:
        """Loads libhcprintf-host.so by itself."""
        self.host = CDLL(path)

    def device(self, number: str) -> None:
        self.call("hipSetDevice", int(number))

    def load(self, path: str) -> None:
        self.call("hipModuleLoad", byref(self.module), path.encode())

    def unload(self, _: str) -> None:
        self.call("hipModuleUnload", self.module)

    def shape(self, numbers: str) -> None:
        """The grid's three dimensions, then the block's."""
        self.dimensions = [int(number) for number in numbers.split(",")]

    def start(self, name: str) -> None:
        """Launches a kernel with the argument 3, and does not wait."""
        kernel = c_void_p()
        self.call("hipModuleGetFunction", byref(kernel), self.module, name.encode())
        arguments = pointer(pointer(c_int(3)))
        self.call("hipModuleLaunchKernel", kernel, *self.dimensions, 0, None, arguments, None)

    def run(self, names: str) -> None:
        for name in names.split(","):
            self.start(name)
        self.call("hipDeviceSynchronize")

    def control(self, options: str) -> None:
        if status := self.host.hcprintf_control(options.encode()):
            self.say(f"hcprintf_control returned {status}")

    def blunder(self, _: str) -> None:
        """Leaves an error for the program to read."""
        self.hip.hipSetDevice(99)

    def state(self, _: str) -> None:
        has_error, device = self.hip.hipPeekAtLastError() != 0, c_int()
        self.call("hipGetDevice", byref(device))
        self.say(f"device {device.value}, {'an' if has_error else 'no'} error")

    def say(self, line: str) -> None:
        PROCESS.puts(line.encode())

    def fork(self, _: str) -> None:
        """The child takes the steps that follow."""
        if os.fork():
            sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))


def main() -> None:
    driver = Driver(sys.argv[1])
    for step in sys.argv[2:]:
        name, _, argument = step.partition("=")
        getattr(driver, name)(argument)


if __name__ == "__main__":
    main()
