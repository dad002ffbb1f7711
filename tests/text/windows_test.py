"""Windows over maps and screens, pixel for pixel. WINDOW_SEEDS=N acts out N lists of steps in each setting."""
import json
import os
import random

from support.film import film_nestopia, film_ours
from support.games import library_only
from support.waves import sine, wave_file
from support.worlds import BACKDROP, World
from text.window_model import ART, SETUP, STEP_ADDRESS, Scene, Window, WindowTest, draw_figure, fit, step_of

SEEDS = range(int(os.environ.get("WINDOW_SEEDS", 1)))
TEXTS = ["Hi", "0123456789ABCDEFGHIJKLMN", "é!あ"]
FIGURES = [(40 + 26 * number, 60 + 19 * number) for number in range(7)]
CALLS = {
    "open": "nes.open_window(A, B, C, D)",
    "close": "nes.close_window",
    "start_open": "nes.start_open_window(A, B, C, D)",
    "start_close": "nes.start_close_window",
    "select": "nes.select_window(A)",
    "window_print": "nes.window_print(A, B, Texts[C])",
    "clear": "nes.clear_window",
    "print": "nes.print(A, B, Texts[C])",
    "column": "nes.put_column(A, B, Blanks)",
    "frame": "Frame",
    "check": "begin while nes.window_busy do Frame; for A := 0 to A do Frame; inc(Step); Frame end",
}
MAP_CALLS = {
    "show": "nes.show_map(Scene, A, B)",
    "move": "nes.set_camera(A, B)",
    "set_cell": "nes.set_cell(16 * A, 16 * B, nes.get_cell(16 * C, 16 * D))",
    "remove": "nes.remove_cell(16 * A, 16 * B)",
}
SCREEN_CALLS = {
    "show": "begin nes.show_screen(Scene); nes.set_scroll(A, B) end",
    "move": "nes.set_scroll(A, B)",
    "palette": "nes.set_cell_palette(A, B, C)",
    "set_tile": "begin nes.set_tile(A, B, 0); Frame end",
    "attribute": "begin nes.set_attribute(A, B, C); Frame end",
}


