"""The few driver API calls that the instruction tests need, from any libcuda."""

import ctypes
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint64, c_void_p

JIT_ERROR_LOG, JIT_ERROR_LOG_SIZE = 5, 6


class DriverError(Exception):
    pass


class Device:
    def __init__(self, library):
        self.library = ctypes.CDLL(library)
        context, device = c_void_p(), c_int()
        self.call("cuInit", 0)
        self.call("cuDeviceGet", byref(device), 0)
        self.call("cuDevicePrimaryCtxRetain", byref(context), device)
        self.call("cuCtxSetCurrent", context)
        name = ctypes.create_string_buffer(256)
        self.call("cuDeviceGetName", name, len(name), device)
        self.name = name.value.decode()

    def call(self, name, *arguments):
        status = getattr(self.library, name)(*arguments)
        if status:
            raise DriverError(f"{name} returned {status}")

    def load(self, ptx):
        module = c_void_p()
        log = ctypes.create_string_buffer(4096)
        keys = (c_int * 2)(JIT_ERROR_LOG, JIT_ERROR_LOG_SIZE)
        values = (c_void_p * 2)(ctypes.addressof(log), len(log))
        try:
            self.call("cuModuleLoadDataEx", byref(module), c_char_p(ptx.encode()), 2, keys, values)
        except DriverError as error:
            raise DriverError(f"{error}: {log.value.decode()}") from None
        return module

    def run(self, ptx, blocks, source, result_size):
        """Runs the kernel `test(source, result)` in blocks of one warp, and returns the result."""
        module, function = self.load(ptx), c_void_p()
        self.call("cuModuleGetFunction", byref(function), module, b"test")
        buffers = [c_uint64(), c_uint64()]
        for buffer, data in zip(buffers, (source, bytes(result_size)), strict=True):
            self.call("cuMemAlloc_v2", byref(buffer), c_size_t(len(data) + 1))
            self.call("cuMemcpyHtoD_v2", buffer, data, c_size_t(len(data)))
        parameters = (c_void_p * 2)(*map(ctypes.addressof, buffers))
        self.call("cuLaunchKernel", function, blocks, 1, 1, 32, 1, 1, 0, None, parameters, None)
        result = ctypes.create_string_buffer(result_size)
        self.call("cuMemcpyDtoH_v2", result, buffers[1], c_size_t(result_size))
        for buffer in buffers:
            self.call("cuMemFree_v2", buffer)
        self.call("cuModuleUnload", module)
        return result.raw
