"""`anywarp check` on planted bugs, on correct programs that look like them, and its reports."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ANYWARP = Path(os.environ["ANYWARP_ROOT"]).resolve() / "bin/anywarp"


class Check(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(cls.scratch.cleanup)
        cls.folder = Path(cls.scratch.name)

    def anywarp(self, *arguments, cwd=None):
        environment = {**os.environ, "ANYWARP_CACHE": str(self.folder / "cache")}
        environment.pop("ANYWARP_DEVICE", None)
        return subprocess.run(
            [ANYWARP, *arguments],
            cwd=cwd or self.folder,
            env=environment,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def build(self, name, flags=("-lineinfo", "-g")):
        program = self.folder / (Path(name).stem + "".join(flags))
        if not program.exists():
            done = self.anywarp("cc", HERE / name, "-arch=sm_80", *flags, "-o", program)
            self.assertEqual(done.returncode, 0, done.stderr)
        return program

    def check(self, *arguments):
        done = self.anywarp("check", "--json", "report.json", *arguments)
        findings = json.loads((self.folder / "report.json").read_text())["findings"]
        self.assertEqual(done.returncode, 1 if findings else 0, done.stderr)
        return done, findings

    def test_planted_bugs(self):
        for source in sorted(HERE.glob("bugs/*.cu")):
            with self.subTest(source.name):
                lines = source.read_text().splitlines()
                kind = lines[0].removeprefix("// expect: ")
                done, findings = self.check(self.build(source))
                if kind == "clean":
                    self.assertEqual((done.stdout, findings), ("ok\n", []))
                    continue
                self.assertEqual({finding["kind"] for finding in findings}, {kind}, done.stderr)
                for finding in findings:
                    self.assertIn("// BUG", lines[finding["line"] - 1], done.stderr)

    def run_scenarios(self, name):
        text = (HERE / name).read_text()
        expected = {scenario: set() for scenario in re.findall(r"SCENARIO\((\w+)\)", text)}
        for number, line in enumerate(text.splitlines(), 1):
            if mark := re.search(r"; +// ([\w, ]+): ([\w-]+)$", line):
                for scenario in mark[1].split(", "):
                    expected[scenario].add((mark[2], number))
        for scenario, wanted in expected.items():
            with self.subTest(scenario):
                done, findings = self.check(self.build(name), scenario)
                found = {
                    (f["kind"], side["line"]) for f in findings for side in (f, f.get("other", f))
                }
                self.assertEqual(found, wanted, done.stderr)

    def test_memory(self):
        self.run_scenarios("memory.cu")

    def test_order(self):
        self.run_scenarios("order.cu")

    def test_a_finding_names_the_thread_and_the_allocation(self):
        done, (finding,) = self.check(HERE / "bugs/use_after_free.cu")
        self.assertEqual(finding["kernel"], "evaluate(Model, float*)")
        self.assertEqual(finding["memory"], "a 512-byte device allocation")
        self.assertEqual((finding["block"], finding["count"]), ([0, 0, 0], 128))
        self.assertIn("cudaMalloc(&device", finding["allocated"]["source"])
        self.assertEqual(finding["freed"]["source"], "cudaFree(table);")
        self.assertIn("model.weights[threadIdx.x]", done.stderr)

    def test_without_line_information(self):
        done, (finding,) = self.check(self.build("bugs/read_past_matrix.cu", ()))
        self.assertIsNone(finding["line"])
        self.assertEqual(finding["thread"], [15, 4, 0])
        self.assertIn(f"line {finding['ptx_line']} of the PTX", done.stderr)

    def test_debug_build(self):
        program = self.build("order.cu", ("-G",))
        self.assertEqual(self.check(program, "compare_and_swap")[1], [])
        self.assertEqual(self.check(program, "no_fence")[1][0]["kind"], "global-race")

    def test_only_memory(self):
        for name, kinds in ("inter_block_race", []), ("write_into_neighbour", ["out-of-bounds"]):
            _, findings = self.check("--only", "memory", self.build(f"bugs/{name}.cu"))
            self.assertEqual([finding["kind"] for finding in findings], kinds)

    def test_suppressions(self):
        program = self.build("bugs/inter_block_race.cu")
        for rule, left in {
            "global-race inter_block_race.cu:14": 0,
            "* sum": 0,
            "global-race inter_block_race.cu:1": 1,
            "global-race race.cu:14": 1,
            "shared-race sum": 1,
        }.items():
            with self.subTest(rule):
                (self.folder / "rules").write_text(f"# Intended.\n\n{rule}\n")
                self.assertEqual(len(self.check("--suppressions", "rules", program)[1]), left)

    def test_sarif(self):
        report = self.folder / "report.sarif"
        self.anywarp("check", "--sarif", report, self.build("bugs/divergent_barrier.cu"), cwd=HERE)
        (result,) = json.loads(report.read_text())["runs"][0]["results"]
        self.assertEqual(result["ruleId"], "barrier-divergence")
        places = [p["physicalLocation"] for p in result["locations"] + result["relatedLocations"]]
        self.assertEqual({place["region"]["startLine"] for place in places}, {15, 18})
        self.assertEqual(places[0]["artifactLocation"]["uri"], "bugs/divergent_barrier.cu")

    def test_usage(self):
        (self.folder / "bad").write_text("race here\n")
        for arguments, message in {
            (): "needs a .cu file",
            ("--only", "races", "true"): "--only takes memory",
            ("--device", "gpu", "true"): "runs on the CPU",
            ("--suppressions", "bad", "true"): "bad:1: expected a kind",
            ("--json", "app.cu", "true"): "will not write",
        }.items():
            done = self.anywarp("check", *arguments)
            self.assertEqual(done.returncode, 2, arguments)
            self.assertIn(message, done.stderr)
        done = self.anywarp("check", "sh", "-c", "exit 7")
        self.assertEqual(done.returncode, 7)
        self.assertIn("nothing was checked", done.stderr)


if __name__ == "__main__":
    unittest.main()