class Play:
    """Makes a list of steps, and the picture that each check must show. A negative `bar` is below the map."""

    def __init__(self, seed, world, is_map, is_vertical, bar, most_tiles, is_plain):
        self.rng, self.world, self.is_map, self.is_vertical = random.Random(seed), world, is_map, is_vertical
        self.top, self.bottom, self.most_tiles = max(bar, 0), 240 + min(bar, 0), most_tiles
        self.last = ((16 * world.columns - 256, 16 * world.rows - (self.bottom - self.top)) if is_map else (255, 239))
        self.left = 8 * (is_map and not is_vertical and self.last[0] > 0)
        self.steps, self.checks, self.windows, self.is_plain, self.scene = [], [], [], is_plain, None

    def do(self, name, *arguments):
        self.steps.append((name, *arguments, *[0] * (4 - len(arguments))))

    def check(self, frames=1, is_one_call=False):
        self.do("check", frames)
        lines = [bytearray([BACKDROP] * 256) for _ in range(240)]
        lines[self.top:self.bottom] = self.scene.lines(*self.view, self.bottom - self.top)
        for window in self.windows:
            window.draw(lines)
        bare = b"".join(lines)
        for figure in FIGURES:
            draw_figure(lines, *figure, self.windows)
        self.checks.append((b"".join(lines), bare, self.view, is_one_call))

    def near(self, reach):
        return tuple(min(max(at + self.rng.randint(-reach, reach), 0), last) for at, last in zip(self.view, self.last))

    def show(self):
        world = self.world
        cells = [[world.cell(x, y) for x in range(world.columns)] for y in range(world.rows)]
        if not self.is_map and not self.is_vertical:
            cells += [[None] * 16] * 15
        earlier, self.scene, self.cells, self.changed = self.scene, Scene(cells), cells, set()
        if earlier and len(cells) > world.rows:
            # A screen replaces only the first nametable.
            self.scene.tiles.update({(x, y): tile for (x, y), tile in earlier.tiles.items() if y >= 30})
            self.scene.palettes.update({(x, y): palette for (x, y), palette in earlier.palettes.items() if y >= 15})
        self.view = tuple(self.rng.randint(0, last) for last in self.last)
        self.do("show", *self.view)
        self.view = self.near(40)
        self.do("move", *self.view)
        self.check(7)

    def open(self):
        """The first window over a map that is never written on keeps nothing in RAM, so it can have any size."""
        room = self.most_tiles - sum(window.height * (window.width + 2) for window in self.windows[self.is_plain:])
        while True:
            x, y, width, height = (self.rng.randrange(limit) for limit in (32, 30, 34, 32))
            window = Window(fit(x, width, self.view[0], self.left, 256),
                            fit(y, height, self.view[1] - self.top, self.top, self.bottom))
            fits = window.height * (window.width + 2) <= room - 48 * (2 - len(self.windows))
            if fits or self.is_plain and not self.windows:
                break
        self.windows.append(window)
        self.unroll("open", x, y, width, height)

    def unroll(self, name, *arguments):
        """Half the time, the scene changes while the window is on its way."""
        waits = self.rng.randrange(2)
        self.do(name if waits else "start_" + name, *arguments)
        for _ in range(0 if waits else 5):
            self.write_beneath()
            self.do("frame")
        self.check(is_one_call=waits)

    def write_beneath(self):
        rng, scene = self.rng, self.scene
        x, y = rng.randrange(2, 29), rng.randrange(self.top // 8 + 2, self.bottom // 8 - 8)
        column, row = self.view[0] // 8 + x, self.view[1] // 8 + y - self.top // 8
        kind = rng.randrange(2 * self.is_plain, 5)
        if kind == 0:
            number = rng.choice([at for at, text in enumerate(TEXTS) if x + len(text) <= 30])
            self.do("print", x, y, number)
            for at, letter in enumerate(TEXTS[number]):
                scene.write(column + at, row, letter)
        elif kind == 1:
            self.do("column", x, y)
            for at in range(7):
                scene.write(column, row + at, " ")
        elif self.is_map:
            self.change_cell(column // 2, row // 2 + rng.randrange(3))
        else:
            self.change_screen(kind, x, y, column % scene.columns, row % scene.rows)

    def change_cell(self, x, y):
        if (x, y) in self.changed:
            return
        self.changed.add((x, y))
        source = self.rng.choice([(column, 0) for column in range(16) if (column, 0) not in self.world.coins])
        cell = self.world.ground[y][x] if (x, y) in self.world.coins else self.cells[0][source[0]]
        if (x, y) in self.world.coins:
            self.do("remove", x, y)
        elif cell != self.cells[y][x]:
            self.do("set_cell", x, y, *source)
        else:
            return
        self.scene.set_cell(x, y, cell)

    def change_screen(self, kind, x, y, column, row):
        value = self.rng.randrange(256)
        if kind == 2:
            self.do("palette", x, y, value % 4)
            self.scene.palettes[column // 2, row // 2] = value % 4
        elif kind == 3:
            self.do("set_tile", x, y)
            self.scene.write(x, y, " ")
        else:
            self.do("attribute", x // 4, y // 4, value)
            for corner in range(4):
                self.scene.palettes[x // 4 * 2 + corner % 2, y // 4 * 2 + corner // 2] = value >> 2 * corner & 3

    def write_inside(self):
        number = self.rng.randrange(len(self.windows))
        window, text = self.windows[number], self.rng.randrange(len(TEXTS))
        x, y = self.rng.randrange(window.width - 2), self.rng.randrange(window.height - 2)
        self.do("select", number + 1)
        if self.rng.randrange(4) == 0:
            self.do("clear")
            window.letters.clear()
        self.do("window_print", x, y, text)
        window.write(x, y, TEXTS[text])

    def round(self):
        self.show()
        self.write_beneath()
        self.check()
        for _ in range(self.rng.randint(2, 3)):
            self.open()
            for _ in range(3):
                self.write_beneath()
                self.write_inside()
            self.check()
        target = self.near(7)
        self.do("move", *target)
        self.check()
        while len(self.windows) > 1:
            self.windows.pop()
            self.unroll("close")
        self.windows.pop()
        self.do("close")
        self.view = target
        self.check(2)


@library_only
class WindowsTest(WindowTest):
    def act(self, board, columns, rows, bar=0, is_map=True, mirroring=None, has_samples=False, region="ntsc",
            is_plain=False, rounds=1):
        world = World(columns, columns, rows, 0.3 * is_map)
        is_vertical = mirroring == "vertical" or columns > 16 and (not bar or 16 * rows <= 240 - abs(bar))
        if is_map:
            self.save(world)
        else:
            self.draw_screen(world.ground)
        (self.folder / "hum.wav").write_bytes(wave_file(sine(440, 0.9)))
        for seed in SEEDS:
            most_tiles = 1500 if "mmc" in board else 400
            play = Play(f"{seed} {board} {columns} {bar}", world, is_map, is_vertical, bar, most_tiles, is_plain)
            for _ in range(rounds if len(SEEDS) == 1 else 2):
                play.round()
            self.build_play(play, board, bar, mirroring, has_samples)
            for film in (film_ours,) if board == "gtrom" else (film_ours, film_nestopia):
                with self.subTest(seed=seed, film=film.__name__):
                    self.watch(play, film(self.source.with_suffix(".nes"), 1500, region))
            report = self.succeed("profile", self.source.with_suffix(".nes"), "--frames", 300, "--json").stdout
            self.assertLessEqual(json.loads(report)["vblank"]["worst_cycles"], self.proof)

    def build_play(self, play, board, bar, mirroring, has_samples):
        calls = {**CALLS, **(MAP_CALLS if play.is_map else SCREEN_CALLS)}
        calls = {name: call for name, call in calls.items() if any(step[0] == name for step in play.steps)}
        steps = ",\n".join(f"({list(calls).index(name)}, {a}, {b}, {c}, {d})" for name, a, b, c, d in play.steps)
        figures = "".join(f"nes.draw_sprite(Figure[0], {x}, {y});" for x, y in FIGURES)
        report = self.build(f"""{{$board {board}}} {f"{{$mirroring {mirroring}}}" * bool(mirroring)} {ART}
            Scene = {"nes.map('world.tmx')" if play.is_map else "nes.screen('screen.png')"};
            Figure = nes.sprites('figure.png', 16, 16); {"Hum = nes.sample('hum.wav');" * has_samples}
            Texts: array[0..2] of string[30] = ({", ".join(f"'{text}'" for text in TEXTS)});
            Blanks: array[1..7] of byte = (0, 0, 0, 0, 0, 0, 0);
            Steps: array[1..{len(play.steps)}, 0..4] of word = ({steps});
            var Step: word absolute {STEP_ADDRESS}; I, A, B, C, D: word;
            {f"procedure Bar; begin nes.apply_{'bar' if bar < 0 else 'camera'} end;" * bool(bar)}
            procedure Frame; noinline;
            begin {figures} {"if not nes.sfx_playing then nes.play_sample(Hum);" * has_samples} nes.wait_frame end;
            """, f"""{SETUP} {f"nes.on_scanline({bar % 240}, Bar);" * bool(bar)} nes.run;
            for I := 1 to high(Steps) do
            begin
              A := Steps[I, 1]; B := Steps[I, 2]; C := Steps[I, 3]; D := Steps[I, 4];
              case Steps[I, 0] of {" ".join(f"{number}: {call};" for number, call in enumerate(calls.values()))} end;
            end""")
        self.proof = report["vblank"]["worst_cycles"]

    def watch(self, play, frames):
        """A map's seam is left out, as docs/maps.md describes it."""
        has_seam_across, has_seam_down = play.left > 0, play.is_map and play.is_vertical and play.last[1] > 0
        lines = range(8, 232) if has_seam_down else range(240)
        left, right = (12, 253) if has_seam_across else (0, 256)
        done, between = 0, []
        for frame in frames:
            if step_of(frame) != done + 1:
                between.append(frame.colors)
                continue
            picture, bare, view, is_one_call = play.checks[done]
            wrong = [y for y in lines
                     if frame.colors[256 * y + left:256 * y + right] != picture[256 * y + left:256 * y + right]]
            self.assertFalse(wrong, f"the lines that differ at check {done}, with the view at {view}")
            if is_one_call:
                self.assert_goes_by_cells(between, play.checks[done - 1][:2] + (picture, bare), play, view)
            done, between = done + 1, []
            if done == len(play.checks):
                return
        self.fail(f"it stops at check {done}")

    def assert_goes_by_cells(self, frames, pictures, play, view):
        """On the way, each cell is whole as it was or as it will be, but where a figure is."""
        before, bare_before, after, bare_after = pictures

        def cell(colors, x, y):
            return [colors[at:at + 16] for at in range(256 * y + x, 256 * (y + 16), 256)]

        for y in range(play.top + 8 + (-view[1] - 8) % 16, play.bottom - 23, 16):
            for x in range(12 + (-view[0] - 12) % 16, 237, 16):
                ends = cell(bare_before, x, y), cell(bare_after, x, y)
                if ends == (cell(before, x, y), cell(after, x, y)) and not any(
                        abs(x + 8 - figure_x) < 16 and abs(y + 8 - figure_y) < 16 for figure_x, figure_y in FIGURES):
                    self.assertTrue(all(cell(colors, x, y) in ends for colors in frames), f"the cell at {x}, {y}")

    def test_a_map_that_scrolls_both_ways(self):
        self.act("mmc3", 40, 36, has_samples=True, rounds=2)
        self.act("unrom512", 36, 33)

    def test_a_map_under_a_bar_that_moves(self):
        self.act("mmc3", 24, 50, bar=48)
        self.act("unrom512", 24, 26, bar=32)

    def test_a_map_that_is_never_written_on(self):
        self.act("unrom512", 24, 50, bar=32, is_plain=True)
        self.act("mmc3", 40, 36, is_plain=True)

    @library_only
    def test_closing_over_changed_cells_leaves_a_game_half_the_frame(self):
        self.save(World(1, 32, 30))
        source = self.write("{$board mmc3} const Scene = nes.map('world.tmx');", """
            nes.show_map(Scene, 40, 24); nes.set_cell(64, 200, nes.get_cell(0, 0)); nes.run; nes.wait_frames(20);
            repeat nes.open_window(2, 18, 28, 10); nes.close_window until false""")
        report = json.loads(self.succeed("profile", source, "--frames", 80, "--json").stdout)
        self.assertLess(max(report["frame_cycles"][30:]), report["frame_budget"] // 2)

    def test_a_map_over_a_bar(self):
        self.act("mmc3", 24, 50, bar=-32, has_samples=True, region="pal")

    def test_maps_that_scroll_one_way(self):
        self.act("mmc1", 48, 13, bar=32)
        self.act("nrom", 16, 40)

    def test_a_screen_that_a_split_scrolls_stands_still_and_has_the_window_in_one_strip(self):
        world = World(1, 32, 15)
        self.draw_screen(world.ground)
        scene = Scene(world.ground)
        for board in "mmc3", "unrom512":
            self.build(f"""{{$board {board}}} {ART} Scene = nes.screen('screen.png');
                var Step: word absolute {STEP_ADDRESS}; X: byte;
                procedure Field; begin nes.set_scroll(X, 0) end;
                procedure Check; begin nes.wait_frames(2); inc(Step); nes.wait_frame end;""", f"""{SETUP}
                nes.show_screen(Scene); nes.on_scanline(40, Field); nes.run;
                X := 77; nes.open_window(4, 2, 20, 10); X := 99; Check; nes.open_window(2, 0, 8, 4); Check;
                nes.close_window; nes.close_window; Check""")
            large, small = Window(fit(4, 20, 77, 0, 256), fit(2, 10, 0, 40, 240)), Window((16, 8), (0, 4))
            for film in film_ours, film_nestopia:
                shown = {step_of(frame): frame.colors
                         for frame in reversed(list(film(self.source.with_suffix(".nes"), 60)))}
                for step, scroll, windows in (1, 77, [large]), (2, 77, [large, small]), (3, 99, []):
                    lines = scene.lines(0, 0, 40) + scene.lines(scroll, 40, 200)
                    for window in windows:
                        window.draw(lines)
                    self.assert_shows(shown[step], lines)

    def test_scrolled_screens(self):
        self.act("unrom512", 32, 15, is_map=False, has_samples=True)
        self.act("cnrom", 16, 15, is_map=False, rounds=2)
