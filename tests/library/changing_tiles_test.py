"""Animated maps and streamed images, pixel for pixel on our console and on Nestopia, with tiles in ROM and in RAM."""
import itertools
import json
import random
import struct

from support.film import film_nestopia, film_ours
from support.games import blank, flat, library_only, paste
from support.nestopia import read_labels
from support.pictures import draw_tiles
from support.worlds import BACKDROP, PALETTES, SHEET, TILESET, World, WorldTest, layer, tmx

BOARDS = "mmc3", "unrom512"
# By tile: its frames, as tiles of the same palette with milliseconds.
ANIMATIONS = {0: [(4, 100), (8, 100), (12, 100), (0, 100)], 1: [(1, 250), (5, 150)]}
WORLD = "const World = nes.map('world.tmx');"


def with_animations(text, animations):
    for tile, frames in animations.items():
        listed = "".join(f'<frame tileid="{frame}" duration="{duration}"/>' for frame, duration in frames)
        text = text.replace(f'<tile id="{tile}">', f'<tile id="{tile}"><animation>{listed}</animation>')
    return text


def lines_at(world, frames):
    """The world's pixels while each animated tile shows that frame."""
    shown = {tile: ANIMATIONS[tile][frame][0] for tile, frame in zip(ANIMATIONS, frames)}
    return [bytes(color for cell in row for color in SHEET[shown.get(cell, cell) * 16 + line])
            for row in world.ground for line in range(16)]


def runs(values):
    """Each value with how long it lasts, but for the first and the last, which are cut."""
    return [(value, len(list(group))) for value, group in itertools.groupby(values)][1:-1]


