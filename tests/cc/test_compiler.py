"""The compiler, NVRTC and `anywarp run`, driven as their users drive them."""

import ctypes
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TOOLKIT = Path(os.environ["TOOLKIT"])
NVCC, ANYWARP = TOOLKIT / "bin/nvcc", TOOLKIT / "bin/anywarp"


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a folder ")))
        self.scratch = self.folder / "scratch"
        self.scratch.mkdir()

    def tearDown(self):
        self.assertEqual(list(self.scratch.iterdir()), [], "intermediate files were left")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)

    def call(self, *command, status=0, cwd="."):
        settings = {
            "ANYWARP_CACHE": str(self.folder / "cache"),
            "ANYWARP_DEVICE": "cpu",
            "TMPDIR": str(self.scratch),
        }
        done = subprocess.run(
            command,
            cwd=self.folder / cwd,
            env=os.environ | settings,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done


class CommandLine(Case):
    def test_version_names_anywarp_first(self):
        lines = self.call(NVCC, "--version").stdout.splitlines()
        self.assertTrue(lines[0].startswith("Anywarp"))
        self.assertIn("release 13.0, V13.0.", lines[-1])

    def test_bad_usage_is_named(self):
        self.write("a.cu", "kept")
        self.write("loop", "@loop")
        for words, named in [
            ("cc", "no input"),
            ("cc absent.cu", "absent.cu"),
            ("cc a.cu --no-such-option", "--no-such-option"),
            ("cc a.cu -arch=sm_99", "sm_99"),
            ("cc a.cu -gencode code=sm_80", "arch="),
            ("cc a.cu -rdc=perhaps", "perhaps"),
            ("cc a.cu -m32", "32-bit"),
            ("cc a.cu -o", "needs a value"),
            ("cc a.cu -o ./a.cu", "also an input"),
            ("cc --options-file loop", "includes itself"),
            ("run", ".cu file"),
            ("run absent.cu", "absent.cu"),
            ("run loop", "neither a program"),
            ("run --threads 0 a.cu", "--threads"),
            ("run --arch=sm_99 a.cu", "sm_99"),
            ("run --device", "--device"),
            ("launch", "launch"),
        ]:
            with self.subTest(words):
                self.assertIn(named, self.call(ANYWARP, *words.split(), status=2).stderr)
        self.assertEqual((self.folder / "a.cu").read_text(), "kept")

    def test_an_error_is_told_once_and_leaves_no_object(self):
        self.write("a.cu", "__device__ int f();\n__global__ void k(int *p) { *p = f(); }\n")
        done = self.call(NVCC, "-c", "a.cu", status=1)
        self.assertEqual(done.stderr.count("error"), 1)
        self.assertRegex(done.stderr, r"f\(\).*-rdc=true")
        self.assertFalse((self.folder / "a.o").exists())

    def test_floating_point_options(self):
        self.write("a.cu", "__global__ void k(float *p) { p[0] = p[1] / p[2] + p[3] * p[4]; }")
        self.write("flags", "-ptx 'a.cu'\n-use_fast_math --fmad false")
        ptx = self.call(NVCC, "@flags", "-o", "-").stdout
        self.assertIn("div.approx.ftz.f32", ptx)
        self.assertIn("mul.rn.ftz.f32", ptx)


class Architectures(Case):
    def test_needs_are_reported_at_the_users_line(self):
        self.write(
            "a.cu",
            "static_assert(__CUDA_ARCH__ == 100);\n"
            "__global__ void k(double *d, float *f, cudaTextureObject_t t) {\n"
            "    d[0] *= d[1];\n"
            "    f[0] = __shfl(f[1] / f[2], 1);\n"
            "    f[3] = tex1Dfetch<float>(t, 0);\n"
            "}\n",
        )
        told = self.call(NVCC, "-cubin", "-arch=sm_10", "-Werror", "a.cu", status=1).stderr
        self.assertRegex(told, r"a.cu:3: error: .*double.*sm_13")
        self.assertRegex(told, r"a.cu:4: error: .*shuffle.*sm_30")
        self.assertRegex(told, r"a.cu:5: error: .*texture objects.*sm_30")
        self.assertEqual(len(told.splitlines()), 3)

    def test_nine_targets_cost_one_compilation(self):
        self.write("a.cu", "__global__ void k(int *p) { *p = __shfl_down(*p, 1); }")
        numbers = 75, 80, 86, 87, 89, 90, 100, 110, 120
        flags = [f"-gencode=arch=compute_{n},code=sm_{n}" for n in numbers]
        commands = self.call(NVCC, "-v", "-fatbin", "a.cu", *flags).stderr
        self.assertEqual(commands.count("--cuda-device-only"), 1)
        self.assertIn(b"shfl.sync.down", (self.folder / "a.fatbin").read_bytes())


class SeparateCompilation(Case):
    def test_a_program_and_a_library_with_sources_of_one_name(self):
        self.write(
            "library/a.cu",
            "__managed__ int total = 1;\n"
            "static __device__ int own = 20;\n"
            "__device__ int step(int x) { return x + own++; }\n"
            "__global__ void add(int x) { total += x; }\n",
        )
        self.write(
            "a.cu",
            "extern __managed__ int total;\n"
            "static __device__ int own = 300;\n"
            "__device__ int step(int x);\n"
            "__global__ void add(int x);\n"
            "static __global__ void k() { total = step(total) + own++; add<<<1, 1>>>(4000); }\n"
            "int main() { int x = 600; cudaMemcpyToSymbol(own, &x, sizeof x);\n"
            "total++; k<<<1, 1>>>(); add<<<1, 1>>>(50000); cudaDeviceSynchronize(); "
            'printf("%d", total); }\n',
        )
        self.call(NVCC, "-dc", "-arch=sm_52", "a.cu", cwd="library")
        self.call(NVCC, "-lib", "library/a.o", "-o", "libstep.a")
        self.call(NVCC, "-dc", "-MMD", "a.cu")
        self.assertEqual((self.folder / "a.d").read_text(), "a.o : a.cu\n")
        self.assertIn("undefined", self.call(NVCC, "a.o", status=1).stderr)
        self.assertEqual(self.call(NVCC, "-run", "a.o", "-L.", "-lstep").stdout, "54622")


class CMakeProject(Case):
    def test_the_cuda_language_and_both_modules(self):
        project = Path(__file__).parent / "project"
        self.call("cmake", "-GNinja", "-S", project, "-B", ".", f"-DCMAKE_CUDA_COMPILER={NVCC}")
        self.call("ninja", "-j1")
        for program in [self.folder / "with_language", *self.folder.glob("with_module")]:
            self.assertEqual(self.call(program).stdout, "0 42\n")


class Run(Case):
    def test_a_source_is_built_again_only_when_what_it_includes_changes(self):
        self.write("a.cu", '#include "a.h"\nint main(int count, char **) { return BASE + count; }')

        def programs():
            return {path: path.stat().st_ino for path in self.folder.glob("cache/programs/*-*")}

        self.write("a.h", "#define BASE 10")
        self.call(ANYWARP, "run", "a.cu", "--threads", status=12)
        first = programs()
        self.write("a.h", "#define BASE 10")
        self.call(ANYWARP, "run", "--threads", "1", "a.cu", status=11)
        self.assertEqual(programs(), first)
        self.write("a.h", "#define BASE 20")
        self.call(ANYWARP, "run", "a.cu", status=21)
        self.assertEqual((len(first), len(programs())), (1, 1))

    def test_options_reach_a_program_as_variables(self):
        script = "echo $ANYWARP_ARCH $ANYWARP_TIMEOUT; exit 7"
        options = "--arch", "sm_35", "--timeout=0.5"
        done = self.call(ANYWARP, "run", *options, "sh", "-c", script, status=7)
        self.assertEqual(done.stdout, "sm_35 0.5\n")


class RuntimeCompilation(unittest.TestCase):
    def test_a_source_written_for_no_system_headers(self):
        nvrtc = ctypes.CDLL(str(TOOLKIT / "lib/libnvrtc.so"))

        def texts(*items):
            return (ctypes.c_char_p * len(items))(*items)

        def fetch(output):
            size = ctypes.c_size_t()
            getattr(nvrtc, f"nvrtcGet{output}Size")(program, ctypes.byref(size))
            buffer = ctypes.create_string_buffer(size.value)
            getattr(nvrtc, f"nvrtcGet{output}")(program, buffer)
            return buffer.raw

        source = (
            b'#include "../deep/types.h"\n#include <cuda_fp16.h>\n'
            b"int64_t twice(int64_t x) { return FACTOR * x; }\n"
            b"template <class T> __global__ void k(T *p) { *p = twice(*p); }"
        )
        header, name = texts(b"typedef long long int64_t;"), texts(b"../deep/types.h")
        program, symbol = ctypes.c_void_p(), ctypes.c_char_p()
        nvrtc.nvrtcCreateProgram(ctypes.byref(program), source, None, 1, header, name)
        nvrtc.nvrtcAddNameExpression(program, b"&k<int64_t>")
        self.assertEqual(nvrtc.nvrtcCompileProgram(program, 1, texts(b"-o=file")), 5)
        options = texts(b"-default-device", b"-D FACTOR=2", b"-arch", b"sm_86")
        self.assertEqual(nvrtc.nvrtcCompileProgram(program, 4, options), 0, fetch("ProgramLog"))
        nvrtc.nvrtcGetLoweredName(program, b"&k<int64_t>", ctypes.byref(symbol))
        self.assertEqual(symbol.value, b"_Z1kIxEvPT_")
        self.assertIn(b".entry _Z1kIxEvPT_", fetch("PTX"))
        self.assertIn(b".target sm_86", fetch("CUBIN"))
        nvrtc.nvrtcDestroyProgram(ctypes.byref(program))


if __name__ == "__main__":
    unittest.main()
