"""Asset files as people save them give the same ROM, and faulty ones a clear error."""
import json
import random

from support.nestopia import Machine, chunk
from support.product import ROOT, ProductTest, nespas

ASSETS = ROOT / "tests" / "compat" / "assets"
BOM = b"\xEF\xBB\xBF"
WALLS = "program P; var B: boolean; X: byte; begin nes.run; inc(X); B := nes.background_collision(X, X) end."
HERO = """program P; var M: metasprite;
begin nes.import_metasprite(hero); M := nes.metasprite_create(hero.FRAME); nes.metasprite_show(M); nes.run end."""
SCREEN = "program P; begin nes.load_background; nes.run end."


class AssetsTest(ProductTest):
    def build(self, source, flag, content):
        (self.folder / "p.pas").write_text(source)
        (self.folder / "asset").write_bytes(content)
        return nespas("build", self.folder / "p.pas", "--chr", ASSETS / "tiles.chr", flag, "asset")

    def rom(self, *arguments):
        result = self.build(*arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return (self.folder / "p.nes").read_bytes()

    def refuse(self, arguments, *phrases):
        result = self.build(*arguments)
        self.assertEqual((result.returncode, result.stderr.count("error[")), (1, 1), result.stderr)
        for phrase in phrases:
            self.assertIn(phrase, result.stderr)

    def hero(self):
        sheet = json.loads((ASSETS / "hero.json").read_text())
        return HERO.replace("FRAME", sheet["animations"][0]["name"] + "_0"), sheet

    def test_text_files_as_people_save_them(self):
        for source, flag, name in ((WALLS, "--collision-map", "walls.cmap"),
                                   (self.hero()[0], "--metasprite", "hero.json")):
            text = (ASSETS / name).read_bytes()
            clean = self.rom(source, flag, text)
            for variant in (BOM + text.replace(b"\n", b"\r\n"), text.replace(b"\n", b"\r"), text.rstrip(),
                            text.replace(b"\n", b" \n") + b"\n\n"):
                self.assertEqual(self.rom(source, flag, variant), clean)
            self.refuse((source, flag, text.decode().encode("utf-16")), "UTF-16")

    def test_faulty_collision_maps(self):
        row = b"0" * 32 + b"\n"
        for content, phrase in ((b"", "0 rows"), (row * 31, "31 rows"), (row * 4 + row[1:] + row * 25, "asset:5:1:"),
                                (row + b"00\xE9" + row[3:] + row * 28, "asset:2:3:")):
            self.refuse((WALLS, "--collision-map", content), "E6021", phrase)

    def test_faulty_metasprites_name_the_field(self):
        part = "animations", 0, "frames", 0, "sprites", 0
        for path, value, code in ((("format",), "aseprite", "E6014"), (("version",), 3, "E6015"),
                                  (("name",), "my hero", "E6016"), (("chr", "capacity_tiles"), 512, "E6017"),
                                  (("animations", 0, "speed"), 1, "E6016"), (("animations", 0, "frames"), [], "E6016"),
                                  ((*part, "x"), 121, "E6016"), ((*part, "y"), 1.5, "E6016"),
                                  ((*part, "tile"), 256, "E6017"), ((*part, "vertical_flip"), None, "E6016")):
            source, sheet = self.hero()
            owner = sheet
            for step in path[:-1]:
                owner = owner[step]
            owner[path[-1]] = value
            where = "$" + "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
            self.refuse((source, "--metasprite", json.dumps(sheet).encode()), code, where)
        self.refuse((source, "--metasprite", b'{\n"a": }'), "E6013", "asset:2:6:")

    def test_a_file_that_nothing_uses_is_an_error(self):
        idle = "program P; begin nes.run end."
        self.refuse((idle, "--nametable", bytes(1024)), "E6005")
        self.refuse((idle, "--collision-map", (ASSETS / "walls.cmap").read_bytes()), "E6022")
        self.refuse((idle, "--metasprite", (ASSETS / "hero.json").read_bytes()), "E3051")

    def test_nametables_survive_packing(self):
        chance = random.Random(1)
        screens = [bytes(1024), bytes(1023) + b"\1", b"\1" + bytes(1023), b"\7" * 500 + bytes(524),
                   chance.randbytes(1024)]
        for longest in (4, 8, 300):
            runs = (bytes([chance.choice((0, 0, 5, 200))]) * chance.randint(1, longest) for _ in range(1024))
            screens.append(b"".join(runs)[:1024])
        for screen in screens:
            self.rom(SCREEN, "--nametable", screen)
            with Machine(self.folder / "p.nes") as nes:
                nes.start()
                state = nes.state()
            at = chunk(state, "PPU NMT") + 1
            self.assertEqual(state[at:at + 2048], screen + bytes(1024))
