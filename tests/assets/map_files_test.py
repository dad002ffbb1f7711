"""What nes.map makes of Tiled's files, PNGs and NEXXT's maps. With TILED=1, Tiled's own tmxrasterizer confirms each
picture that a test expects."""
import base64
import gzip
import os
import random
import struct
import subprocess
import zlib

from support.games import BLACK, blank, flat, paste
from support.pictures import write_png
from support.worlds import (BACKDROP, COIN, FLAGS, PALETTES, SHEET, TILESET, World, WorldTest, layer, many_cells, tmx,
                            true_properties)

ACROSS, DOWN, DIAGONAL, HEXAGONAL = (1 << bit for bit in (31, 30, 29, 28))
WORLD = "const World = nes.map('world.tmx');"
SMALL = World(1, 16, 15)
NUMBERS = [[cell + 1 for cell in row] for row in SMALL.ground]


def cell_rows(cell, flips=0):
    rows = SHEET[cell * 16:cell * 16 + 16]
    rows = list(zip(*rows)) if flips & DIAGONAL else rows
    return [row[::-1 if flips & ACROSS else 1] for row in rows][::-1 if flips & DOWN else 1]


def zstd_stored(data):
    """A Zstandard frame of one raw block."""
    return b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", len(data)) + struct.pack("<I", len(data) << 3 | 1)[:3] + data


def packed_layer(compression, pack):
    data = base64.encodebytes(pack(struct.pack("<240I", *sum(NUMBERS, [])))).decode()
    return f'<layer width="16" height="15"><data encoding="base64" {compression}>\n  {data}</data></layer>'


class MapTest(WorldTest):
    def assert_paints(self, text, expected, left=0, top=0):
        """Tiled's picture of an infinite map starts further out, by `left` and `top`."""
        self.save(text)
        self.assert_shows(self.screen(), expected)
        if os.environ.get("TILED") == "1":
            self.assert_tiled_paints(expected, left, top)

    def assert_tiled_paints(self, expected, left, top):
        subprocess.run(["tmxrasterizer", "--no-smoothing", "world.tmx", "tiled.ppm"], cwd=self.folder, check=True,
                       env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}, capture_output=True)
        _, size, _, pixels = (self.folder / "tiled.ppm").read_bytes().split(b"\n", 3)
        width, colors = int(size.split()[0]), (self.folder / "master.pal").read_bytes()
        for y, row in enumerate(expected):
            shown = pixels[((y + top) * width + left) * 3:][:768]
            for x, color in enumerate(row):
                if shown[x * 3:x * 3 + 3] not in (colors[color * 3:color * 3 + 3], b"\0\0\0" * (color == BACKDROP)):
                    self.fail(f"Tiled shows another colour at {x}, {y}")


