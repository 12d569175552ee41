"""`anywarp run` on programs that were linked with another CUDA runtime."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(os.environ.get("TOOLKIT_ROOT", "build")).absolute()
NVCC = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"), "bin/nvcc")

# Has the names and strings by which NVIDIA's runtime is recognised, and answers with a failure.
IMITATION = """
const char *traces[] = {"cudaErrorCudartUnloading", "/cudart.shm.%x"};
int cudaGetExportTable(void) { return 35; }
int cudaRuntimeGetVersion(int *version) { return 35; }
int cudaGetDeviceCount(int *count) { return 35; }
int cudaOwnHelper(void) { return 7; }
"""
RELEASES = {
    11: IMITATION,
    12: IMITATION + "int cudaGetDeviceProperties_v2(void) { return 35; }",
    13: IMITATION + "int cudaMemGetDefaultMemPool(void) { return 35; }",
}
# Calls from a constructor, as registration does.
CALLER = """
#include <stdio.h>
int cudaRuntimeGetVersion(int *), cudaGetDeviceCount(int *);
__attribute__((constructor)) static void call(void) {
    int version = 0, count = 0;
    int status = cudaRuntimeGetVersion(&version) | cudaGetDeviceCount(&count);
    printf("%d %d %d\\n", status, version, count);
}
"""
MAIN = "int main(void) { return 0; }"
ANSWERS = {12: "0 12090 1\n", 13: "0 13000 1\n"}


class Programs(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def build(self, compiler, suffix, name, sources, *flags):
        files = [self.folder / f"{name}{i}{suffix}" for i in range(len(sources))]
        for file, source in zip(files, sources, strict=True):
            file.write_text(source)
        subprocess.run([compiler, *files, *flags, "-o", name], cwd=self.folder, check=True)
        return self.folder / name

    def launch(self, *command, **variables):
        variables |= {"ANYWARP_DEVICE": "cpu", "ANYWARP_CACHE": str(self.folder / "cache")}
        return subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)

    def expect(self, output, *command):
        done = self.launch(ROOT / "bin/anywarp", "run", *command)
        self.assertEqual((done.stdout, done.stderr, done.returncode), (output, "", 0))

    def expect_refusal(self, program, *phrases):
        done = self.launch(ROOT / "bin/anywarp", "run", program)
        self.assertEqual((done.stdout, done.returncode), ("", 2))
        for phrase in phrases:
            self.assertIn(phrase, done.stderr)


class Imitations(Programs):
    def cc(self, name, sources, *flags):
        compiler = os.environ.get("CC", "cc")
        return self.build(compiler, ".c", name, sources, "-fpatchable-function-entry=16", *flags)

    def test_a_static_runtime_is_redirected_to_its_release(self):
        main = "int cudaOwnHelper(void); int main(void) { return cudaOwnHelper() != 7; }"
        for release, position in ((12, "-no-pie"), (13, "-pie")):
            program = self.cc("app", [RELEASES[release], CALLER, main], position)
            self.assertEqual(self.launch(program).stdout, "35 0 0\n")
            self.expect(ANSWERS[release], program)
        self.expect(ANSWERS[13], "/bin/sh", "-c", '"$0"; true', program)

    def test_the_programs_own_function_of_the_same_name_is_spared(self):
        main = """static int cudaGetDeviceCount(void) { return 7; }
                  int main(void) { return cudaGetDeviceCount() != 7; }"""
        for sources in ([main, CALLER, RELEASES[12]], [RELEASES[12], CALLER, main]):
            self.expect(ANSWERS[12], self.cc("app", sources, "-fvisibility=hidden"))

    def test_a_function_too_short_for_a_jump_is_named_and_spared(self):
        flags = ("-Os", "-fpatchable-function-entry=0")
        program = self.cc("app", [RELEASES[13], CALLER, MAIN], *flags)
        done = self.launch(ROOT / "bin/anywarp", "run", program)
        self.assertEqual((done.stdout, done.returncode), ("35 0 0\n", 0))
        self.assertIn("no room for a jump", done.stderr)

    def test_libraries_are_redirected_before_their_constructors(self):
        library = self.cc("libinner.so", [RELEASES[13], CALLER], "-shared", "-fPIC")
        self.expect(ANSWERS[13], self.cc("linked", [MAIN], "-Wl,--no-as-needed", library))
        opener = f'#include <dlfcn.h>\nint main(void) {{ return !dlopen("{library}", RTLD_NOW); }}'
        self.expect(ANSWERS[13], self.cc("opener", [opener], "-ldl"))

    def test_a_shared_runtime_is_replaced_even_on_the_programs_rpath(self):
        for release, answer in ANSWERS.items():
            soname = f"libcudart.so.{release}"
            flags = ("-shared", "-fPIC", f"-Wl,-soname,{soname},--default-symver")
            library = self.cc(soname, [IMITATION], *flags)
            for kind in ("enable", "disable"):
                search = f"-Wl,--{kind}-new-dtags,-rpath,{self.folder}"
                self.expect(answer, self.cc("app", [CALLER, MAIN], library, search))

    def test_what_cannot_run_gets_the_cause_and_the_remedy(self):
        stripped = self.cc("stripped", [RELEASES[13], CALLER, MAIN], "-s")
        self.expect_refusal(stripped, "stripped", "-cudart shared")
        old = self.cc("old", [RELEASES[11], CALLER, MAIN])
        self.expect_refusal(old, "older than 12", "anywarp cc")

    def test_our_static_library_finds_the_shared_one(self):
        program = self.cc("ours", [CALLER, MAIN], ROOT / "lib/libcudart_static.a", "-ldl", "-s")
        self.expect(ANSWERS[13], program)
        self.assertEqual(self.launch(program).stdout, ANSWERS[13])

    def test_our_static_library_survives_without_the_shared_one(self):
        no_libraries = "void *dlopen(const char *name, int flags) { return 0; }"
        program = self.cc("alone", [CALLER, MAIN, no_libraries], ROOT / "lib/libcudart_static.a")
        done = self.launch(program)
        self.assertEqual(done.stdout, "35 0 0\n")
        self.assertEqual(done.stderr.count("ANYWARP_HOME"), 1)


@unittest.skipUnless(NVCC.exists(), "NVIDIA's nvcc is not installed")
class RealToolkit(Programs):
    def test_separately_compiled_kernels_and_managed_variables(self):
        callee = "__device__ int twice(int x) { return 2 * x; }"
        caller = """
            __device__ int twice(int);
            __managed__ int value = 20;
            __global__ void kernel() { value = twice(value); }
            int main() {
                value++;
                kernel<<<1, 1>>>();
                return cudaDeviceSynchronize() || value != 42;
            }"""
        self.expect(
            "", self.build(NVCC, ".cu", "app", [callee, caller], "-rdc=true", "-arch=sm_80")
        )

    def test_a_program_without_ptx_gets_the_flag(self):
        source = "__global__ void kernel() {} int main() { kernel<<<1, 1>>>(); }"
        program = self.build(NVCC, ".cu", "app", [source], "-gencode=arch=compute_86,code=sm_86")
        self.expect_refusal(program, "no PTX", "-gencode arch=compute_86,code=compute_86")


if __name__ == "__main__":
    unittest.main()
