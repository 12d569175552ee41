"""anywarp inspect and anywarp doctor, on files made here byte by byte and by the compiler."""

import json
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

ANYWARP = Path(os.environ["ANYWARP_ROOT"], "bin/anywarp")
PTX, CUBIN = 1, 2
SUFFIX_FLAGS = {"": 0, "a": 0x100000, "f": 0x200000}

TEXTURE_FETCH = """
    .reg .b64 t; .reg .f32 v<4>; .reg .b32 i;
    ld.param.u64 t, [p]; mov.b32 i, 0;
    tex.1d.v4.f32.s32 {v0, v1, v2, v3}, [t, {i}];
"""

SOURCE = """
template <int N> __global__ void __launch_bounds__(128) reverse(float *p, int n) {
    __shared__ float tile[N];
    tile[threadIdx.x] = p[threadIdx.x];
    __syncthreads();
    p[threadIdx.x] = __shfl_xor_sync(~0u, tile[n - threadIdx.x], 1);
}
int main() { reverse<96><<<1, 96>>>(nullptr, 95); }
"""


def entry(kind, arch, payload, suffix="", source=b""):
    payload += bytes(8 - len(payload) % 8)
    source += bytes(-len(source) % 8)
    header = struct.pack(
        "<HHIQIIHHIIIQQQ",
        *(kind, 0x101, 64 + len(source), len(payload), 0, 0, 0, 1, arch, 64, len(source)),
        *(0x11 | SUFFIX_FLAGS[suffix], 0, 0),
    )
    return header + source + payload


def cubin(arch, suffix=""):
    """Only an ELF header, as a toolkit of that age wrote it."""
    header = struct.pack("<HHIQQQI6H", 2, 190, 1, 0, 0, 0, arch, 64, 0, 0, 64, 0, 0)
    return entry(CUBIN, arch, b"\x7fELF\2\1\1\x33\6".ljust(16, b"\0") + header, suffix)


def ptx_text(arch, version, body=""):
    return (
        f".version {version}\n.target sm_{arch}\n.address_size 64\n"
        f".visible .entry work(.param .u64 p) {{ {body} ret; }}\n"
    )


def ptx(arch, version, suffix="", body="", source=b""):
    return entry(PTX, arch, ptx_text(f"{arch}{suffix}", version, body).encode(), suffix, source)


def fatbin(*entries):
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, sum(map(len, entries))) + b"".join(entries)


