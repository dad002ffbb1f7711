"""Dependencies between the folders of src/ point one way."""
import re
import unittest

from support.product import ROOT

# What each folder may include directly. It may also include whatever those may.
LAYERS = {
    "base": [],
    "isa": ["base"],
    "syntax": ["isa"],
    "color": ["base"],
    "art": ["color"],
    "audio": ["base"],
    "assets": ["art", "audio"],
    "maps": ["assets"],
    "check": ["syntax", "maps"],
    "ir": ["isa"],
    "lower": ["check", "ir"],
    "opt": ["ir"],
    "gen": ["opt"],
    "link": ["gen"],
    "timing": ["link"],
    "emit": ["link"],
    "driver": ["lower", "timing", "emit"],
    "console": ["isa"],
    "examine": ["console", "art"],
    "host": ["console", "art"],
    "lsp": ["driver"],
    "cli": ["lsp", "examine", "host"],
}


def reachable(folder):
    return {folder}.union(*map(reachable, LAYERS[folder]))


class LayersTest(unittest.TestCase):
    def test_includes_follow_the_layers(self):
        sources = [path for path in (ROOT / "src").rglob("*") if path.suffix in (".c", ".h")]
        self.assertTrue(sources)
        for path in sources:
            folder = path.relative_to(ROOT / "src").parts[0]
            included = set(re.findall(r'#include "(\w+)/', path.read_text()))
            self.assertEqual(included - reachable(folder), set(), path)
