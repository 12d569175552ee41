"""A huge kernel first gets rough code, and good code once that will pay."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ANYWARP = sys.argv.pop(1)
GENERATOR = Path(__file__).resolve().parents[2] / "bench/make-huge-kernel"

# 9,000 operations. The second launch is large, but skips them.
WARMING = """
#include <cstdio>
__global__ void mix(unsigned *x, int turns) {
    unsigned v = threadIdx.x;
#pragma unroll 1
    for (int turn = 0; turn < turns; turn++) { STEPS }
    x[blockIdx.x * 32 + threadIdx.x] = v;
}
int main() {
    unsigned *x, first;
    cudaMallocManaged(&x, 4 << 22);
    mix<<<1, 32>>>(x, 2);
    cudaDeviceSynchronize();
    first = x[7];
    x[7] = 0;
    mix<<<1 << 17, 32>>>(x, 0);
    mix<<<1, 32>>>(x, 2);
    cudaDeviceSynchronize();
    puts(x[7] == first ? "ok" : "wrong");
}
""".replace("STEPS", "".join(f"v ^= (v + {i}) >> 3;\n" for i in range(3000)))


def run(source):
    """Returns what the program printed, and how many times it compiled a kernel."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "huge.cu")
        path.write_text(source)
        done = subprocess.run(
            [ANYWARP, "run", "--device", "cpu", "--threads", "1", path],
            env={**os.environ, "ANYWARP_CACHE": folder, "ANYWARP_DUMP": "planning"},
            capture_output=True,
            text=True,
            check=True,
        )
    return done.stdout, done.stderr.count("function ")


class HugeKernels(unittest.TestCase):
    def test_rough_code_is_right(self):
        source = subprocess.check_output([sys.executable, GENERATOR, "2500"], text=True)
        self.assertEqual(run(source), ("ok\n", 1))

    def test_a_large_launch_gets_good_code(self):
        self.assertEqual(run(WARMING), ("ok\n", 2))


unittest.main()
