"""Tiled's JSON, its projects, layers that only give flags, and names outside ASCII."""
import base64
import json
import struct
import zlib

from support.games import blank, paste
from support.picture_files import bmp
from support.pictures import write_png
from support.product import nespas
from support.worlds import BACKDROP, SHEET, TILESET, World, WorldTest, layer, tmx

SMALL = World(1, 16, 15)
NUMBERS = [cell + 1 for row in SMALL.ground for cell in row]
TILES = {"tilewidth": 16, "tileheight": 16, "image": "sheet.png"}
GROUND = layer([NUMBERS[at:at + 16] for at in range(0, 240, 16)])
WORLD = "const World = nes.map('world.tmx');"


def tile_layer(data=NUMBERS, **more):
    return {"type": "tilelayer", "width": 16, "height": 15, "visible": True, "opacity": 1, "data": data, **more}


def tmj(layers, tileset=TILES, **more):
    return json.dumps({"type": "map", "width": 16, "height": 15, "tilewidth": 16, "tileheight": 16, "infinite": False,
                       "tilesets": [{"firstgid": 1, **tileset}], "layers": layers, **more}, indent=1)


def flag(name, value=True):
    return {"name": name, "type": "bool", "value": value}


class JsonTest(WorldTest):
    def test_every_form_of_layer_and_tileset(self):
        packed = base64.b64encode(zlib.compress(struct.pack("<240I", *NUMBERS))).decode()
        chunks = [{"x": -16, "y": y - 3, "width": 16, "height": 5, "data": NUMBERS[y * 16:][:80]} for y in (0, 5, 10)]
        (self.folder / "tiles.tsj").write_text(json.dumps({"type": "tileset", **TILES}))
        (self.folder / "tiles.tsx").write_text(TILESET)
        for text in (tmj([tile_layer()]), "\ufeff" + tmj([tile_layer(packed, encoding="base64", compression="zlib")]),
                     tmj([{"type": "tilelayer", "chunks": chunks}], infinite=True),
                     tmj([{"type": "group", "layers": [tile_layer()]}, tile_layer([1] * 240, visible=False)]),
                     tmj([tile_layer()], {"source": "tiles.tsj"}), tmj([tile_layer()], {"source": "tiles.tsx"}),
                     tmj([tile_layer()], {**TILES, "image": "C:\\Users\\Ann\\art\\SHEET.PNG"})):
            self.save(text, "world.tmj")
            self.assert_shows(self.screen("world.tmj"), SMALL.lines)

    def test_objects_templates_and_flags_in_the_old_and_the_new_layout(self):
        bat = {"gid": 2, "type": "Bat", "width": 16, "height": 16, "properties": [{"name": "value", "value": 5}]}
        (self.folder / "bat.tj").write_text(
            json.dumps({"type": "template", "tileset": {"firstgid": 1, **TILES}, "object": bat}))
        objects = [{"template": "bat.tj", "x": 32, "y": 48},
                   {"class": "Path", "x": 9.5, "y": 20, "polyline": [{"x": 0.5, "y": 0}, {"x": 30.5, "y": -10}]}]
        first = SMALL.ground[0][0]
        for tileset in ({"tiles": [{"id": first, "type": "Wall", "properties": [flag("Hot"), flag("Cold", False)]}]},
                        {"tiles": {first: {"type": "Wall"}}, "tileproperties": {first: {"Hot": True}}},
                        {"tiles": [{"id": first, "objectgroup": {"objects": [{"type": "Wall"}, {"type": "Hot"}]}}]}):
            self.save(tmj([tile_layer(), {"type": "objectgroup", "objects": objects}], TILES | tileset), "world.json")
            numbers = self.printed("const World = nes.map('world.json');", """
                Say(ord(nes.cell_flags(0, 0) = World.Wall or World.Hot));
                with World.Objects[0] do begin Say(ord(Kind = World.Bat)); Say(X); Say(Y); Say(Value) end;
                with World.Objects[1] do begin Say(ord(Kind = World.Path)); Say(X); Say(Y); Say(Width) end""")
            self.assertEqual(numbers, [1, 1, 32, 32, 5, 1, 10, 10, 30])

    def test_a_faulty_file_is_refused_with_its_place(self):
        for text, words in [
            (tmj([tile_layer(name='"{')])[:-9], "error[E6601]: this is not valid JSON"),
            (tmj([{"type": "group", "name": '\\"{'}, tile_layer([1])]), "json:21:3: error[E6601]: this data has 1"),
            (tmj([tile_layer([1.5] * 240)]), "is not a tile's number"),
            ('{"__header__": {"fileType": "LDtk Project JSON"}}', "tick 'Save Tiled files'"),
            ('{"frames": []}', "this JSON is not a map of Tiled"),
            (json.dumps({"type": "tileset"}), "expected a <map>, but this is a <tileset>"),
        ]:
            self.save(text, "world.json")
            self.assertIn(words, self.refusal("const World = nes.map('world.json');"))

    def test_a_bmp_as_the_tileset(self):
        self.save(tmx(16, 15, TILESET.replace("sheet.png", "sheet.bmp") + GROUND))
        table = (self.folder / "master.pal").read_bytes()
        (self.folder / "sheet.bmp").write_bytes(bmp(SHEET, 8, [table[at:at + 3] for at in range(0, 192, 3)]))
        self.assert_shows(self.screen(), SMALL.lines)


