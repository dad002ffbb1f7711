"""Runs the examples exactly as `nespas explain` prints them. CODES="E3005 W1003" chooses some."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from support.example_files import FILES
from support.product import NESPAS, ROOT, SANITIZED, ProductTest, nespas


class ExplainTest(ProductTest):
    def listed(self):
        return [line.split()[0] for line in self.succeed("explain").stdout.splitlines()]

    def run_example(self, folder, text):
        folder.mkdir()
        for name in FILES.keys() & set(re.findall(r"[\w.-]+", text)):
            if not (self.folder / name).exists():
                FILES[name](self.folder / name)
            shutil.copy(self.folder / name, folder)
        for name, lines in re.findall(r"(?m)^  (\S+):\n((?:    .*\n)+)", text):
            (folder / name).write_text(re.sub(r"(?m)^    ", "", lines))
        path = f"{Path(NESPAS).resolve().parent}:{os.environ['PATH']}"
        return subprocess.run(["sh", "-ec", "\n".join(re.findall(r"(?m)^  \$ (.*)", text))], cwd=folder,
                              env={**os.environ, "PATH": path}, stdin=subprocess.DEVNULL, capture_output=True,
                              text=True, errors="replace", timeout=120)

    def test_examples(self):
        codes = os.environ.get("CODES", "").split() or self.listed()[::20 if SANITIZED else 1]
        self.assertTrue(codes)
        known_right = set()
        for code in codes:
            with self.subTest(code):
                wrong, right = re.split(r"(?m)^(?:Wrong|Right):\n", self.succeed("explain", code).stdout)[1:]
                if SANITIZED and "ulimit" in wrong:
                    continue
                result = self.run_example(self.folder / f"{code}-wrong", wrong)
                self.assertIn(f"[{code}]", result.stderr + result.stdout)
                self.assertIn(result.returncode, (0,) if code[0] == "W" else (1, 2), result.stderr)
                if right in known_right:
                    continue
                known_right.add(right)
                result = self.run_example(self.folder / f"{code}-right", right)
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertNotRegex(result.stderr + result.stdout, r"(error|warning)\[")

    def test_every_code_has_one_entry(self):
        tables = "".join(path.read_text() for path in (ROOT / "src/base/diagnostics/codes").glob("*.def"))
        pages = "".join(path.read_text() for path in (ROOT / "explanations").glob("*.md"))
        codes = sorted(re.findall(r'DIAGNOSTIC\(\w+, "(\w+)"', tables))
        self.assertEqual(self.listed(), codes, "see explanations/README.md")
        self.assertEqual(sorted(re.findall(r"(?m)^## (\w+)", pages)), codes)

    def test_a_code_as_people_type_it(self):
        text = self.succeed("explain", "E3005").stdout
        self.assertTrue(text.startswith("E3005: "))
        for word in ("e3005", "3005", "error[E3005]:"):
            self.assertEqual(self.succeed("explain", word).stdout, text)

    def test_a_warning_by_its_number(self):
        self.assertEqual(self.succeed("explain", "1001").stdout, self.succeed("explain", "W1001").stdout)

    def test_an_unknown_code(self):
        for word in ("E9999", "E300", "E30055", "", "help me"):
            result = nespas("explain", word)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn("there is no code", result.stderr)
