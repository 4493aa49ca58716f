"""usage: hiprtc.py LIBRARY_FOLDER [HIPRTC_OPTION...]

Compiles a kernel with hipRTC and launches it. ctypes loads libraries privately, with RTLD_LOCAL.
"""

import sys
from ctypes import CDLL, byref, c_char_p, c_int, c_size_t, c_void_p, create_string_buffer, pointer

SOURCE = b'extern "C" __global__ void k(int n) { printf("[%12s] %#b\\n", "ab", n); }'


def call(library: CDLL, name: str, *arguments: object) -> None:
    if status := library[name](*arguments):
        sys.exit(f"{name} returned {status}")


def fetch(rtc: CDLL, program: c_void_p, what: str) -> bytes:
    size = c_size_t()
    call(rtc, f"hiprtcGet{what}Size", program, byref(size))
    data = create_string_buffer(size.value + 1)
    call(rtc, f"hiprtcGet{what}", program, data)
    return data.raw[: size.value]


def compile_kernel(rtc: CDLL, options: list[str]) -> bytes:
    program = c_void_p()
    call(rtc, "hiprtcCreateProgram", byref(program), SOURCE, b"k.hip", 0, None, None)
    words = (c_char_p * len(options))(*(option.encode() for option in options))
    if rtc.hiprtcCompileProgram(program, len(options), words):
        sys.exit(fetch(rtc, program, "ProgramLog").decode())
    return fetch(rtc, program, "Code")


def launch(hip: CDLL, code: bytes) -> None:
    module, kernel = c_void_p(), c_void_p()
    call(hip, "hipModuleLoadData", byref(module), code)
    call(hip, "hipModuleGetFunction", byref(kernel), module, b"k")
    arguments = pointer(pointer(c_int(5)))
    call(hip, "hipModuleLaunchKernel", kernel, 1, 1, 1, 1, 1, 1, 0, None, arguments, None)
    call(hip, "hipDeviceSynchronize")


def main() -> None:
    folder, *options = sys.argv[1:]
    rtc = CDLL(f"{folder}/libhiprtc.so")
    if hasattr(CDLL(None), "LLVMContextCreate"):
        sys.exit("LLVM is in the global scope, so this would show nothing")
    code = compile_kernel(rtc, options)
    launch(CDLL(f"{folder}/libamdhip64.so"), code)


if __name__ == "__main__":
    main()