class ClassTest(WorldTest):
    def test_defaults_come_from_the_project_or_its_object_types(self):
        (self.folder / "maps").mkdir()
        tiles = ('<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="../sheet.png"/><tile id="0" '
                 'type="Rock"/><tile id="1" type="Rock"><properties><property name="solid" type="bool" value="false"/>'
                 '</properties></tile></tileset>')
        self.save(tmx(2, 1, tiles + layer([[1, 2]]) + '<objectgroup><object type="Bat"/></objectgroup>'), "maps/a.tmx")
        (self.folder / "types.xml").write_text(
            '<objecttypes><objecttype name="Rock"><property name="Solid" type="bool" default="true"/></objecttype>'
            '<objecttype name="Bat"><property name="value" type="int" default="3"/></objecttype></objecttypes>')
        classes = [{"type": "enum", "name": "Way", "values": ["Up"]},
                   {"type": "class", "name": "Rock", "members": [flag("Solid")]},
                   {"type": "class", "name": "Bat", "members": [{"name": "value", "type": "int", "value": 3}]}]
        for project in {"propertyTypes": classes}, {"objectTypesFile": "types.xml"}:
            (self.folder / "game.tiled-project").write_text(json.dumps(project))
            self.assertEqual(self.printed("const World = nes.map('maps/a.tmx');", """
                Say(ord(nes.box_hits(0, 0, 1, 1, World.Solid))); Say(ord(nes.box_hits(16, 0, 1, 1, World.Solid)));
                Say(World.Objects[0].Value)"""), [1, 0, 3])

    def test_translucent_marks_give_flags_and_are_not_drawn(self):
        write_png(self.folder / "red.png", [[(255, 0, 0, 160)] * 16] * 16, 6)
        red = '<tileset firstgid="100" tilewidth="16" tileheight="16"><image source="red.png"/></tileset>'
        for marks in (layer([[0, 5]], 'class="Wall" opacity="0.5" tintcolor="#ff0000"'),
                      layer([[0, 100]], 'class="Wall"')):
            self.save(tmx(16, 15, TILESET + red + GROUND + marks))
            self.assert_shows(self.screen(), SMALL.lines)
            self.assertEqual(self.printed(WORLD, "Say(nes.cell_flags(0, 0) and World.Wall); "
                                          "Say(nes.cell_flags(16, 0) and World.Wall)"), [0, 1])
            self.build(WORLD, "nes.show_map(World); nes.run")

    def test_a_layer_that_cannot_show_as_in_tiled_is_a_warning(self):
        for attributes, words in ('name="Fog" opacity="0.5"', "'Fog' is translucent"), ('parallaxx="0.5"', "parallax"):
            self.save(tmx(16, 15, TILESET + layer([[1]], attributes), f'backgroundcolor="{self.backdrop_text()}"'))
            self.assertRegex(nespas("check", self.write(WORLD, "nes.run")).stderr, f"warning.W6601.: .*{words}")
        self.assert_shows(self.screen(), paste(blank(BACKDROP), SHEET[:16], 0, 0))

    def test_names_that_are_spelled_alike_stay_apart(self):
        tiles = "".join(f'<tile id="{n}" type="{name}"/>' for n, name in enumerate(["壁", "針", "Bär", "BA\u0308R"]))
        objects = "".join(f'<object type="{name}"/>' for name in ["+1", "*1", "big door", "Big-Door"])
        self.save(tmx(4, 1, f'<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/>{tiles}'
                      f'</tileset>{layer([[1, 2, 3, 4]])}<objectgroup>{objects}</objectgroup>'))
        numbers = self.printed(WORLD + "var I: byte;", """Say(World['bär']); Say(World.big_door);
            for I := 0 to 3 do begin Say(nes.cell_flags(I * 16, 0)); Say(World.Objects[I].Kind) end""")
        flags, kinds = numbers[2::2], numbers[3::2]
        self.assertEqual((len(set(flags)), len(set(kinds))), (3, 3))
        self.assertEqual((flags[2:], kinds[2:]), ([numbers[0]] * 2, [numbers[1]] * 2))
        self.assertEqual(self.printed(WORLD, "Say(ord(nes.cell_flags(16, 0) = World['針']))"), [1])
        self.assertIn("is how Pascal spells both '壁' and '針'", self.refusal(WORLD + "Wall = World.___;"))
