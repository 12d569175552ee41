"""Forms that are wrong or unsupported must fail, with a message that says why."""

import os
import sys
import tempfile

from .driver import Device, DriverError
from .kernels import header

MMA = "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16"
SPARSE = "mma.sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16"
REFUSALS = {
    f"{MMA} {{w0, w1}}, {{w2}}, {{w3}}, {{w4, w5}}": "must have 2 registers of 32 bits",
    "wmma.load.c.sync.aligned.row.m8n8k32.s32 {h0, h1}, [%source]": "registers of 32 bits",
    f"{SPARSE} {{w0, w1}}, {{w2, w3}}, {{w4, w5}}, {{w0, w1}}, w6, 4": "must be less than 4",
    "wmma.load.a.sync.aligned.col.m8n8k32.s4 {w0}, [%source]": "A must be .row",
    "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {w0, w1}, [w2]": "must have 4 registers",
    "vadd.u32.u32.u32 w0, w1.h2, w2": "selector",
    "vadd.u32.u32.u32 w0.b1, w1, w2": "a merge needs a third source",
    "vadd2.u32.u32.u32 w0, w1.b3210, w2, w3": "selector",
    "vmad.s32.s32.s32 w0, -w1, w2, -w3": "cannot both be negated",
    "cvt.rs.f16x2.f32 w0, w1, w2, w3": "lacks this instruction",
    "cvt.rz.ue8m0x2.f32 h0, w1, w2": "lacks this instruction",
}


def complaint(device, statement):
    """What the driver reports and prints, or nothing if the statement runs."""
    with tempfile.TemporaryFile("w+") as printed:
        saved = os.dup(2)
        os.dup2(printed.fileno(), 2)
        try:
            device.run(f"{header(newer=True)}{statement}; ret; }}", 1, bytes(4096), 4)
            return ""
        except DriverError as error:
            printed.seek(0)
            return f"{error} {printed.read()}"
        finally:
            os.dup2(saved, 2)
            os.close(saved)


def main():
    device, failures = Device(sys.argv[1]), 0
    for statement, reason in REFUSALS.items():
        message = complaint(device, statement)
        if reason not in message or statement.split()[0] not in message:
            print(f"{statement}: wanted '{reason}', got '{message}'")
            failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
