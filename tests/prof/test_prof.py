"""anywarp prof, as its users run it."""

import csv
import json
import os
import re
import resource
import subprocess
import tempfile
import unittest
from html.parser import HTMLParser
from pathlib import Path

ANYWARP = Path(os.environ["ANYWARP_ROOT"], "bin/anywarp")
HERE = Path(__file__).parent
SCENES = HERE / "scenes.cu"
FOLDER = tempfile.TemporaryDirectory()
WORK = Path(FOLDER.name)
PROGRAM = WORK / "scenes"


def setUpModule():
    os.environ["ANYWARP_CACHE"] = str(WORK / "cache")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    command = [ANYWARP, "cc", "-arch=sm_75", "-lineinfo", SCENES, "-lcuda", "-o", PROGRAM]
    subprocess.run(command, check=True)


def tearDownModule():
    FOLDER.cleanup()


def prof(*arguments, status=0, **options):
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    command = [ANYWARP, "prof", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=WORK, check=False, **options)
    assert done.returncode == status, done.stderr
    return done


def report(*arguments, **options):
    prof("--json", "report.json", *arguments, **options)
    return json.loads((WORK / "report.json").read_text())


def blocks(found):
    return [launch["grid"][0] for launch in found["launches"]]


def marked_line(word):
    lines = SCENES.read_text().splitlines()
    return next(n for n, line in enumerate(lines, 1) if word in line.partition("//")[2])