class TiledTest(MapTest):
    def test_every_encoding(self):
        tiles = "".join(f'<tile gid="{number}"/>' for number in sum(NUMBERS, []))
        for body in (layer(NUMBERS), f'<layer width="16" height="15"><data>{tiles}</data></layer>',
                     packed_layer("", bytes), packed_layer('compression="zlib"', zlib.compress),
                     packed_layer('compression="gzip"', gzip.compress),
                     packed_layer('compression="zstd"', zstd_stored)):
            with self.subTest(body[:80]):
                self.assert_paints(tmx(16, 15, TILESET + body), SMALL.lines)

    def test_as_people_save_it(self):
        text = SMALL.tmx().replace("\n", "\r\n").replace("<map ", '<!DOCTYPE map SYSTEM "map.dtd"><!-- é --><map ')
        self.save("")
        (self.folder / "WORLD.TMX").write_bytes(b"\xef\xbb\xbf" + text.replace("</map>", "<new/></map>").encode())
        self.assert_shows(self.screen("WORLD.TMX"), SMALL.lines)

    def test_flips(self):
        flips = [[(x + y) % 16 << 28 for x in range(16)] for y in range(15)]
        expected = blank()
        for y, row in enumerate(flips):
            for x, bits in enumerate(row):
                paste(expected, cell_rows(y % 4, bits), x * 16, y * 16)
        # Tiled before 1.9 misreads the bit that only hexagonal maps use.
        mask = ~HEXAGONAL if os.environ.get("TILED") else -1
        rows = [[y % 4 + 1 | bits & mask for bits in row] for y, row in enumerate(flips)]
        self.assert_paints(tmx(16, 15, TILESET + layer(rows)), expected)

    def test_tilesets_in_other_folders_with_margins_and_a_key_colour(self):
        (self.folder / "sets").mkdir()
        spaced = [[0x25] * 39 for _ in range(21)]
        for number in range(2):
            for y, row in enumerate(cell_rows(4 * number)):
                spaced[3 + y][3 + 18 * number:19 + 18 * number] = row[:8] + [0x25] * 8
        self.draw("sets/spaced.png", spaced)
        key = (self.folder / "master.pal").read_bytes()[0x25 * 3:][:3].hex()
        (self.folder / "sets" / "spaced.tsx").write_text(
            f'<tileset tilewidth="16" tileheight="16" margin="3" spacing="2"><image source="spaced.png" trans="{key}"/>'
            '</tileset>')
        expected = blank()
        for y in range(15):
            for x in range(16):
                paste(expected, cell_rows(8), x * 16, y * 16)
                paste(expected, [row[:8] for row in cell_rows(x % 2 * 4)], x * 16, y * 16)
        self.assert_paints(tmx(16, 15, TILESET + '<tileset firstgid="100" source="sets/spaced.tsx"/>'
                               + layer([[9] * 16] * 15) + layer([[100, 101] * 8] * 15)), expected)

    def test_small_and_large_tiles_groups_and_image_layers(self):
        self.draw("tall.png", SHEET[64:80] + SHEET[128:144])
        self.draw("strip.png", cell_rows(1))
        tiles = [[0] * 32 for _ in range(30)]
        tiles[0][:2], tiles[1][:2], tiles[9][4] = [1, 2], [3, 4], 500
        expected = paste(blank(BACKDROP), cell_rows(0), 16, 32)
        paste(expected, SHEET[64:80] + SHEET[128:144], 64, 80)
        for x in range(0, 256, 16):
            paste(expected, cell_rows(1), x, 208)
        self.assert_paints(tmx(32, 30, f"""
            <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>
            <tileset firstgid="497" tilewidth="16" tileheight="32"><tileoffset x="16" y="0"/>
              <tile id="3"><image source="tall.png"/></tile></tileset>
            <group offsetx="16"><group offsety="16">{layer(tiles, 'offsety="16"')}</group></group>
            <group visible="0">{layer([[1] * 32] * 30, 'opacity="0.5"')}</group>
            <imagelayer offsetx="32" offsety="208" repeatx="1"><image source="strip.png"/></imagelayer>""",
                               f'backgroundcolor="#{self.backdrop_text()}"', side=8), expected)

    def test_an_infinite_map_is_cropped_to_its_tiles(self):
        def chunk(left, top):
            rows = [[NUMBERS[y + 2][x + 3] if 0 <= y + 2 < 15 and 0 <= x + 3 < 16 else 0
                     for x in range(left, left + 16)] for y in range(top, top + 16)]
            return f'<chunk x="{left}" y="{top}" width="16" height="16">{",".join(map(str, sum(rows, [])))}</chunk>'
        chunks = "".join(chunk(left, top) for left in (-16, 0) for top in (-16, 0))
        body = f'{TILESET}<layer width="9" height="9"><data encoding="csv">{chunks}</data></layer>'
        self.assert_paints(tmx(9, 9, body + '<objectgroup visible="0"><object x="-40" y="0"/></objectgroup>',
                               'infinite="1"'), SMALL.lines, 13 * 16, 14 * 16)
        self.assertEqual(self.printed(WORLD, "Say(World.Width); Say(World.Objects[0].X); Say(World.Objects[0].Y)"),
                         [256, 8, 32])

    def test_an_indexed_tileset_keeps_its_palette_numbers(self):
        self.save(SMALL)
        order, colors = [2, 0, 3, 1], (self.folder / "master.pal").read_bytes()
        entries = [color for palette in order for color in PALETTES[palette]]
        write_png(self.folder / "sheet.png", [[entries.index(color) for color in row] for row in SHEET], 3, 8,
                  [colors[color * 3:color * 3 + 3] for color in entries])
        self.assertEqual(self.printed(WORLD + "var I: byte;", "for I := 0 to 15 do Say(ord(nes.get_color(I)))"),
                         entries)

    def test_objects(self):
        (self.folder / "set.tsx").write_text("""<tileset tilewidth="16" tileheight="16" objectalignment="center">
            <image source="absent.png"/><tile id="2" class="Bat"><properties>
            <property name="value" type="int" value="7"/></properties></tile></tileset>""")
        (self.folder / "bat.tx").write_text(
            '<template><tileset firstgid="1" source="set.tsx"/><object gid="3" width="16" height="16"/></template>')
        self.save(tmx(16, 15, TILESET + f"""<objectgroup offsetx="100" visible="0">
            <object name="Start" x="1.6" y="2"><point/></object>
            <object name="First" type="Trap door" x="-300" y="20" width="30" height="40"><properties>
              <property name="value" type="int" value="-5"/></properties></object>
            <object gid="{COIN + 1 | ACROSS}" x="0" y="64" width="16" height="16"/>
            <object template="bat.tx" x="8" y="8"/>
            <object template="bat.tx" x="8" y="8" width="32" class="Start">{true_properties("Value")}</object>
            <object x="50" y="50"><polygon points="0,0 -10,5 20,30"/></object>
            <object x="50" y="50" width="20" height="10" rotation="90"/></objectgroup>"""))
        numbers = self.printed(WORLD + "var I: byte; Thing: nes.map_object;", """
            Say(World.Start); Say(World.Trap_door); Say(World.Coin); Say(World.Bat); Say(nes.object_count(World));
            for Thing in World.Objects do with Thing do begin Say(Kind); Say(X); Say(Y); Say(Width); Say(Height);
              Say(Value) end;
            for I := 0 to 7 do with nes.get_object(World, I) do begin Say(Kind); Say(X); Say(Y); Say(Width);
              Say(Height); Say(Value) end""")
        start, door, coin, bat = kinds = numbers[:4]
        self.assertEqual(len({0, *kinds}), 5)
        objects = [start, 102, 2, 0, 0, 0, door, -200, 20, 30, 40, -5, coin, 100, 48, 16, 16, 0, bat, 100, 0, 16, 16, 7,
                   start, 92, 0, 32, 16, 1, 0, 140, 50, 30, 30, 0, 0, 140, 50, 10, 20, 0]
        self.assertEqual(numbers[4:], [7, *objects, *objects, 0, 0, 0, 0, 0, 0])


