#!/usr/bin/python3
"""Solves bench_ways's maze with scikit-fmm, and compares the time and the answer.

usage: ways_peer.py BENCH_WAYS      It needs python3-scikit-fmm.
"""
import re
import subprocess
import sys
import tempfile
import timeit

import numpy
import skfmm

CELLS = 1024
CELL = 8


def main(bench: str) -> None:
    with tempfile.NamedTemporaryFile() as file:
        said = subprocess.run([bench, "field", file.name], check=True, capture_output=True, text=True).stdout
        free, distance, ours = numpy.loadtxt(file.name).T.reshape(3, CELLS, CELLS)
    print(said, end="")
    our_ms = float(re.findall(r"([\d.]+) ms", said)[0])
    level = numpy.ma.MaskedArray(numpy.ascontiguousarray(distance), numpy.ascontiguousarray(free == 0))
    for order in (1, 2):
        ms = 1000 * min(timeit.repeat(lambda: skfmm.distance(level, dx=CELL, order=order), number=1, repeat=3))
        theirs = skfmm.distance(level, dx=CELL, order=order)
        errors = 100 * abs(ours / theirs - 1)[theirs > 0].compressed()
        print(f"scikit-fmm, order {order}: {ms:.0f} ms, x{ms / our_ms:.1f}; the answers differ by {errors.mean():.2f}%"
              f" in the mean, and by at most {numpy.percentile(errors, 99):.2f}% in 99 cells of 100")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
