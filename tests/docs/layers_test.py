"""Dependencies between the parts of src/ point one way, and every folder is small enough to take in."""
import collections
import re
import unittest

from support.product import ROOT

# What each part may include directly. It may also include whatever those may.
LAYERS = {
    "platform": [],
    "base": ["platform"],
    "hardware": ["base"],
    "assets/color": ["base"],
    "assets/art": ["assets/color"],
    "assets/audio": ["base"],
    "assets/catalog": ["assets/art", "assets/audio", "hardware"],
    "assets/maps": ["assets/catalog"],
    "assets/text": ["assets/catalog"],
    "compiler/syntax": ["hardware"],
    "compiler/check": ["compiler/syntax"],
    "compiler/nes": ["compiler/check", "assets/maps", "assets/text"],
    "compiler/ir": ["hardware"],
    "compiler/lower": ["compiler/nes", "compiler/ir"],
    "compiler/opt": ["compiler/ir"],
    "compiler/gen": ["compiler/opt"],
    "compiler/link": ["compiler/gen"],
    "compiler/timing": ["compiler/link"],
    "compiler/emit": ["compiler/link"],
    "compiler/debug": ["compiler/lower", "compiler/link"],
    "compiler/driver": ["compiler/debug", "compiler/timing", "compiler/emit"],
    "console": ["hardware"],
    "examine": ["console", "assets/art"],
    "tools/host": ["console", "assets/art"],
    "tools/scripts": ["tools/host", "examine"],
    "tools/lsp": ["compiler/driver"],
    "tools/web": ["console", "assets/color"],
    "tools/cli": ["tools/web", "tools/lsp", "tools/host", "tools/scripts", "examine"],
}
SYSTEM_USE = re.compile(r"#include <(?:sys/\w+|unistd|dirent|dlfcn|fcntl|poll|pthread|resolv|signal|spawn|windows)\.h>"
                        r"|\b(?:fopen|popen|system)\(|\b(?:__linux__|__APPLE__|_WIN32)\b")
MOST_SOURCES_IN_A_FOLDER = 25
SOURCE_SUFFIXES = {".c", ".h", ".def", ".pas", ".inc", ".py", ".s", ".ts"}


def part_of(path):
    part, = [part for part in LAYERS if path.startswith(part + "/")]
    return part


def reachable(part):
    return {part}.union(*map(reachable, LAYERS[part]))


class LayersTest(unittest.TestCase):
    def test_includes_follow_the_layers(self):
        sources = [path for path in (ROOT / "src").rglob("*") if path.suffix in (".c", ".h", ".def")]
        self.assertTrue(sources)
        for path in sources:
            included = set(map(part_of, re.findall(r'#include "(\w+/.*)"', path.read_text())))
            self.assertEqual(included - reachable(part_of(path.relative_to(ROOT / "src").as_posix())), set(), path)

    def test_the_checker_knows_no_nes(self):
        sources = list((ROOT / "src/compiler/check").rglob("*.[ch]"))
        self.assertTrue(sources)
        for path in sources:
            self.assertEqual(re.findall(r'\bnes_\w+|\bNes\w+|"nes"|hardware/board', path.read_text()), [], path)

    def test_only_the_platform_knows_the_system(self):
        for path in (ROOT / "src").rglob("*.[ch]"):
            if ROOT / "src/platform" not in path.parents:
                self.assertEqual(SYSTEM_USE.findall(path.read_text()), [], path)

    def test_no_order_depends_on_the_system(self):
        self.assertEqual([path for path in (ROOT / "src").rglob("*.[ch]") if "qsort" in path.read_text()], [],
                         "use sort_stably")

    def test_the_console_keeps_its_state_private(self):
        private = r'#include "console/(machine|bus|slot|flash|apu/\w+|cpu/cpu|ppu/ppu_\w+|mappers/mapper)\.h"'
        users = {path.relative_to(ROOT).parts[:2] for top in ("src", "tests") for path in (ROOT / top).rglob("*.[ch]")
                 if re.search(private, path.read_text())}
        self.assertEqual(users, {("src", "console")})

    def test_folders_are_small(self):
        counts = collections.Counter(path.parent for top in ("src", "lib", "tests") for path in (ROOT / top).rglob("*")
                                     if path.suffix in SOURCE_SUFFIXES)
        self.assertTrue(counts)
        self.assertEqual({folder: count for folder, count in counts.items() if count > MOST_SOURCES_IN_A_FOLDER}, {})