class FlagsTest(MapTest):
    def test_cells_and_boxes(self):
        world, rng = World(7, 35, 33, 0.2), random.Random(7)
        self.save(world)
        boxes = [(rng.randrange(-60, 600), rng.randrange(-60, 560), *rng.choices([0, 1, 2, 14, 16, 17, 40, 255], k=2))
                 for _ in range(150)] + [(250, 250, 10, 10), (-32768, 32767, 9, 9)]
        table = ", ".join(f"({x}, {y}, {width}, {height})" for x, y, width, height in boxes)
        solid, water, coin, *numbers = self.printed(
            f"""{WORLD} Named = World.Solid or World.Water or World.Coin;
            Boxes: array[1..{len(boxes)}, 0..3] of integer = ({table}); var I: byte;""",
            """Say(World.Solid); Say(World.Water); Say(World.Coin);
            for I := 1 to high(Boxes) do begin
              Say(nes.cell_flags(Boxes[I, 0], Boxes[I, 1]) and Named);
              nes.remove_cell(Boxes[I, 0], Boxes[I, 1]);
              Say(nes.box_flags(Boxes[I, 0], Boxes[I, 1], byte(Boxes[I, 2]), byte(Boxes[I, 3])) and Named);
              Say(ord(nes.box_hits(Boxes[I, 0], Boxes[I, 1], byte(Boxes[I, 2]), byte(Boxes[I, 3]), World.Water)));
            end""")

        def flags(x, y):
            if not (0 <= x < world.columns and 0 <= y < world.rows):
                return 0
            cell = world.ground[y][x]
            return solid * FLAGS["Solid"](cell) | water * FLAGS["Water"](cell) | coin * ((x, y) in world.coins)
        expected = []
        for x, y, width, height in boxes:
            expected.append(flags(x // 16, y // 16))
            world.coins.discard((x // 16, y // 16))
            found = {flags(column, row) for column in {at // 16 for at in range(x, x + width)}
                     for row in {at // 16 for at in range(y, y + height)}}
            joined = sum(bit for bit in (solid, water, coin) if any(bit & one for one in found))
            expected += [joined, int(joined & water != 0)]
        self.assertEqual(numbers, expected)

    def test_a_hidden_layer_gives_its_flags_to_cells_of_small_tiles(self):
        tiles = [[0] * 32 for _ in range(30)]
        tiles[3][5] = 1
        walls = layer(tiles, 'visible="0" class="Wall"')
        self.save(tmx(32, 30, '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>'
                      + walls, side=8))
        self.assertEqual(self.printed(WORLD, "Say(nes.cell_flags(32, 16) - World.wall); Say(nes.cell_flags(31, 16))"),
                         [0, 0])
        self.assertEqual(set(self.screen()), {BLACK})

    def test_several_maps(self):
        """The second and third have too many cells to share the first's numbers."""
        first = World(8, 20, 15, 0.5)
        self.save(first)
        pictures = [many_cells(250, seed) for seed in (1, 2)]
        for number, rows in enumerate(pictures):
            self.draw(f"{number}.png", rows)
        x, y = (16 * place for place in min(first.coins))
        numbers = self.printed(
            WORLD + """Maps: array[0..2] of nes.background_map = (World, nes.map('0.png'), nes.map('1.png'));
            var I: byte;""",
            f"""nes.remove_cell({x}, {y}); nes.show_map(World, 0, 0, true);
            Say(nes.cell_flags({x}, {y}) and World.Coin);
            nes.show_map(World); Say(nes.cell_flags({x}, {y}) and World.Coin - World.Coin);
            for I := 0 to 2 do begin nes.show_map(Maps[I]); Say(nes.map_width); Say(nes.map_height) end""")
        self.assertEqual(numbers, [0, 0, 320, 240, 256, 256, 256, 256])
        self.succeed("run", self.source, "--frames", 60, "--dump", "screen", self.folder / "screen")
        self.assert_shows((self.folder / "screen").read_bytes(), pictures[1][:240])


class PictureTest(MapTest):
    def test_a_png_of_any_size(self):
        lines = World(2, 20, 17).lines
        self.draw("odd.png", [line[:301] for line in lines[:259]])
        self.assertEqual(self.screen("odd.png", 999, 999)[8 * 256:232 * 256],
                         flat(line[45:301] for line in lines[27:251]))
        self.draw("tiny.png", [line[:21] for line in lines[:5]])
        self.assert_shows(self.screen("tiny.png", 9, 9), paste(blank(BACKDROP), [row[:21] for row in lines[:5]], 0, 0))

    def test_a_map_of_nexxt(self):
        world = World(3, 22, 15)
        self.draw("wide.png", world.lines)
        self.succeed("art", "background", self.folder / "wide.png", "--map", "-o", self.folder / "wide")
        self.assert_shows(self.screen("wide.map", 83), [line[83:339] for line in world.lines])


class FaultTest(MapTest):
    def test_a_faulty_file_is_refused_with_its_place(self):
        good = SMALL.tmx()
        first_number = f'csv">\n{NUMBERS[0][0]},'
        for old, new, words in [
            ("</map>", "", "world.tmx:37:1: error[E6601]: this is not XML"),
            ("orthogonal", "isometric", "world.tmx:2:1: error[E6601]: the map is isometric"),
            ('tilewidth="16" tileheight="16" >', 'tilewidth="x" tileheight="16" >', "'tilewidth' is \"x\""),
            ('width="16" height="15" tilew', 'width="3000" height="15" tilew', "world.tmx:2:1: error[E6602]"),
            (first_number, 'csv">\n', "this data has 239 tiles, but its size calls for 240"),
            (first_number, 'csv">\n-4,', "value 1 of this data is not a tile's number: '-4'"),
            (first_number, 'csv">\n65,', "column 0 of row 0 has tile number 65, which is in no tileset"),
            ('encoding="csv"', 'encoding="base64"', "this data is not base64"),
            ('height="15" ><data', 'height="15" name="Fog" tintcolor="#ff0000"><data', "'Fog' is tinted"),
            ("sheet.png", "gone.png", "gone.png: error"),
            ("<layer", '<tileset firstgid="99" source="gone.tsx"/><layer', "gone.tsx: error"),
            ("<layer", '<tileset firstgid="99" source="world.tmx"/><layer', "a <tileset>, but this is a <map>"),
            ("</map>", "<group>" * 200, "elements nest over 100 deep"),
            ("</map>", "<objectgroup>" + "<object/>" * 256 + "</objectgroup></map>", "a map can have 255 objects"),
        ]:
            with self.subTest(words):
                self.assertIn(old, good)
                self.save(good.replace(old, new, 1))
                message = self.refusal(WORLD)
                self.assertIn(words, message)
                self.assertIn("game.pas:2:15: note: the program names the map here", message)

    def test_a_fault_of_colour_names_the_pixel_on_the_map(self):
        over = [[0] * 16 for _ in range(15)]
        over[7][5] = 2
        self.save(tmx(16, 15, TILESET + layer([[1] * 16] * 15) + layer(over, 'offsetx="8"')))
        self.assertIn("world.tmx: error[E6103]: (80,112): 7 colours in one 16x16 cell", self.refusal(WORLD))

    def test_limits_of_cells(self):
        self.draw("many.png", many_cells(256))
        self.assertIn("many.png: error[E6603]: (240,240): the map has 256 different cells",
                      self.refusal("const World = nes.map('many.png');"))
        self.save(World(1, 72, 30, 0.9))
        self.assertIn("256 strips of 8 by 1 cells", self.refusal(WORLD))

    def test_names(self):
        self.save(SMALL)
        self.assertIn("there are Width, Height, Columns, Rows, Objects, ", self.refusal(WORLD + "X = World.Lava;"))
        self.assertIn("has no objects", self.refusal(WORLD + "var T: nes.map_object;", "T := World.Objects[0]"))
        self.assertIn("only a map that is a constant",
                      self.refusal(WORLD + "var M: nes.background_map; B: byte;", "M := World; B := M.Solid"))
        self.save(tmx(1, 1, '<objectgroup><object type="Water"/></objectgroup>'), "other.tmx")
        self.assertIn("'Water' is a flag in this map",
                      self.refusal("const Other = nes.map('other.tmx'); Early = Other.Water;" + WORLD))