class Counters(unittest.TestCase):
    def assert_counts(self, launch, expected):
        self.assertEqual({name: launch["counters"][name] for name in expected}, expected)

    def test_equal_a_real_gpus(self):
        sources = sorted((HERE / "counters").glob("*.cu"))
        self.assertTrue(sources)
        for source in sources:
            with self.subTest(source.name):
                (launch,) = report(source)["launches"]
                self.assert_counts(launch, json.loads(source.with_suffix(".json").read_text()))

    def known(self, name):
        return report(PROGRAM, "ptx", HERE / "known.ptx", name)["launches"][0]

    def test_instructions(self):
        each = 7 + 3 * 4 + 4 + 1
        expected = {
            "warps_launched": 4,
            "inst_executed": 4 * each + 2,
            "inst_issued": 4 * each + 2,
            "thread_inst_executed": 96 * each + 16,
            "branches": 4 * 4,
            "divergent_branches": 2,
            "barriers": 4,
            "atomics": 16,
            "flops_fp16": 96 * 2,
            "flops_fp32": 96 * 3 * 2,
            "flops_fp64": 16,
        }
        self.assert_counts(self.known("arithmetic"), expected)

    def test_generic_guarded_and_wide_accesses(self):
        launch = self.known("spaces")
        expected = {
            "gld_requests": 4 + 4,
            "gld_sectors": 2 * 36 + 4,
            "gst_requests": 2,
            "gst_sectors": 2,
            "shared_ld_requests": 2 + 4,
            "shared_ld_conflicts": 2 * 3,
            "shared_st_conflicts": 0,
            "local_ld_requests": 2,
            "inst_issued": launch["counters"]["inst_executed"] + 6,
        }
        self.assert_counts(launch, expected)

    def test_a_long_row_of_accesses(self):
        warps = (range(32), range(32, 48))
        sectors = sum(len({4 * k * t // 32 for t in w}) for w in warps for k in range(1, 11))
        self.assert_counts(self.known("many"), {"gld_requests": 40, "gld_sectors": 2 * sectors})

    def test_one_list_names_them_everywhere(self):
        names = list(self.known("many")["counters"])
        listed = re.findall(r"  (\w+) +(.+)", prof("--help").stdout.partition("Counters:")[2])
        self.assertEqual([name for name, _ in listed], names)
        page = (HERE.parent.parent / "docs/prof.md").read_text().partition("## Counters")[2]
        self.assertEqual(
            re.findall(r"^\| `(\w+)` \| (.+) \|$", page.split("\n## ")[0], re.M), listed
        )


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


class Formats(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        files = ["--json=all.json", "--csv", "all.csv", "--trace", "trace", "--html", "all.html"]
        cls.done = prof(*files, PROGRAM, "streams")
        cls.found = json.loads((WORK / "all.json").read_text())

    def test_the_programs_output_appears_once(self):
        self.assertEqual(self.done.stdout, "0 1 1 0\n")

    def test_nvtx_is_idle_in_a_plain_run(self):
        self.assertEqual(subprocess.check_output([PROGRAM, "streams"]), b"-2 -2 -2 -2\n")

    def test_table_and_advice(self):
        text = self.done.stderr
        self.assertIn("Times on the CPU", text)
        self.assertRegex(text, r"s +3 .* void tidy<1>\(int\*\)")
        self.assertRegex(text, r"1.02 kB  \[memcpy HtoD\]")
        self.assertIn(f"scenes.cu:{marked_line('uncoalesced')}: uncoalesced global load", text)

    def test_advice_names_the_line(self):
        advice = {kernel["kernel"]: kernel["advice"] for kernel in self.found["kernels"]}
        self.assertEqual(advice["void tidy<1>(int*)"], [])
        kinds = ["uncoalesced-access", "bank-conflicts", "local-memory", "divergence"]
        expected = {(kind, marked_line(kind)) for kind in kinds} | {("low-occupancy", None)}
        given = {(each["kind"], each["line"]) for each in advice["sloppy(int*)"]}
        self.assertLessEqual(expected, given)

    def test_occupancy_follows_the_card(self):
        older = report("--arch", "sm_75", "--no-counters", PROGRAM, "streams")
        self.assertEqual(self.found["launches"][0]["occupancy_percent"], 100 * 4 * 64 // 2048)
        self.assertEqual(older["launches"][0]["occupancy_percent"], 100 * 1 * 64 // 1024)

    def test_json(self):
        launches, copies = self.found["launches"], self.found["copies"]
        self.assertEqual([each["stream"] for each in launches], [1, 2, 2, 2])
        self.assertEqual([each["counters"]["gst_sectors"] for each in launches[1:]], [16, 32, 48])
        self.assertEqual(
            [(each["name"], each["bytes"]) for each in copies],
            [("[memset]", 4096), ("[memcpy HtoD]", 1024), ("[memcpy DtoH]", 64)],
        )
        for before, after in zip(launches[1:], [*launches[2:], copies[2]], strict=True):
            self.assertLessEqual(before["start_ns"] + before["duration_ns"], after["start_ns"])
        for kernel in self.found["kernels"]:
            by_line = sum(line["counters"]["inst_executed"] for line in kernel["lines"])
            self.assertEqual(by_line, kernel["counters"]["inst_executed"])

    def test_csv(self):
        with (WORK / "all.csv").open(newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["kind"] == "kernel"]
        for row, launch in zip(rows, self.found["launches"], strict=True):
            self.assertEqual(row["name"], launch["kernel"])
            self.assertEqual({n: int(row[n]) for n in launch["counters"]}, launch["counters"])

    def test_trace(self):
        events = json.loads((WORK / "trace").read_text())["traceEvents"]
        tracks = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
        named = {event["name"]: event for event in events}
        outer, inner, kernel = named['outer "<b>"'], named["inner"], named["sloppy(int*)"]
        self.assertEqual(tracks[kernel["tid"]], "Stream 1")
        self.assertEqual(kernel["dur"], self.found["launches"][0]["duration_ns"] / 1000)
        for held in (inner, kernel, named["wide é€"]):
            self.assertLess(outer["ts"], held["ts"])
            self.assertLess(held["ts"] + held["dur"], outer["ts"] + outer["dur"])
        self.assertNotEqual(named["overlapping"]["tid"], named["wide é€"]["tid"])
        self.assertEqual(named["queued"]["ph"], "i")

    def test_html_keeps_text_as_text(self):
        page = Page((WORK / "all.html").read_text())
        for text in ("</td><script>&", 'outer "<b>"', "tidy<1>(int*)", "Stream 2"):
            self.assertIn(text, page.text)
        for tag, attributes in page.tags:
            self.assertNotIn(tag, ("script", "link", "img"))
            self.assertTrue(attributes.get("href", "#").startswith("#"))
        self.assertEqual(sum(a.get("class") == "kernel" for _, a in page.tags), 4)


class Runs(unittest.TestCase):
    def test_start_and_stop(self):
        for steps, expected in {"k+k-k": [2], "k-k+k": [1, 3], "+k-k+k": [1, 3]}.items():
            found = report(PROGRAM, "steered", steps)
            self.assertEqual(blocks(found), expected)
            stores = sum(line["counters"]["gst_requests"] for line in found["kernels"][0]["lines"])
            self.assertEqual(stores, 4 * sum(expected))

    def test_graphs_show_each_launch(self):
        self.assertEqual(blocks(report(PROGRAM, "graph")), [1, 1, 1])

    def test_both_runs_get_the_input(self):
        (WORK / "input").write_text("kk\n")
        with (WORK / "input").open() as file:
            for options in ({"input": "kk\n"}, {"stdin": file}):
                launches = report(PROGRAM, "input", **options)["launches"]
                self.assertEqual([each["counters"]["warps_launched"] for each in launches], [4, 8])

    def test_a_program_that_cannot_be_repeated(self):
        token = WORK / "token"
        token.touch()
        self.assertIn("1 of 1 launches have no counters", prof(PROGRAM, "once", token).stderr)
        token.touch()
        (launch,) = report("--no-times", PROGRAM, "once", token)["launches"]
        self.assertEqual((launch["duration_ns"], launch["counters"]["gst_requests"]), (None, 4))

    def test_the_status_is_the_programs(self):
        for scene, status in (("reset", 7), ("crash", 134)):
            (launch,) = report(PROGRAM, scene, status=status)["launches"]
            self.assertEqual(launch["counters"]["gst_requests"], 4)

    def test_timing_by_events_as_on_a_gpu(self):
        options = {"env": os.environ | {"ANYWARP_PROF_EVENTS": "1"}}
        found = report("--no-counters", PROGRAM, "streams", **options)
        self.assertEqual([each["stream"] for each in found["launches"]], [1, 2, 2, 2])
        self.assertEqual(found["launches"][0]["kernel"], "sloppy(int*)")
        self.assertEqual(
            [(each["name"], each["bytes"]) for each in found["copies"]],
            [("[memset]", 4096), ("[memcpy HtoD]", 1024), ("[memcpy DtoH]", 64)],
        )
        self.assertTrue(all(0 < each["duration_ns"] < 1e11 for each in found["launches"]))
        self.assertEqual(blocks(report(PROGRAM, "reset", status=7, **options)), [1])
        found = report("--no-counters", PROGRAM, "graph", **options)
        self.assertEqual([each["name"] for each in found["calls"]], ["[graph]"] * 3)

    def test_bad_usage(self):
        for message, arguments in {
            "needs a .cu file": [],
            "has no option --fast": ["--fast", PROGRAM],
            "--json needs a value": ["--json"],
            "cannot write absent/x": ["--html", "absent/x", PROGRAM],
            "over the program": ["--json", PROGRAM, PROGRAM],
            "needs times": ["--no-times", "--trace", "x", PROGRAM],
            "no such file": ["absent"],
        }.items():
            self.assertIn(message, prof(*arguments, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
