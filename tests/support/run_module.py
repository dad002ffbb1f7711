"""Runs one module of tests for ctest, which would show a skipped test, or a module with none, as passed.

Only the run under the sanitizers may skip: it repeats a part of the plain one.
"""
import sys
import unittest

from support.product import SANITIZED

result = unittest.main(module=None, exit=False).result
if not result.testsRun:
    sys.exit("the module has no tests")
if result.skipped and not SANITIZED:
    sys.exit("".join(f"skipped {test}: {reason}\n" for test, reason in result.skipped))
sys.exit(not result.wasSuccessful())
