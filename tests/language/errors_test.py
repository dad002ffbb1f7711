"""Each program in errors/ stands beside the full text of its errors or warnings."""
from support.product import ROOT, ProductTest, nespas

FOLDER = ROOT / "tests/language/errors"


class ErrorsTest(ProductTest):
    def test_messages(self):
        sources = sorted(FOLDER.rglob("*.pas"))
        self.assertTrue(sources)
        for source in sources:
            with self.subTest(source.name):
                result = nespas("check", source.name, cwd=source.parent)
                self.assert_matches_file(result.stderr, source.with_suffix(".err"))
                self.assertEqual(result.returncode, int("error[" in result.stderr))