class Commands(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def file(self, content, name="app.fatbin"):
        (self.folder / name).write_bytes(content)
        return name

    def anywarp(self, *arguments, status=0, **variables):
        done = subprocess.run(
            [ANYWARP, *arguments],
            cwd=self.folder,
            env=os.environ | variables,
            capture_output=True,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return (done.stderr if status == 2 else done.stdout).decode(errors="replace")

    def json(self, *arguments, **options):
        return json.loads(self.anywarp(*arguments, "--json", **options))

    def coverage(self, content):
        report = self.json("doctor", self.file(content))
        return {gpu["arch"]: gpu for gpu in report["gpus"]} | {"later": report["later_gpus"]}

    def test_the_rtk_failure(self):
        """Machine code for Fermi and no PTX, on a Kepler card."""
        name = self.file(fatbin(cubin(20)))
        text = self.anywarp("doctor", "--arch", "sm_35", name, status=1)
        self.assertIn("machine code for sm_20 and no PTX", text)
        self.assertIn("no kernel image", text)
        self.assertIn("Fix: rebuild it with -gencode arch=compute_35,code=sm_35", text)
        self.assertIn("natively", self.anywarp("doctor", "--arch=sm_21", name).splitlines()[-1])
        self.assertIn("the CPU runs only PTX", self.anywarp("doctor", name, status=1))

        mended = self.file(fatbin(cubin(20), ptx(20, "3.0")))
        verdict = self.json("doctor", "--arch", "sm_35", mended)["verdict"]
        self.assertEqual((verdict["runs"], verdict["lowest_cuda"]), ("ptx", "5.0"))

    def test_the_cudasift_failure(self):
        """Texture objects in code compiled for Fermi."""
        name = self.file(fatbin(cubin(20), ptx(20, "4.3", body=TEXTURE_FETCH)))
        verdict = self.json("doctor", "--arch", "sm_20", name, status=1)["verdict"]
        self.assertRegex(verdict["reason"], "work uses texture objects.*sm_30")
        self.anywarp("doctor", "--arch", "sm_30", name)

        as_published = self.file(fatbin(ptx(35, "4.3", body=TEXTURE_FETCH)))
        verdict = self.json("doctor", "--arch", "sm_20", as_published, status=1)["verdict"]
        self.assertRegex(verdict["fix"], "may not be enough.*texture objects.*sm_30")

    def test_suffixed_targets(self):
        gpus = self.coverage(fatbin(ptx(90, "8.0", "a"), cubin(100, "f"), cubin(120, "a")))
        running = {arch: gpu["runs"] for arch, gpu in gpus.items() if gpu["runs"] != "no"}
        self.assertEqual(
            running, {"sm_90": "ptx", "sm_100": "native", "sm_103": "native", "sm_120": "native"}
        )

    def test_ptx_newer_than_the_driver(self):
        name = self.file(fatbin(ptx(35, "7.8"), ptx(75, "8.4")))
        asked = ("doctor", name, "--arch", "sm_86", "--driver")
        self.assertEqual(self.json(*asked, "550.90.07")["verdict"]["lowest_driver"], "550.54")
        verdict = self.json(*asked, "12.2", status=1)["verdict"]
        self.assertRegex(verdict["reason"], r"PTX 8\.4 .* up to PTX 8\.2")
        self.assertRegex(verdict["fix"], "driver to 550.54.* add machine code .*code=sm_86")
        self.assertIn("last driver", self.anywarp("doctor", name, "--arch", "sm_35", status=1))

    def test_a_file_runs_as_its_worst_part_does(self):
        content = fatbin(ptx(50, "4.0")) + fatbin(ptx(70, "6.0", source=b"new.cu"))
        gpus = self.coverage(content)
        self.assertEqual((gpus["sm_70"]["runs"], gpus["later"]["runs"]), ("ptx", "ptx"))
        self.assertIn("new.cu holds", gpus["sm_61"]["reason"])

    def test_files_from_the_compiler(self):
        self.file(SOURCE.encode(), "app.cu")
        self.anywarp("cc", "-arch=sm_70", "-c", "app.cu", "-o", "a_rather_long_name.o")
        self.anywarp("cc", "a_rather_long_name.o", "-o", "app")
        subprocess.run(["ar", "rc", "app.a", "a_rather_long_name.o"], cwd=self.folder, check=True)
        formats = {"a_rather_long_name.o": "object", "app": "executable", "app.a": "archive"}
        for name, expected in formats.items():
            report = self.json("inspect", name)
            (image,) = report["images"]
            (kernel,) = image["kernels"]
            self.assertEqual((report["format"], image["arch"]), (expected, "sm_70"))
            self.assertEqual(kernel["demangled"], "void reverse<96>(float*, int)")
            keys = "shared_bytes", "parameter_bytes", "max_threads", "lowest_arch"
            self.assertEqual([kernel[key] for key in keys], [384, 12, 128, "sm_30"])
        self.assertEqual(image["member"], "a_rather_long_name.o")
        self.assertIn("runs on this machine's CPU", self.anywarp("doctor", "app"))

    @unittest.skipUnless(Path("/usr/local/cuda/bin/ptxas").exists(), "NVIDIA's ptxas is absent")
    def test_a_cubin_from_ptxas(self):
        body = ".shared .b32 s[25]; .reg .b32 r; ld.volatile.shared.b32 r, [s];"
        self.file(ptx_text(80, "7.0", body).encode(), "work.ptx")
        command = ["/usr/local/cuda/bin/ptxas", "-v", "-arch=sm_90a", "work.ptx", "-o", "w.cubin"]
        log = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True)
        (image,) = self.json("inspect", "w.cubin")["images"]
        (kernel,) = image["kernels"]
        self.assertEqual((image["arch"], kernel["shared_bytes"]), ("sm_90a", 100))
        self.assertIn(f"Used {kernel['registers']} registers", log.stderr)

    def test_extraction(self):
        name = self.file(fatbin(cubin(20), ptx(20, "3.0", source=b"../x"), ptx(70, "6.0")))
        self.assertEqual(
            self.anywarp("inspect", "--ptx", "--arch=sm_70", name), ptx_text(70, "6.0")
        )
        paths = self.anywarp("inspect", "--extract", "out", name).split()
        self.assertEqual(paths, ["out/app.1.compute_20.ptx", "out/app.2.compute_70.ptx"])
        self.assertEqual((self.folder / paths[0]).read_text(), ptx_text(20, "3.0"))
        self.anywarp("inspect", "--ptx", self.file(fatbin(cubin(20))), status=1)

    def test_names_from_the_file_stay_text(self):
        name = self.file(fatbin(ptx(70, "6.0", source=b'\x1b[2J"\\\xff\xc3\xa9')))
        self.assertNotIn("\x1b", self.anywarp("inspect", name))
        source = self.json("inspect", name)["images"][0]["source"]
        self.assertEqual(source, '\x1b[2J"\\\ufffd\xe9')

    def test_unreadable_input_and_bad_usage(self):
        good = fatbin(ptx(70, "6.0"))
        for command in ("inspect", "doctor"):
            for content in (b"", b"hello", good[:-9], b"\x7fELF\2\1\1", b"!<arch>\nx"):
                self.assertIn("app.fatbin", self.anywarp(command, self.file(content), status=2))
            for arguments in (["absent"], ["."], ["--bad"], ["--arch"], ["--arch", "x", "app"]):
                self.assertIn("error", self.anywarp(command, *arguments, status=2))
        broken = self.file(fatbin(ptx(70, "6.0", body="nonsense;")))
        self.assertIn("nonsense", self.json("inspect", broken)["images"][0]["problem"])
        self.anywarp("doctor", broken, status=1)

    def test_the_machine(self):
        machine = self.json("doctor", ANYWARP_TIMEOUT="2")["machine"]
        self.assertEqual((machine["device"], machine["reason"]), ("cpu", "ANYWARP_DEVICE is cpu"))
        self.assertTrue(machine["devices"][0]["watchdog"])
        self.assertIn("has no device", self.anywarp("doctor", status=1, ANYWARP_DEVICE="tpu"))


if __name__ == "__main__":
    unittest.main()
