"""Compares a driver's results for each instruction form with those recorded on a GPU.

    python3 -m tests.instructions.run build/lib/libanywarp.so [GROUP...]
    python3 -m tests.instructions.run libcuda.so.1 --record tests/instructions/recorded [GROUP...]

Every form runs with a different case in each lane. The engine has other paths for operands that a
warp shares and for immediates, so forms run in those ways too: some of them, or with --full, all.
"""

import argparse
import re
import sys
from pathlib import Path

from . import bounds, forms, kernels, matrices, recording
from .driver import Device
from .kernels import Trial
from .operands import CASES, ROWS, Dice

SAMPLE_STEP = 11


def describe(form, case, got, wanted):
    operands = ", ".join(f"{operand:#x}" for operand in kernels.operands_of(form, case))
    return f"of {operands} gave {got:#x}, not {wanted:#x}"


def difference(form, cases, ours, wanted):
    """Says how two sets of results differ in some cases, if they do."""
    if form.approximate:
        case = bounds.first_failure(form, cases, ours, wanted)
    else:
        part = slice(cases.start, cases.stop)
        if recording.digest_of(form, ours[part]) == recording.digest_of(form, wanted[part]):
            return None
        one = [[recording.digest_of(form, r[i : i + 1]) for r in (ours, wanted)] for i in cases]
        case = next(i for i, (left, right) in zip(cases, one, strict=True) if left != right)
    return None if case is None else describe(form, case, ours[case], wanted[case])


def immediate_trials(form):
    """With immediates from each position on. Along a row, only the first operand changes."""
    dice = Dice(form.text)
    for first in range(min(len(form.operands), 3)):
        row = dice.pick(ROWS) if first else dice.below(CASES // 32)
        yield Trial(form, first, 32 * row + dice.below(32))


def results_of(device, some_forms, **options):
    results = kernels.run(device, [Trial(form) for form in some_forms], **options)
    return dict(zip(some_forms, results, strict=True))


def compare(results, wanted, way):
    for form, values in results.items():
        if problem := difference(form, range(CASES), values, wanted[form]):
            yield f"{form.text}{way}: {problem}"


def check_forms(device, group, full):
    """Yields a message for each failure."""
    all_forms = list(forms.GROUPS[group]())
    wanted = results = results_of(device, all_forms)
    if group == "approximate":
        wanted = dict(zip(all_forms, recording.read_values(all_forms), strict=True))
        yield from compare(results, wanted, "")
        flushing = [form for form in all_forms if re.search(r"(ftz|tanh.approx).f32", form.text)]
        yield from compare(results_of(device, flushing), wanted, ", where all else flushes")
    else:
        digests = recording.read_digests(group)
        for form, values in results.items():
            if recording.digest_of(form, values) != digests.get(form.text):
                yield f"{form.text}: differs from the recording"

    sample = all_forms if full else all_forms[::SAMPLE_STEP]
    yield from compare(results_of(device, sample, uniform=True), wanted, ", with uniform operands")
    trials = [trial for form in sample for trial in immediate_trials(form)]
    for trial, values in zip(trials, kernels.run(device, trials), strict=True):
        row = trial.case // 32 * 32
        cases = range(row, row + 32) if trial.first_immediate else range(trial.case, trial.case + 1)
        if problem := difference(trial.form, cases, values, wanted[trial.form]):
            yield f"{trial.form.text}, immediate from operand {trial.first_immediate}: {problem}"


def matrix_digests(device, group):
    cases = list(matrices.GROUPS[group]())
    return {
        case.text: recording.digest(data)
        for case, data in zip(cases, matrices.run(device, cases), strict=True)
    }


def check_matrices(device, group):
    digests = recording.read_digests(group)
    for text, value in matrix_digests(device, group).items():
        if value != digests.get(text):
            yield f"{text}: differs from the recording"


def record(device, group, folder):
    if group in matrices.GROUPS:
        digests = matrix_digests(device, group)
    else:
        all_forms = list(forms.GROUPS[group]())
        results = list(kernels.run(device, list(map(Trial, all_forms)), on_h100=True))
        digests = {
            f.text: recording.digest_of(f, values)
            for f, values in zip(all_forms, results, strict=True)
        }
        if group == "approximate":
            recording.write_values(folder, results)
    recording.write_digests(folder, group, device.name, digests)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("library")
    parser.add_argument("groups", nargs="*", default=[*forms.GROUPS, *matrices.GROUPS])
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--record", type=Path, metavar="FOLDER")
    options = parser.parse_intermixed_args()
    device, failures = Device(options.library), 0
    for group in options.groups:
        if options.record:
            record(device, group, options.record)
            continue
        is_matrix = group in matrices.GROUPS
        for message in (
            check_matrices(device, group) if is_matrix else check_forms(device, group, options.full)
        ):
            print(message, flush=True)
            failures += 1
        print(f"{group}: {len(recording.read_digests(group))} forms checked", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
