"""Sprite sets and streamed sheets, pixel for pixel. SET_ROUNDS=N plays N times as many random programs."""
import json
import os
import random
import re

from support.figures import FILMS, FLIP_X, Figure, FiguresTest, block, painted
from support.games import BLACK, blank, flat, library_only, paste
from support.pictures import COLORS, side_by_side
from support.product import nespas
from support.worlds import World, WorldTest

ROUNDS = int(os.environ.get("SET_ROUNDS", 1))
ROM, RAM = "mmc3", "unrom512"
# The most frames that a sheet waits for its tiles in RAM, and that a streamed frame does.
SET_DELAY, STREAM_DELAY = 40, 4


class SheetsTest(FiguresTest):
    def setUp(self):
        super().setUp()
        self.sheets, self.declarations = {}, ""

    def sheet(self, name, frames, storage=""):
        """`frames` are their pixels. They lie in rows of 16."""
        width, height = len(frames[0][0]), len(frames[0])
        across = min(16, len(frames))
        self.assertEqual(len(frames) % across, 0)
        self.draw(f"{name}.png", [[pixel for frame in frames[at:at + across] for pixel in frame[y]]
                                  for at in range(0, len(frames), across) for y in range(height)])
        self.sheets[name] = frames
        self.declarations += f"{name} = nes.sprites('{name}.png', {width}, {height}{storage});\n"

    def random_sheet(self, name, count, colors, size=(16, 16), storage=""):
        rng = random.Random(name)
        self.sheet(name, [block(rng, *size, colors) for _ in range(count)], storage)

    def constants(self, sets):
        return "const " + self.declarations + "".join(
            f"Set{number} = nes.sprite_set({', '.join(names)});\n" for number, names in enumerate(sets))

    def figures(self, names, step):
        """Each sheet has its own place, and goes through its frames. The flips are those of the program in `play`."""
        return [Figure(name, self.sheets[name][step // 3 % len(self.sheets[name])], 30 + 50 * (number % 4),
                       70 + 36 * (number // 4) + number % 2 * 70, FLIP_X * (step // 8 % 2))
                for number, name in enumerate(self.sheets) if name in names]

    def play(self, board, sets, seed, steps=150, head="", setup="", each_frame="", flags=(), pause=45):
        """Builds a program that changes its set at random moments. Returns the set of each step."""
        rng, chosen = random.Random(seed), []
        while len(chosen) < steps + 2:
            chosen += [rng.randrange(len(sets))] * rng.choice([1, 2, 5, pause, pause])
        calls = "".join(f"if Chosen[Step] in {[n for n, names in enumerate(sets) if each.frame in names]}"
                        f" then nes.draw_sprite({each.frame}[Clock div 3 mod length({each.frame})], {each.x}, {each.y},"
                        " nes.flip_x * (Step div 8 mod 2));\n" for each in self.figures(self.sheets, 0))
        self.report = self.build(
            f"""{{$board {board}}} {self.constants(sets)}
            Sets: array[0..{len(sets) - 1}] of nes.sprite_set = ({', '.join(f'Set{n}' for n in range(len(sets)))});
            Chosen: array[0..{len(chosen) - 1}] of byte = ({str(chosen)[1:-1]});
            var Step: byte; Clock: word; {head}""",
            f"""nes.use_sprites(Sets[Chosen[0]]); {setup} nes.run;
            repeat nes.use_sprites(Sets[Chosen[Step]]); {each_frame} {calls} nes.wait_frame; inc(Step); inc(Clock)
            until false""", "--emit", "mlb", *flags)
        return chosen

    def check(self, board, sets, chosen, steps=150, background=lambda step: None, height=8):
        """In ROM every picture is exact. In RAM a new sheet may be missing for a while, and a streamed one be late."""
        has_ram = board not in (ROM, "mmc1", "nrom", "cnrom")
        for film in FILMS:
            is_seen, arrived = set(), {}
            for step, picture in self.film(steps, film):
                step -= 1
                names, note = sets[chosen[step]], f"{board} on {film.__name__}, step {step}"
                arrived = {name: arrived.get(name, step) for name in names}
                is_seen &= set(names)
                shown = []
                for figure in self.figures(names, step):
                    choices = [figure]
                    if has_ram and f"'{figure.frame}.png', 16, 32, nes.s" in self.declarations:
                        choices = [self.figures([figure.frame], max(step - late, 0))[0]._replace(flags=figure.flags)
                                   for late in range(STREAM_DELAY + 1)]
                    found = [each for each in choices if shows(picture, each)][:1]
                    may_wait = has_ram and figure.frame not in is_seen and step - max(arrived.values()) < SET_DELAY
                    self.assertTrue(found or may_wait, f"{note}: {figure.frame} is missing or wrong")
                    is_seen |= {each.frame for each in found}
                    shown += found
                self.assert_same(picture, painted(shown, background(step) or None, height), note)
        self.assert_healthy(steps)


def shows(picture, figure):
    left, top = figure.x - len(figure.rows[0]) // 2, figure.y - len(figure.rows) // 2
    return all(color in (None, picture[(top + y) * 256 + left + x]) for y, row in enumerate(figure.rows)
               for x, color in enumerate(row[::-1] if figure.flags & FLIP_X else row))


class SetsTest(SheetsTest):
    def test_sets_change_at_random_moments(self):
        """No numbering of palettes or tiles suits all these sets, so some sheets have several outfits."""
        self.random_sheet("Hero", 4, COLORS[:3])
        for number in range(1, 7):
            self.random_sheet(f"Foe{number}", 16, COLORS[3 * number:3 * number + 3])
        sets = [["Hero", *(f"Foe{number}" for number in numbers)]
                for numbers in ((1, 2, 3), (3, 4, 5), (5, 6, 1), (2, 4, 6), (1, 4))]
        for board in ROM, RAM:
            for seed in range(ROUNDS):
                self.check(board, sets, self.play(board, sets, seed, head="{$warnings off}"))

    def test_a_sheet_stays_on_show_while_its_tiles_move(self):
        for number, name in enumerate(("Ant", "Bee", "Cat")):
            self.random_sheet(name, 32, COLORS[3 * number:3 * number + 3])
        sets = [["Ant", "Bee"], ["Bee", "Cat"], ["Ant", "Cat"]]
        for seed in range(ROUNDS):
            self.check(RAM, sets, self.play(RAM, sets, seed + 4, 240), 240)

    @library_only
    def test_colours_that_no_packing_of_palettes_holds(self):
        self.random_sheet("Hero", 4, COLORS[:3])
        for number in range(5):
            self.random_sheet(f"Imp{number}", 4, COLORS[10 + 2 * number:12 + 2 * number], (8, 8))
        sets = [["Hero", "Imp0", "Imp1", "Imp2", "Imp3"], ["Hero", "Imp4", "Imp0"]]
        for board in "nrom", "mmc3", "unrom":
            self.check(board, sets, self.play(board, sets, 2, 70, pause=12, flags=["-Os"]), 70)

    @library_only
    def test_tall_sprites_beside_splits(self):
        self.random_sheet("Hero", 48, COLORS[:3], (16, 32), ", nes.streamed")
        for number in range(3):
            self.random_sheet(f"Foe{number}", 48, COLORS[3 * number + 3:3 * number + 6])
        sets = [["Hero", f"Foe{number}"] for number in range(3)]
        chosen = self.play(ROM, sets, 1, 80, pause=9, setup="nes.on_scanline(200, Below);",
                           head="{$sprites 8x16} procedure Below; begin nes.set_grayscale(true) end;")
        self.check(ROM, sets, chosen, 80, lambda step: bytes([BLACK]) * 200 * 256 + bytes(40 * 256), 16)

    @library_only
    def test_the_top_lines_have_the_new_set_even_after_a_full_vblank(self):
        for number in range(3):
            self.random_sheet(f"Foe{number}", 48, COLORS[:3])
        sets, figures = [[name] for name in self.sheets], self.figures
        self.figures = lambda names, step: [figure._replace(y=9) for figure in figures(names, step)]
        for split in "nes.set_scroll(0, 0)", "nes.scroll_lines(Bend)", "nes.set_background_palette(1, $0F, 1, 2, 3)":
            chosen = self.play(ROM, sets, 1, 24, pause=1, setup="nes.on_scanline(120, Below);",
                               head=f"Bend: array[0..63] of byte; procedure Below; begin {split} end;",
                               each_frame="inc(Bend[Step and 63]); nes.set_color(1, nes_color(Step and 7));"
                                          " while nes.queue_room >= 8 do nes.fill_tiles(0, 9, 8, 1, 0);")
            self.check(ROM, sets, chosen, 24)

    @library_only
    def test_a_list_that_is_on_show_or_begun_keeps_its_set(self):
        for number, name in enumerate(("Hero", "Ant", "Bee")):
            self.random_sheet(name, 16, COLORS[3 * number:3 * number + 3], (32, 16) if number else (16, 16))
        sets = [["Hero", "Ant"], ["Hero", "Bee"]]
        hero, ant, bee = self.figures(self.sheets, 0)
        calls = [f"nes.draw_sprite({each.frame}[Frame], {each.x}, {each.y});" for each in (hero, ant, bee)]
        for board in ROM, RAM:
            self.build(f"{{$board {board}}} {self.constants(sets)} var Step, Frame: byte;",
                       f"""nes.run; Frame := ord(nes.controller_down(1, nes.button_a));
                       {calls[0] + calls[1]} nes.wait_frame; Step := 1;
                       nes.use_sprites(Set1); nes.wait_frames(30); Step := 2;
                       for Step := 2 to 40 do begin {calls[0] + calls[2]} nes.wait_frame end;
                       Step := 41; {calls[2]} nes.use_sprites(Set0); {calls[0] + calls[1]} nes.wait_frame;
                       for Step := 42 to 80 do begin {calls[0] + calls[1]} nes.wait_frame end;
                       Step := 81; {calls[0]} nes.use_sprites(Set1); {calls[2]} nes.wait_frame; Step := 82""",
                       "--emit", "mlb")
            last = dict(self.film(115))
            for step, figures in (1, [hero, ant]), (40, [hero, bee]), (42, [hero, bee]), (80, [hero, ant]), \
                    (82, [hero, bee][:1 + (board == ROM)]):
                self.assert_same(last[step], painted(figures), f"{board}, step {step}")

    @library_only
    def test_a_new_scene_brings_the_tiles_at_once(self):
        for number, name in enumerate(("Ant", "Bee")):
            self.random_sheet(name, 48, COLORS[3 * number:3 * number + 3])
        self.draw("void.png", [[BLACK] * 256] * 240)
        self.build(f"{{$board {RAM}}} {self.constants([['Ant'], ['Bee']])} var Step: byte;",
                   """nes.run; nes.draw_sprite(Ant[Step], 9, 9); nes.wait_frame;
                   nes.use_sprites(Set1); nes.show_screen(nes.screen('void.png'));
                   nes.draw_sprite(Bee[47 - Step], 80, 80); nes.wait_frame; Step := 1""", "--emit", "mlb")
        self.assert_same(self.film(2)[1][1], painted([Figure("Bee", self.sheets["Bee"][47], 80, 80)]))


class StreamsTest(SheetsTest, WorldTest):
    def test_a_streamed_hero_beside_a_scrolling_map(self):
        world = World(5, 60, 15)
        self.save(world)
        self.random_sheet("Hero", 304, COLORS[:3], (16, 32), ", nes.streamed")
        self.random_sheet("Ant", 48, COLORS[3:6])
        self.random_sheet("Bee", 16, COLORS[6:9], (24, 24))
        sets = [["Hero", "Ant"], ["Hero", "Bee"]]
        for board in ROM, RAM:
            chosen = self.play(board, sets, 3, 110, setup="nes.show_map(nes.map('world.tmx'));",
                               each_frame="nes.set_camera(3 * Step, 0);")
            self.check(board, sets, chosen, 110,
                       lambda step: b"".join(line[3 * step:3 * step + 256] for line in world.lines))
            profile = self.succeed("profile", self.source, "--frames", 130, "--json").stdout
            self.assertLessEqual(json.loads(profile)["vblank"]["worst_cycles"], self.report["vblank"]["worst_cycles"])
            self.assertEqual([frame for frame in json.loads(profile)["late_frames"] if frame > 25], [])

    @library_only
    def test_a_set_has_all_the_tiles_that_its_streams_leave(self):
        self.random_sheet("Hero", 32, COLORS[:3], (16, 32), ", nes.streamed")
        self.random_sheet("Twin", 16, COLORS[3:6], (16, 32), ", nes.streamed")
        self.random_sheet("Ant", 16, COLORS[6:9], (16, 56))
        sets = [["Hero", "Twin", "Ant"]]
        for board in ROM, RAM:
            self.check(board, sets, self.play(board, sets, 0, 60), 60)

    @library_only
    def test_beside_streamed_images(self):
        rng = random.Random(3)
        faces = [[rng.choices([BLACK, *COLORS[30:33]], k=16) for _ in range(16)] for _ in range(4)]
        self.draw("faces.png", side_by_side(faces))
        self.draw("void.png", blank())
        self.random_sheet("Hero", 48, COLORS[:3], (16, 32), ", nes.streamed")
        for number in 1, 2:
            self.random_sheet(f"Foe{number}", 32, COLORS[3 * number:3 * number + 3])
        sets = [["Hero", "Foe1"], ["Hero", "Foe2"]]

        def background(step):
            picture = blank()
            paste(picture, faces[step // 16], 16, 16)
            return bytes(flat(picture))

        for board in ROM, RAM, "mmc1":
            chosen = self.play(board, sets, 7, 60, "const Faces = nes.images('faces.png', 16, 16, nes.streamed);",
                               "nes.show_screen(nes.screen('void.png'));",
                               "if Step mod 16 = 0 then nes.draw_image(2, 2, Faces[Step div 16 mod 4]);", pause=20)
            self.check(board, sets, chosen, 60, background)

    @library_only
    def test_thousands_of_frames(self):
        rng = random.Random(1)
        tiles = [block(rng, 8, 8, COLORS[:3]) for _ in range(60)]
        self.sheet("Many", [[a + b for a, b in zip(tiles[n // 60], tiles[n % 60])] for n in range(3200)])
        self.random_sheet("Hero", 400, COLORS[3:6], (16, 16), ", nes.streamed")
        clips = "".join(f"C{n} = nes.animation(Many[{n * 10}], Many[{n * 10 + 3}], 1);" for n in range(300))
        for board in ROM, RAM:
            self.build(f"{{$board {board}}} {{$warnings off}} const {self.declarations} {clips}"
                       "var Step: byte; State: nes.animation_state; Kept: nes.sprite_frame;", """nes.run;
                       repeat
                         Kept := Many[Step * 131 mod 3200];
                         nes.draw_sprite(Kept, 50, 50); nes.draw_sprite(Hero[399 - Step * 13 mod 400], 90, 90);
                         nes.draw_sprite(nes.animate(State, C299), 4, 130); nes.wait_frame; inc(Step)
                       until false""", "--emit", "mlb")
            many, hero = self.sheets["Many"], self.sheets["Hero"]
            for step, picture in self.film(25):
                n = step - 1
                self.assert_same(picture, painted([Figure("", many[n * 131 % 3200], 50, 50),
                                                   Figure("", hero[399 - n * 13 % 400], 90, 90),
                                                   Figure("", many[2990 + n % 4], 4, 130)]), f"{board}, step {step}")


class TilesTest(SheetsTest):
    def sprite_tiles(self):
        table = self.source.with_suffix(".nes").read_bytes()[-4096:]
        return sum(any(table[at:at + 16]) for at in range(0, 4096, 16))

    def test_a_recoloured_sheet_shares_its_tiles(self):
        rng = random.Random(2)
        frames = [block(rng, 16, 8, COLORS[:3]) + block(rng, 16, 8, COLORS[2:5]) for _ in range(48)]
        self.sheet("Red", [[[color and COLORS[20 - COLORS.index(color) % 4 * 3] for color in row] for row in frame]
                           for frame in frames])
        self.sheet("Green", frames)
        self.build(f"const {self.declarations} var Step: byte;", """nes.run;
                   repeat nes.draw_sprite(Green[Step], 50, 50);
                   nes.draw_sprite(Red[47 - Step], 90, 90); nes.wait_frame; inc(Step) until false""", "--emit", "mlb")
        self.assertEqual(self.sprite_tiles(), 192)
        for step, picture in self.film(8):
            self.assert_same(picture, painted([Figure("", frames[step - 1], 50, 50),
                                               Figure("", self.sheets["Red"][48 - step], 90, 90)]))

    def test_a_frame_that_cannot_be_reached_takes_no_tiles(self):
        self.random_sheet("Art", 240, COLORS[:3], (8, 8))
        for count, declarations, statement in [
            (1, "const Spare = Art[4]; Idle = nes.animation(Art[5], Art[9], 1);", "nes.draw_sprite(Art[3], 9, 9)"),
            (1, "procedure Never; begin nes.draw_sprite(Art[N], 9, 9) end;", "nes.draw_sprite(Art[3], 9, 9)"),
            (4, "", "nes.draw_sprite(Art[8 + N and 3], 9, 9)"),
            (5, "var S: nes.animation_state;",
             "nes.draw_sprite(nes.animate(S, nes.animation(Art[9], Art[5], 1)), 9, 9)"),
            (2, "type T = record B: byte; F: nes.sprite_frame end; const R: array[0..1] of T = "
                "((B: 1; F: Art[7]), (B: 2; F: Art[99])); P: ^T = @R[1];", "nes.draw_sprite(P^.F, 9, 9)"),
            (2, "var F: nes.sprite_frame;", "if N > 0 then F := Art[9]; nes.draw_sprite(F, 9, 9)"),
            (240, "var F: nes.sprite_frame;", "F := Art[3]; inc(pbyte(@F)^, N); nes.draw_sprite(F, 9, 9)"),
            (240, "var F: nes.sprite_frame;", "fillchar(F, 1, N); nes.draw_sprite(F, 9, 9)"),
            (240, "var F: nes.sprite_frame absolute N;", "nes.draw_sprite(F, 9, 9); nes.draw_sprite(Art[3], 9, 9)"),
            (240, "", "nes.draw_sprite(nes.sprite_frame(byte(Art[3]) + N), 9, 9)"),
            (2, "var F, G: nes.sprite_frame;",
             "fillchar(G, 1, 0); if N > 0 then G := Art[9]; move(G, F, 1); nes.draw_sprite(F, 9, 9)"),
            (240, "var F: nes.sprite_frame;", "F := Art[3]; move(N, F, 1); nes.draw_sprite(F, 9, 9)"),
            (240, "var F: nes.sprite_frame;", "F := Art[3]; byte(F) := N; nes.draw_sprite(F, 9, 9)"),
            (240, "", "nes.draw_sprite(Art[N], 9, 9)"),
        ]:
            self.build(f"{{$warnings off}} const {self.declarations} var N: byte; {declarations}",
                       f"nes.run; N := nes.random(9); {statement}")
            self.assertEqual(self.sprite_tiles(), count, statement)


class FaultsTest(SheetsTest):
    def test_a_set_that_does_not_fit_gives_the_place_and_the_numbers(self):
        self.random_sheet("Ant", 48, COLORS[:3])
        self.random_sheet("Bee", 32, COLORS[3:6])
        body = "nes.run; nes.draw_sprite(Ant[N], 9, 9); nes.draw_sprite(Bee[N], 9, 9)"
        constants = self.constants([["Ant"], ["Ant", "Bee"]])
        self.assertRegex(self.refusal(f"{{$board mmc3}} {constants} var N: byte;", body),
                         r"(?s)game.pas:5:8: error\[E6120\]: this set has 320 tiles, and there is room for 256"
                         r".*game.pas:2:.*Ant.png takes 192.*game.pas:3:.*Bee.png takes 128")
        self.assertRegex(self.refusal(f"{self.constants([['Ant'], ['Bee']])} var N: byte;", body),
                         r"(?s)320 tiles together with any sets before it.*cannot change its sprites.*\{\$board mmc3\}")

    def test_a_set_with_too_many_colours(self):
        for number in range(5):
            self.random_sheet(f"Imp{number}", 1, COLORS[3 * number:3 * number + 3])
        self.assertRegex(self.refusal(self.constants([list(self.sheets)]), "nes.run;" + "".join(
            f"nes.draw_sprite({name}[0], 9, 9);" for name in self.sheets)),
            r"(?s)game.pas:7:8: error\[E6120\]: this set has 15 colours, and four palettes hold 12.*Imp4.png has \$")

    def test_what_is_no_sheet(self):
        self.random_sheet("Ant", 1, COLORS[:3])
        for members in "Ant[0]", "3", "", "nes.images('Ant.png')":
            self.assertIn("E6121", self.refusal(f"const {self.declarations} S = nes.sprite_set({members});"))

    def test_run_test_and_doctor_name_the_line_of_a_frame_that_is_not_drawn(self):
        self.random_sheet("Ant", 2, COLORS[:3], storage=", nes.streamed")
        self.random_sheet("Bee", 1, COLORS[3:6])
        (self.folder / "game.test").write_text("game game.pas\nwait 20\nexpect Step = 1\n")
        for board, call, rule in (ROM, "Bee[0]", "sheet-not-in-set"), (RAM, "Ant[1]", "streamed-twice"):
            self.build(f"""{{$board {board}}} {self.constants([['Ant'], ['Set0', 'Bee']])} var Step: byte;
                       procedure Second; begin nes.draw_sprite({call}, 90, 90) end;""",
                       "nes.run; repeat nes.draw_sprite(Ant[0], 9, 9); Second; nes.wait_frame; Step := 1 until false",
                       "--emit", "mlb")
            self.assert_same(self.film(3)[2][1], painted([Figure("", self.sheets["Ant"][0], 9, 9)]))
            for words in ("run", self.source, "--frames", 20), ("test", self.folder / "game.test"):
                result = self.succeed(*words)
                self.assertEqual(re.findall(r":(\d+):\d+: warning\[W7020\]", result.stderr + result.stdout), ["7"])
            self.assertRegex(nespas("doctor", self.source, "--frames", 20).stdout, rf"game.pas:7:\d+: error\[{rule}\]")
