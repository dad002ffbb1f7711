"""Compares Free Pascal, the IR interpreter and the ROMs of each level on random programs.

A program on which they disagree is reduced and saved. Status: 0 all agree, 1 some do not.
"""
import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from compare import INTERPRETER, LEVELS, Comparer
from generate import generate
from reduce import reduce
from tree import render

BUILD = Path(__file__).resolve().parents[2] / "build"
BATCH = 40


def examine(options, seeds):
    texts = [render(generate(seed)) for seed in seeds]
    with closing(Comparer(options.nespas, options.cache)) as comparer:
        comparer.prepare(texts)
        return [(seed, comparer.first_disagreement(text, options.ways)) for seed, text in zip(seeds, texts)]


def save(options, seed, found, should_reduce):
    tree, path = generate(seed), options.keep / f"seed{seed}.pas"
    options.keep.mkdir(parents=True, exist_ok=True)
    path.write_text(render(tree))
    if should_reduce:
        with closing(Comparer(options.nespas)) as comparer:
            check = partial(comparer.check, found.way, found.reference, seconds=2)
            path.write_text(reduce(tree, lambda text: check(text) == found))
    return path


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--nespas", type=lambda path: Path(path).resolve(), default=BUILD / "nespas")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=10000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--ways", type=lambda text: text.split(","), default=[INTERPRETER, *LEVELS],
                        help="as in --ways=interpret,-O2")
    parser.add_argument("--reduce", type=int, default=3, metavar="N", help="reduce the first N failures")
    parser.add_argument("--stop", type=int, default=20, metavar="N", help="stop after the batch with the Nth failure")
    parser.add_argument("--keep", type=Path, default=BUILD / "random", help="the folder for failing programs")
    parser.add_argument("--cache", type=Path, help="a folder that remembers what Free Pascal printed")
    parser.add_argument("--step", type=int, default=1, help="with 16, only one kind of program: see generate()")
    parser.add_argument("--print", type=int, metavar="SEED", help="only print this program")
    return parser.parse_args()


def main():
    options = parse_options()
    if options.print is not None:
        print(render(generate(options.print)), end="")
        return 0
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)
    seeds, done, failures = range(options.first, options.first + options.count * options.step, options.step), 0, 0
    batches = [seeds[start:start + BATCH] for start in range(0, len(seeds), BATCH)]
    with ProcessPoolExecutor(options.jobs) as pool:
        for results in pool.map(partial(examine, options), batches):
            done += len(results)
            for seed, found in results:
                if found:
                    failures += 1
                    print(f"{save(options, seed, found, failures <= options.reduce)}: {found}", flush=True)
            if failures >= options.stop:
                pool.shutdown(cancel_futures=True)
                break
    print(f"{done - failures} of {done} programs agree")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
