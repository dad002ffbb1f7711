"""Runs the nespas under test."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NESPAS = os.environ.get("NESPAS", str(ROOT / "build" / "nespas"))
# Under the sanitizers everything is slower, so large suites run a sample.
SANITIZED = os.environ.get("SANITIZED") == "ON"
# With SAMPLE=N, each class runs every Nth of its tests.
SAMPLE = int(os.environ.get("SAMPLE", 1))
# With UPDATE=1, tests that compare with a stored file rewrite it instead.
UPDATE = os.environ.get("UPDATE") == "1"
# Sanitizers exit with 1 by default, which would pass for a fault in the input.
os.environ.setdefault("ASAN_OPTIONS", "exitcode=99")
os.environ.setdefault("UBSAN_OPTIONS", "exitcode=99")


def nespas(*words, **options):
    return subprocess.run([NESPAS, *map(str, words)], capture_output=True, text=True, errors="replace",
                          stdin=subprocess.DEVNULL, timeout=120, **options)


class ProductTest(unittest.TestCase):
    """A test with an empty folder of its own."""
    maxDiff = None

    def setUp(self):
        if unittest.TestLoader().getTestCaseNames(type(self)).index(self._testMethodName) % SAMPLE:
            self.skipTest("not in the sample")
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def succeed(self, *words, **options):
        result = nespas(*words, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def assert_matches_file(self, text, path):
        if UPDATE:
            path.write_text(text)
        self.assertEqual(text, path.read_text())
