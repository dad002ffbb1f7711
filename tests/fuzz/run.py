"""Builds the fuzzers and runs them one after another. fuzz.h says how to add one."""
import argparse
import itertools
import re
import resource
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TARGETS = sorted(path.stem.removesuffix("_fuzz") for path in HERE.glob("*_fuzz.c"))


def write_seeds(name, corpus):
    corpus.mkdir(parents=True, exist_ok=True)
    bundles = []
    for line in re.findall(r"^// Seed: (.*)", (HERE / f"{name}_fuzz.c").read_text(), re.MULTILINE):
        matches = [sorted(ROOT.glob(pattern)) for pattern in line.split()]
        if not all(matches):
            sys.exit(f"{name}_fuzz.c: no file matches the seed '{line}'")
        bundles += itertools.product(*matches)
    for number, paths in enumerate(bundles):
        (corpus / f"seed-{number}").write_bytes(
            b"\n".join(f"==> {path.name} <==\n".encode() + path.read_bytes() for path in paths))


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def fuzz(name, build, seconds):
    """Returns whether the target ran its time without a finding."""
    corpus, log = build / "corpus" / name, build / f"{name}.log"
    cases, words = HERE / "cases" / name, HERE / f"{name}.dict"
    write_seeds(name, corpus)
    command = [build / "tests" / "fuzz" / f"{name}_fuzz", corpus, f"-artifact_prefix={build}/{name}-",
               "-max_len=20000", "-len_control=0", "-timeout=60"]
    command += [cases] * cases.is_dir() + [f"-dict={words}"] * words.exists()
    start = cpu_seconds()
    # libFuzzer's own limit is on wall time, which says little on a busy machine. The kernel's can come a little early.
    limit = seconds + seconds // 25
    with log.open("w") as stream:
        status = subprocess.call(["prlimit", f"--cpu={limit}:", "--core=0", *command], stderr=stream)
    has_failed = status != -signal.SIGXCPU
    verdict = "FAILED after" if has_failed else "nothing found in"
    print(f"{name}: {verdict} {cpu_seconds() - start:.0f} s of CPU", flush=True)
    if has_failed:
        print(f"  See {log}. Once the fault is mended, move the input that it names to {cases}.", flush=True)
    return not has_failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(TARGETS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=600, help="CPU time for each (default: 600)")
    parser.add_argument("--build", type=Path, default=ROOT / "build" / "fuzz", help="the build folder")
    parser.add_argument("--jobs", default="1", help="for the build")
    options = parser.parse_args()
    names = options.names or TARGETS
    if unknown := set(names) - set(TARGETS):
        parser.error(f"there is no fuzzer called {min(unknown)}")
    subprocess.check_call(["cmake", "-S", ROOT, "-B", options.build, "-DNESPAS_FUZZ=ON", "-DCMAKE_C_COMPILER=clang",
                           "--log-level=WARNING"])
    subprocess.check_call(["cmake", "--build", options.build, "-j", options.jobs, "--target",
                           *(f"{name}_fuzz" for name in names)])
    return not all([fuzz(name, options.build, options.seconds) for name in names])


if __name__ == "__main__":
    sys.exit(main())
