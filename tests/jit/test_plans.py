"""Speed comes from the plan, and a right answer does not show it. This reads it from the dump."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ANYWARP = sys.argv.pop(1)


class Plans(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as cache:
            dump = subprocess.run(
                [ANYWARP, "run", "--device", "cpu", Path(__file__).with_name("plans.cu")],
                env={**os.environ, "ANYWARP_CACHE": cache, "ANYWARP_DUMP": "planning"},
                capture_output=True,
                text=True,
                check=True,
            ).stderr
        parts = re.split(r"^function (\w+)\n", dump, flags=re.MULTILINE)
        cls.plans = dict(zip(parts[1::2], parts[2::2], strict=True))

    def address_shapes(self, kernel):
        plan = self.plans[kernel]
        shapes = dict(re.findall(r"(%\d+):\w+ = .*; (.*)", plan))
        return [shapes[name] for name in re.findall(r"(?:LOAD|STORE)\S* (%\d+)", plan)]

    def test_regular_kernels_need_no_gather(self):
        for kernel in ("bounded", "tiled", "shuffled"):
            shapes = self.address_shapes(kernel)
            self.assertGreaterEqual(len(shapes), 2, kernel)
            self.assertEqual([s for s in shapes if not s.startswith("rows")], [], kernel)

    def test_an_index_over_the_warp_size_is_uniform(self):
        self.assertRegex(self.plans["bounded"], r"LOAD.*; rows 1, align 0\n")

    def test_a_thread_index_cannot_wrap(self):
        self.assertNotIn("may wrap", self.plans["bounded"])

    def test_a_test_of_whole_warps_does_not_diverge(self):
        self.assertIn("diverges", self.plans["bounded"])
        self.assertNotIn("diverges", self.plans["tiled"])
        self.assertNotIn("diverges", self.plans["shuffled"])

    def test_only_kernels_that_wait_have_points(self):
        self.assertEqual(self.plans["tiled"].count("resumes"), 1)
        self.assertNotIn("resumes", self.plans["shuffled"])

    def test_a_grid_stride_loop_yields(self):
        self.assertIn("PAUSE[1]", self.plans["strided"])

    def test_only_gather_loops_run_by_lane(self):
        self.assertIn("by lane", self.plans["chased"])
        self.assertNotIn("by lane", self.plans["strided"])


unittest.main()
