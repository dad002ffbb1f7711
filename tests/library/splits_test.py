"""nes.on_scanline against a model, on our console and on Nestopia. `make splits` plays 1,800 frames of each scene, and
random ones."""
import contextlib
import json
import os
import random

from support.film import film_nestopia, film_ours
from support.nestopia import read_labels
from support.product import SANITIZED, ProductTest
from support.split_model import Scene, Split

IS_LONG = os.environ.get("LONG_SPLITS") == "1"
FRAMES = 1800 if IS_LONG else 2 if SANITIZED else 12
# Some random scenes take over 20 frames to start.
START_FRAMES = 40 if IS_LONG else 20
EVERY_KIND = [Split(32, (0, 1), 0x21, scrolls=True), Split(50, tints=True), Split(51, scrolls=True),
              Split(70, band=30), Split(110, (2, 7), band=20, signed=True), Split(133, backdrop=0x16),
              Split(160, (1,), 0x2A, band=24, signed=True, rows=True), Split(184, tints=True)]


def random_splits(rng):
    splits, line = [], 16
    while len(splits) < 4:
        split = Split(0, tuple(rng.sample(range(8), rng.choice([0, 0, 1, 2]))), rng.choice([None, None, 0x21, 0x16]),
                      rng.random() < 0.5, rng.random() < 0.3, rng.choice([0, 0, 1, 2, 3, rng.randrange(40)]),
                      rng.random() < 0.5, rng.random() < 0.5)
        split.line = line + rng.choice([0, 1, 5, 20]) + 9 * bool(split.colors(0))
        line = split.line + max(split.band, 1) + 1
        if line > 230:
            break
        splits.append(split)
    return splits


class SplitsTest(ProductTest):
    def assert_in_windows(self, writes, spared):
        """Those of docs/splits.md."""
        mask, is_second = 0x1E, False
        for line, dot, port, value in writes:
            is_drawing = mask & 0x18
            if port == 0x2001:
                mask = value
                first, last = (257, 319) if not is_drawing else (257, 340) if value & 0x18 else (318 - 3 * spared, 340)
            elif port == 0x2007:
                first, last = 256, 337
            else:
                first, last = (257, 319) if port == 0x2006 and is_second and is_drawing else (0, 340)
                is_second ^= port != 0x2000
            self.assertTrue(first <= dot <= last, f"${port:X} := ${value:02X} on line {line}, dot {dot}")

    def check(self, scene, frames=FRAMES, level="-O2"):
        source, rom = self.folder / "p.pas", self.folder / "p.nes"
        source.write_text(scene.source())
        (self.folder / "p.chr").write_bytes(scene.chr)
        report = self.succeed("build", source, level, "--chr", "p.chr", "--mirroring", scene.mirroring, "--emit", "mlb",
                              "--json", "--werror").stdout
        blank_lines = [split["blank_lines"] for split in json.loads(report)["splits"]]
        self.succeed("doctor", rom, "--frames", START_FRAMES + 8)
        counter = read_labels(self.folder / "p.mlb")["Frame"]
        for film in (film_ours,) if SANITIZED else (film_ours, film_nestopia):
            for region in ("ntsc", "pal"):
                with self.subTest(film=film.__name__, region=region), \
                        contextlib.closing(film(rom, START_FRAMES + frames, region)) as shots:
                    self.check_film(scene, shots, counter, blank_lines, region)

    def check_film(self, scene, shots, counter, blank_lines, region):
        last = None
        for number, shot in enumerate(shots):
            frame = shot.ram[counter]
            if number < START_FRAMES:
                last = frame
                continue
            self.assertEqual(frame, (last + 1) % 256)
            last = frame
            lines, emphasis = scene.picture(frame, blank_lines, region)
            colors = shot.colors
            if scene.has_marker:
                colors = colors[:264] + lines[1][8:9] + colors[265:]
            if colors != b"".join(lines):
                wrong = [y for y in range(240) if colors[y * 256:y * 256 + 256] != lines[y]]
                columns = [x for x in range(256) if colors[wrong[0] * 256 + x] != lines[wrong[0]][x]]
                self.fail(f"frame {frame}: lines {wrong[:9]} differ, from x = {columns[0]} to {columns[-1]}")
            self.assertEqual(shot.emphasis, emphasis)
            if shot.writes is not None:
                self.assert_in_windows(shot.writes, region == "pal" and scene.board != "mmc3" and not scene.has_marker)

    def test_nrom(self):
        self.check(Scene("nrom", 53, [Split(4, scrolls=True), *EVERY_KIND[:3]]))
        self.check(Scene("nrom", 53, EVERY_KIND[3:]))

    def test_nrom_with_63_sprites(self):
        self.check(Scene("nrom", 63, EVERY_KIND[:4], "horizontal"))

    def test_mmc3(self):
        self.check(Scene("mmc3", 64, EVERY_KIND[:3], "horizontal"))
        self.check(Scene("mmc3", 64, EVERY_KIND[3:]))

    def test_an_empty_background(self):
        for board in ("nrom", "mmc3"):
            self.check(Scene(board, 63, [Split(32, (0, 1, 2, 3), 0x21, scrolls=True)], is_empty=True))

    def test_random_splits(self):
        for seed in range(int(os.environ.get("SEEDS", 60 if IS_LONG else 1))):
            rng = random.Random(seed)
            scene = Scene(rng.choice(["nrom", "mmc3", "unrom"]), rng.choice([0, 53, 63]), random_splits(rng),
                          rng.choice(["vertical", "horizontal"]))
            with self.subTest(seed=seed, scene=scene):
                self.check(scene, min(FRAMES, 40), rng.choice(["-O2", "-Os"]))
