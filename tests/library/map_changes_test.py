"""nes.set_cell, changes that outlive a visit, and the properties of objects."""
import struct

from support.film import film_nestopia, film_ours
from support.games import library_only
from support.nestopia import read_labels
from support.product import nespas
from support.worlds import CELL_LINES, SHEET, TILESET, World, WorldTest, layer, tmx

WORLD = "const World = nes.map('world.tmx');"
# Tiles that the maps here never have.
OPEN, TREE = 61, 62
NAMED = TILESET.replace(f'<tile id="{OPEN}">', f'<tile id="{OPEN}" type="Open">').replace(
    f'<tile id="{TREE}">', f'<tile id="{TREE}" type="Tree">')


def make_world(seed, columns, rows, coin_share=0.0):
    world = World(seed, columns, rows, coin_share)
    for y, row in enumerate(world.ground):
        for x, cell in enumerate(row):
            row[x] = cell % 60
            put(world, x, y, world.cell(x, y))
    return world


def put(world, x, y, cell):
    for line in range(16):
        world.lines[y * 16 + line][x * 16:x * 16 + 16] = CELL_LINES[cell * 16 + line]


def text_of(world):
    return world.tmx().replace(TILESET, NAMED)


@library_only
class SetCellTest(WorldTest):
    def test_cells_are_set_removed_and_restored_as_the_camera_moves_and_maps_take_turns(self):
        """State.Step is 0 while a step is under way."""
        (self.folder / "other.tmx").write_text(text_of(make_world(2, 16, 15)))
        self.save(text_of(make_world(1, 40, 15, 0.4)))
        for board in "mmc3", "unrom512":
            self.build(f"""{{$board {board}}} {{$changed_cells 100}} {WORLD} Other = nes.map('other.tmx');
                Tree = nes.cell(World.Tree);
                var State: record Step, Camera, X, Y, What: integer end; Count: word;
                Changes: array[1..80] of nes.map_change;""", """
                nes.keep_changes(Changes); nes.show_map(World); nes.run;
                repeat
                  State.Step := 0;
                  inc(Count);
                  if Count mod 40 = 0 then begin
                    nes.show_map(Other); nes.set_cell(State.X and 255, State.Y, World.Open);
                    nes.show_map(World, State.Camera, 0); nes.wait_frame end;
                  State.X := nes.camera_x + nes.random(5) * 64 - 8; State.Y := nes.random(3) * 112;
                  State.What := nes.random(6);
                  case State.What of
                    0: nes.set_cell(State.X, State.Y, World.Open);
                    1: nes.set_cell(State.X, State.Y, Tree);
                    2: nes.set_cell(State.X, State.Y, nes.get_cell(16, 16));
                    3: nes.restore_cell(State.X, State.Y);
                  else nes.remove_cell(State.X, State.Y) end;
                  nes.set_camera(nes.camera_x + 5 - 10 * ord(Count and 32 <> 0), 0);
                  State.Camera := nes.camera_x;
                  State.Step := Count;
                  nes.wait_frame;
                until false""", "--emit", "mlb")
            address = read_labels(self.source.with_suffix(".mlb"))["State"]
            for film in film_ours, film_nestopia:
                world, changed, last = make_world(1, 40, 15, 0.4), set(), 0
                frames = list(film(self.source.with_suffix(".nes"), 150))
                for before, frame in zip(frames[3:], frames[4:]):
                    step, camera, x, y, what = struct.unpack_from("<5h", before.ram, address)
                    if step != last + 1:
                        continue
                    last, place = step, (x // 16, y // 16)
                    if x >= 0 and what < 3:
                        put(world, *place, (OPEN, TREE, world.cell(1, 1))[what])
                        changed.add(place)
                        if what == 2 and (world.cell(1, 1), world.ground[1][1]) == (world.cell(*place),
                                                                                    world.ground[place[1]][place[0]]):
                            changed.discard(place)
                    elif x >= 0 and what == 3:
                        put(world, *place, world.cell(*place))
                        changed.discard(place)
                    elif x >= 0 and place not in changed:
                        put(world, *place, world.ground[place[1]][place[0]])
                    self.assert_shows(frame.colors, [line[camera:camera + 256] for line in world.lines[:240]])
                self.assertGreater(last, 85)

    def test_flags_follow_and_a_named_cell_can_be_removed(self):
        self.save(text_of(make_world(1, 16, 15, 0.4)))
        x, y = next((16 * x, 0) for x in range(16) if (x, 0) not in make_world(1, 16, 15, 0.4).coins)
        self.assertEqual(self.printed(WORLD, f"""
            nes.set_cell({x}, {y}, World.Open); Say(ord(nes.box_hits({x}, {y}, 9, 9, World.Solid)));
            Say(ord(nes.get_cell({x}, {y}) = nes.cell(World.Open)));
            nes.set_cell({x}, {y}, World.Coin); Say(ord(nes.cell_flags({x}, {y}) and World.Coin <> 0));
            nes.remove_cell({x}, {y}); Say(nes.cell_flags({x}, {y}) and World.Coin)"""), [1, 1, 1, 0])
        self.assertIn("have no tile of the class 'Door'", self.refusal(WORLD + "Door = nes.cell(World.Door);"))

    def test_changes_that_pass_the_room_last_for_the_visit_and_all_can_be_forgotten(self):
        self.save(text_of(make_world(1, 16, 15, 0)))
        say = "for X := 0 to 2 do Say(ord(nes.get_cell(X * 16, 0) = nes.cell(World.Coin)));"
        numbers = self.printed(WORLD + "var Changes: array[1..2] of nes.map_change; X: byte;", f"""
            nes.keep_changes(Changes); for X := 0 to 2 do nes.set_cell(X * 16, 0, World.Coin); {say}
            nes.show_map(World); {say} nes.forget_changes; nes.show_map(World); {say}""")
        self.assertEqual(numbers, [1, 1, 1, 1, 1, 0, 0, 0, 0])

    def test_a_change_that_is_not_to_last_leaves_what_was_kept(self):
        world = make_world(1, 16, 15, 0.4)
        self.save(text_of(world))
        first, second, third = (f"{16 * x}, {16 * y}" for x, y in sorted(world.coins)[:3])
        say = "".join(f"Say(ord(nes.cell_flags({at}) and World.Coin <> 0));" for at in (first, second, third))
        numbers = self.printed(WORLD + "var Changes: array[1..8] of nes.map_change;", f"""
            nes.keep_changes(Changes); nes.remove_cell({first}, false); nes.set_cell({second}, World.Open, false);
            nes.remove_cell({third}); nes.restore_cell({third}, false); {say} nes.show_map(World); {say}""")
        self.assertEqual(numbers, [0, 0, 1, 1, 1, 0])

    def test_the_doctor_names_the_line_of_a_change_that_is_lost(self):
        self.save(text_of(make_world(1, 16, 15, 0)))
        for room, setup, rule in (2, "", "cell-not-changed"), (3, "nes.keep_changes(Changes);", "change-not-kept"):
            self.write(f"{{$changed_cells {room}}} {{$warnings off}}"
                       + WORLD + "var Changes: array[1..2] of nes.map_change; X: byte;",
                       f"""{setup} nes.show_map(World); nes.run; for X := 0 to 2 do
                           nes.set_cell(X * 16, 0, World.Coin)""")
            line = 1 + self.source.read_text().split("nes.set_cell")[0].count("\n")
            self.assertRegex(nespas("doctor", self.source, "--frames", 30).stdout, rf":{line}:\d+: \w+\[{rule}\]")

    def test_a_cell_of_four_small_tiles_lies_on_the_ground_where_the_map_has_it(self):
        holed = [[color if x > 3 else None for x, color in enumerate(row)] for row in SHEET[64:80]]
        self.draw("holed.png", holed)
        self.save(tmx(4, 2, '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>'
                      '<tileset firstgid="900" tilewidth="8" tileheight="8"><image source="holed.png"/>'
                      '<tile id="0" type="Pot"/></tileset>' + layer([[1, 2, 5, 6], [3, 4, 7, 8]])
                      + layer([[900, 901], [902, 903]]), side=8))
        self.build(WORLD, "nes.show_map(World); nes.set_cell(16, 0, World.Pot); nes.run")
        picture = self.pictures(2)[1]
        for y in range(16):
            self.assertEqual(list(picture[y * 256:][:32]), (SHEET[y][:4] + SHEET[64 + y][4:]) * 2)

    def test_saved_changes_suit_a_later_build_with_other_maps_and_cells(self):
        world = make_world(1, 20, 15, 0.4)
        x, y = (16 * side for side in max(place for place in world.coins if place[0] < 16))
        shared = "{$board mmc3} var Changes: array[1..4] of nes.map_change; [saved]; Port: byte absolute $4018;"
        self.save(text_of(world))
        self.build(shared + WORLD, f"""nes.keep_changes(Changes); nes.show_map(World); nes.run;
            nes.remove_cell({x}, {y});
            nes.set_cell(0, 0, World.Tree); nes.set_cell(16, 0, nes.get_cell(48, 48)); nes.save_game""")
        save = self.folder / "game.sav"
        self.succeed("run", self.source, "--frames", 60, "--save", save)
        (self.folder / "first.tmx").write_text(text_of(make_world(5, 16, 15, 0.4)))
        self.build(shared + "const First = nes.map('first.tmx'); Open = nes.cell(First.Open);" + WORLD, """
            nes.keep_changes(Changes); if nes.load_game then nes.show_map(World, 64, 0); nes.run;
            if nes.frame_count > 9 then begin nes.set_cell(0, 0, World.Tree); nes.remove_cell(0, 0) end;
            nes.wait_frames(2); nes.set_camera(0, 0)""")
        self.succeed("run", self.source, "--frames", 60, "--save", save, "--dump", "screen", self.folder / "screen")
        put(world, x // 16, y // 16, world.ground[y // 16][x // 16])
        put(world, 0, 0, TREE)
        put(world, 1, 0, world.cell(3, 3))
        self.assert_shows((self.folder / "screen").read_bytes(), [line[:256] for line in world.lines])


def properties(**values):
    """Each value is a type and a text."""
    return "<properties>" + "".join(f'<property name="{name}" type="{kind}" value="{value}"/>'
                                    for name, (kind, value) in values.items()) + "</properties>"


class PropertyTest(WorldTest):
    def save_objects(self, *objects, name="world.tmx"):
        listed = "\n".join(f'<object id="{number + 7}">{text}</object>' for number, text in enumerate(objects))
        self.save(tmx(16, 15, f"<objectgroup>\n{listed}</objectgroup>"), name)

    def test_properties_are_typed_fields_even_where_the_record_is_named_before_the_maps(self):
        facing = '<properties><property name="Facing" propertytype="Way" value="Left"/></properties>'
        self.save_objects(properties(Hp=("int", -3), Awake=("bool", "true"), Text=("string", "Keep out")),
                          properties(Target=("file", "./cave.tmx"), Lever=("object", 9), Gold=("int", 70000)), facing)
        self.save_objects(properties(hp=("int", 300), Text=("string", "Hi")), name="cave.tmx")
        numbers = self.printed("""var Bat: nes.map_object; Next: ^nes.map_object;
            function Health(const Foe: nes.map_object): integer; begin Health := Foe.Hp end;"""
                               + WORLD + "Cave = nes.map('cave.tmx');", """
            Bat := World.Objects[0]; dec(Bat.Hp); Say(Health(Bat)); Say(ord(Bat.Awake)); Say(length(Bat.Text));
            Bat := nes.get_object(Cave, 0); Next := @Bat; Say(Bat.Hp); Say(ord(Next^.Text = 'Hi'));
            Say(ord(Bat.Text[2]));
            with World.Objects[1] do begin
              Say(ord(Target = Cave)); Say(Lever); Say(Gold div 10); Say(Hp); Say(length(Text)) end;
            Say(World.Objects[0].Lever); Say(ord(nes.get_object(World, 2).Facing = World.Left))""")
        self.assertEqual(numbers, [-4, 1, 8, 300, 1, ord("i"), 1, 2, 7000, 0, 0, 255, 1])

    def test_a_float_is_fixed(self):
        self.save_objects(properties(Speed=("float", -1.75)), properties(Speed=("int", 300)))
        self.assertEqual(self.printed(WORLD, """Say(round(World.Objects[0].Speed * 100));
                                                Say(trunc(nes.get_object(World, 1).Speed))"""), [-175, 300])

    def test_a_property_that_is_never_named_costs_nothing(self):
        roms = []
        for text in "", properties(Hp=("int", 3), Text=("string", "Hello")):
            self.save_objects(text)
            self.build(WORLD + "var Hp: byte;", "Hp := 1; nes.show_map(World, World.Objects[0].X + Hp, 0); nes.run")
            roms.append(self.source.with_suffix(".nes").read_bytes())
        self.assertTrue(roms[0] == roms[1])

    def test_a_text_is_printed_with_its_own_glyphs(self):
        self.save_objects(properties(Text=("string", "Cafe\u0301")))
        self.build(WORLD, """nes.show_map(World); nes.print(2, 2, World.Objects[0].Text);
                   nes.print(2, 4, 'Caf'#233); nes.run""")
        picture = self.pictures(2)[1]
        self.assertTrue(picture[16 * 256:24 * 256] == picture[32 * 256:40 * 256] != picture[:8 * 256])

    def test_faults_name_the_place_in_the_map(self):
        for objects, use, words in [
            ([properties(Hp=("int", 3)), properties(Hp=("string", "x"))], "Hp",
             "world.tmx:5:28: error[E6606]: 'Hp' is a string"),
            ([properties(To_=("file", "gone.tmx"))], "To_", "gone.tmx, which is not a map of the program"),
            ([properties(Tint=("color", "#ffffff"))], "Tint", "'Tint' is a colour"),
            ([properties(Hp=("int", 3))], "Mp", "error[E3"),
        ]:
            self.save_objects(*objects)
            field = f"World.Objects[0].{use}"
            self.assertIn(words, self.refusal(WORLD, f"if {field} = {field} then nes.run"))
        self.save_objects(properties(Text=("string", "あ")))
        self.assertIn("world.tmx:4:28: error[E6111]",
                      self.refusal(WORLD, "nes.print(1, 1, World.Objects[0].Text); nes.run"))
        self.assertRegex(self.refusal(WORLD + "var Sign: nes.map_object;", "Sign.Text := 'x'"), "constant|read")