def make_faces(count, side=32):
    rng = random.Random(2)
    return [draw_tiles([(PALETTES[(face + cell) % 3], [rng.choices(range(4), k=64) for _ in range(4)])
                        for cell in range((side // 16) ** 2)], side // 16) for face in range(count)]


class ChangingTest(WorldTest):
    def films(self, count):
        """For each console, its pictures from the 20th on, each with State as the frame before left it."""
        rom = self.source.with_suffix(".nes")
        address = read_labels(self.source.with_suffix(".mlb"))["State"]
        for film in film_ours, film_nestopia:
            frames = list(film(rom, 20 + count))
            yield [(frame.colors, struct.unpack_from("<3h", before.ram, address))
                   for before, frame in zip(frames[19:], frames[20:])]

    def play(self, board, declarations, setup, step):
        self.draw("ball.png", [[0x16] * 8] * 8)
        report = self.build(f"""{{$board {board}}} {{$warnings off}} {declarations}
            const Ball = nes.sprites('ball.png');
            var State: record X, Face, Age: integer end;""", f"""State.X := 0; {setup}; nes.run;
            repeat {step}; nes.draw_sprite(Ball[0], -50, 0); nes.set_color(1, nes.get_color(1)); nes.wait_frame
            until false""", "--emit", "mlb")
        rom = self.source.with_suffix(".nes")
        profile = json.loads(self.succeed("profile", rom, "--frames", 100, "--json").stdout)
        self.assertLessEqual(profile["vblank"]["worst_cycles"], report["vblank"]["worst_cycles"])
        self.assertLessEqual(report["vblank"]["worst_cycles"], report["vblank"]["budget"])
        self.assert_healthy(100)


@library_only
class AnimationTest(ChangingTest):
    def setUp(self):
        super().setUp()
        self.world = World(3, 40, 15)
        for row in self.world.ground:
            row[::5], row[2::7] = [0] * 8, [1] * 6
        self.save(with_animations(self.world.tmx(), ANIMATIONS))
        self.views = {frames: lines_at(self.world, frames) for frames in itertools.product(range(4), range(2))}

    def frames_shown(self, picture, x, top=0):
        for frames, lines in self.views.items():
            if all(picture[y * 256:y * 256 + 256] == lines[y][x:x + 256] for y in range(top, 240)):
                return frames
        self.fail(f"no frames of the animations make the picture at {x}")

    def assert_plays(self, film, slack, top=0):
        shown = [self.frames_shown(picture, x, top) for picture, (x, *_) in film]
        for clock, ticks in enumerate(([6] * 4, [15, 9])):
            played = runs(frames[clock] for frames in shown)
            self.assertGreater(len(played), 2)
            for (frame, length), (following, _) in zip(played, played[1:]):
                self.assertEqual(following, (frame + 1) % len(ticks))
                self.assertLessEqual(abs(length - ticks[frame]), slack, played)

    def test_tiles_play_at_their_pace_and_each_changes_whole(self):
        for board in BOARDS:
            for step in "", "inc(State.X, 3); nes.set_camera(State.X, 0)":
                with self.subTest(board=board, step=step):
                    self.play(board, WORLD, "nes.show_map(World)", step)
                    for film in self.films(60):
                        self.assert_plays(film, 2 * (board == "unrom512" and bool(step)))

    def test_a_program_that_has_ended_still_animates_after_other_scenes(self):
        self.draw("title.png", World(14, 16, 15).lines)
        (self.folder / "other.tmx").write_text(with_animations(World(4, 16, 15).tmx(), {0: ANIMATIONS[0], 2: [
            (2, 100), (6, 100), (10, 100), (14, 100)]}))
        for board in BOARDS:
            self.build(f"{{$board {board}}} const Other = nes.map('other.tmx'); Title = nes.screen('title.png');"
                       f"{WORLD} var State: longint;",
                       "State := 0; nes.show_map(Other); nes.run; nes.show_screen(Title); nes.show_map(World)",
                       "--emit", "mlb")
            for film in self.films(75):
                self.assert_plays([(picture, (0,)) for picture, _ in film[15:]], board == "unrom512")

    def test_streamed_images_over_an_animated_map(self):
        faces = make_faces(5)
        self.draw("faces.png", sum(faces, []))
        for board in BOARDS:
            self.play(board, WORLD + "Faces = nes.images('faces.png', 32, 32, nes.streamed);",
                      "nes.show_map(World)", """
                inc(State.Age);
                if State.Age = 11 then begin State.Age := 0; State.Face := (State.Face + 2) mod 5;
                nes.draw_image(6, 0, Faces[State.Face]) end""")
            for film in self.films(70):
                self.assert_plays(film, 4 * (board == "unrom512"), 32)
                for picture, (_, face, age) in film[10:]:
                    if age > 0 or board == "mmc3":
                        self.assertEqual([list(picture[y * 256 + 48:][:32]) for y in range(32)], faces[face])

    def test_an_animated_tile_with_holes_lies_on_another(self):
        holed = [[color if (x + y) % 3 else None for x, color in enumerate(row)] for y, row in enumerate(SHEET)]
        self.draw("holed.png", holed)
        upper = ('<tileset firstgid="100" tilewidth="16" tileheight="16"><image source="holed.png"/><tile id="0">'
                 '</tile></tileset>')
        self.save(tmx(16, 15, with_animations(TILESET, {0: ANIMATIONS[0]})
                      + with_animations(upper, {0: [(16, 150), (20, 150)]}) + layer([[1]]) + layer([[100]]),
                      f'backgroundcolor="{self.backdrop_text()}"'))
        self.build("{$board mmc3}" + WORLD, "nes.show_map(World); nes.run")
        expected = [flat(paste(paste(blank(BACKDROP), SHEET[ANIMATIONS[0][tick // 6 % 4][0] * 16:][:16], 0, 0),
                               holed[(16 + tick // 9 % 2 * 4) * 16:][:16], 0, 0)) for tick in range(90)]
        shown = self.pictures(85)[2:]
        self.assertTrue(any(shown == expected[start:start + len(shown)] for start in range(5)))

    def test_what_a_board_cannot_show_is_refused_with_the_numbers(self):
        message = self.refusal(WORLD, "nes.show_map(World); nes.run")
        self.assertRegex(message, r"game.pas:2:15: error\[E6112\]: .*world.tmx has animated tiles(.|\n)*at \(0,0\)")
        fast = {cell: [(cell, 16), (cell + 4, 16)] for cell in range(4)}
        paces = {cell: [((cell + 4 * frame) % 60, 100 + 17 * cell) for frame in range(4)] for cell in range(5)}
        mixed = {0: [(0, 100), (1, 100)]}
        for board, animations, words in (("unrom512", fast, "tiles a second, and the queue can send 480"),
                                         ("mmc3", paces, "combine in 1024 ways"),
                                         ("mmc3", dict(list(paces.items())[:4]), "do not fit in 256 KiB"),
                                         ("mmc3", mixed, "an animated cell has the colours of all its frames"),
                                         ("mmc3", {0: [(0, 100), (99, 100)]}, "a tile that the tileset does not have")):
            self.save(with_animations(self.world.tmx(), animations))
            self.assertIn(words, self.refusal(f"{{$board {board}}}" + WORLD, "nes.show_map(World); nes.run"))


@library_only
class StreamedTest(ChangingTest):
    def test_many_more_images_than_the_table_holds(self):
        faces = make_faces(40)
        self.draw("faces.png", sum(faces, []))
        sheet = "const Faces = nes.images('faces.png', 32, 32, nes.streamed);"
        for board in BOARDS:
            self.play(board, sheet, "nes.draw_image(4, 6, Faces[0])", """inc(State.Age);
                if State.Age = 25 then State.Age := 20 else if State.Age = 24 then begin
                State.Face := nes.random(40); nes.draw_image(4, 6, Faces[State.Face]); State.X := State.Face end""")
            for film in self.films(70):
                self.assertGreater(len({face for _, (_, face, _) in film}), 4)
                for picture, (drawn, face, _) in film:
                    if drawn == face:
                        self.assert_shows(picture, paste(blank(BACKDROP), faces[face], 32, 48))
        self.source.with_suffix(".nes").unlink()
        self.assertIn("is streamed, and this board cannot",
                      self.refusal(sheet, "nes.draw_image(0, 0, Faces[1]); nes.run"))
