"""What nes.draw_sprite shows: the order of figures, and their turns when a line or the table is full."""
import random

from support.figures import FILMS, FLIP_X, FLIP_Y, IN_FRONT, Figure, FiguresTest, block, draws, painted
from support.games import library_only
from support.pictures import COLORS, side_by_side

PALETTES = [COLORS[at:at + 3] for at in (0, 12, 24, 36)]


def has_full_line(figures):
    lines = [0] * 400
    for figure in figures:
        for line in range(len(figure.rows)):
            lines[figure.y - len(figure.rows) // 2 + line] += len(figure.rows[0]) // 8
    return max(lines) > 8


class SpriteListTest(FiguresTest):
    def sheets(self, sizes, count=2):
        """Their declarations, and each frame as its name and its pixels."""
        rng, text, frames = random.Random(1), "const", []
        for number, (width, height) in enumerate(sizes):
            rows = [block(rng, width, height, PALETTES[number]) for _ in range(2)]
            self.draw(f"s{number}.png", side_by_side([rows[at % 2] for at in range(count)]))
            text += f" S{number} = nes.sprites('s{number}.png', {width}, {height});"
            frames += [(f"S{number}[{at}]", rows[at % 2]) for at in range(count)]
        return text + " var Step: byte;", frames

    def check_lists(self, head, sizes, count=2, setup="", flags=(), height=8):
        declarations, frames = self.sheets(sizes, count)
        rng, lists = random.Random(len(head) + count), []
        while len(lists) < 14:
            x, y = rng.choice([0, 8, 128, 250]), rng.choice([0, 10, 120, 236])
            figures = [Figure(*rng.choice(frames), x + rng.randint(-24, 24), y + rng.randint(-40, 40),
                              rng.choice([0, 0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y]) | rng.choice([0, 0, 0, IN_FRONT]))
                       for _ in range(rng.randrange(8))]
            if not has_full_line(figures):
                lists.append(figures)
        every_frame = f"if Step = 99 then nes.draw_sprite(S{len(sizes) - 1}[Step], 0, 0);"
        self.build(head + declarations, setup + "nes.run;" + "".join(
            f"{draws(figures)} nes.wait_frame; inc(Step);" for figures in lists) + every_frame, "--emit", "mlb", *flags)
        for film in FILMS:
            for step, picture in self.film(len(lists), film):
                self.assert_same(picture, painted(lists[step - 1], height=height), f"{film.__name__}, list {step}")

    def test_a_figure_lies_on_those_before_it(self):
        self.check_lists("", [(8, 8), (16, 16), (24, 16)])

    @library_only
    def test_the_same_with_tall_sprites_and_small_code(self):
        self.check_lists("{$sprites 8x16}", [(8, 16), (16, 32)], flags=["-Os"], height=16)

    def test_the_same_with_more_than_256_pieces_and_handles(self):
        self.check_lists("", [(8, 8), (16, 24)], 50, "nes.sprite_hide(7); nes.sprite_hide(63);")

    def turns(self, crowd, others=(), wait="nes.wait_frame", head="", count=24):
        """For each figure of the crowd, whether it is whole in each frame. The others must never change."""
        body = draws(others[:1]) + draws(crowd) + draws(others[1:])
        loop = f"repeat {body} {wait};" if wait == "nes.wait_frame" else f"{body} repeat {wait};"
        self.build(head + self.declarations, f"nes.run; {loop} Step := 1 until false", "--emit", "mlb")
        pictures = [picture for _, picture in self.film(count + 12)][12:]

        def is_whole(picture, figure, expected):
            left, top = figure.x - len(figure.rows[0]) // 2, figure.y - len(figure.rows) // 2
            spans = [slice((top + y) * 256 + left, (top + y) * 256 + left + len(row))
                     for y, row in enumerate(figure.rows)]
            return all(picture[span] == expected[span] for span in spans)

        expected = painted([*others[:1], *crowd, *others[1:]])
        for figure in others:
            self.assertTrue(all(is_whole(picture, figure, expected) for picture in pictures), figure[2:])
        return ["".join(".#"[is_whole(picture, figure, expected)] for picture in pictures) for figure in crowd]

    def assert_fair(self, turns, longest_absence):
        self.assertIn(".", "".join(turns))
        for each in turns:
            self.assertNotIn("." * (longest_absence + 1), each)

    def test_only_the_figures_on_a_full_line_flicker(self):
        self.declarations, frames = self.sheets([(8, 8), (16, 16)])
        pair = [Figure(*frames[2], 100, 40), Figure(*frames[3], 104, 46)]
        self.assert_fair(self.turns([Figure(*frames[0], 20 + 9 * n, 120) for n in range(9)], pair), 3)
        self.assert_fair(self.turns([Figure(*frames[0], 20 + 9 * n, 234) for n in range(20)], pair), 7)

    @library_only
    def test_a_line_that_is_full_by_one_pixel_flickers_and_one_of_eight_does_not(self):
        self.declarations, frames = self.sheets([(8, 8)])
        row = [Figure(*frames[0], 20 + 9 * n, 33) for n in range(8)]
        self.assert_fair(self.turns([*row, Figure(*frames[1], 200, 40)]), 3)
        self.turns([], [*row, Figure(*frames[1], 22, 41), Figure(*frames[0], 25, 43)])

    @library_only
    def test_several_full_lines_share_their_turns(self):
        self.declarations, frames = self.sheets([(8, 8)])
        turns = self.turns([Figure(*frames[0], 20 + 9 * (n % 10), 20 + 40 * (n // 10)) for n in range(50)])
        self.assert_fair(turns, 7)

    @library_only
    def test_a_list_that_is_kept_goes_on_flickering(self):
        self.declarations, frames = self.sheets([(8, 16)])
        crowd = [Figure(*frames[0], 20 + 9 * n, 100 + n) for n in range(12)]
        self.assert_fair(self.turns(crowd, wait="nes.wait_frames(1)", head="{$sprites 8x16}"), 7)

    @library_only
    def test_figures_in_front_flicker_only_when_they_fill_a_line_themselves(self):
        self.declarations, frames = self.sheets([(8, 8), (16, 32)])
        crowd = [Figure(*frames[0], 20 + 9 * n, 100) for n in range(9)]
        self.assert_fair(self.turns(crowd, [Figure(*frames[2], 200, 100, IN_FRONT)]), 4)
        self.assert_fair(self.turns([each._replace(flags=IN_FRONT) for each in crowd[:8]] + crowd[8:]), 3)

    def test_figures_past_the_64th_take_turns(self):
        self.declarations, frames = self.sheets([(8, 8), (16, 16)])
        grid = [Figure(*frames[2 + n % 2], 20 + 20 * (n % 4), 20 + 20 * (n // 4)) for n in range(40)]
        self.assert_fair(self.turns(grid[:17], [Figure(*frames[0], 200, 228, IN_FRONT)]), 1)
        self.assert_fair(self.turns(grid), 2)
        self.assert_fair(self.turns([each._replace(flags=IN_FRONT) for each in grid[:20]] + grid[20:22]), 1)
        self.turns([], grid[:16])

    @library_only
    def test_pieces_off_the_screen_take_no_slots(self):
        declarations, frames = self.sheets([(16, 16)])
        figures = [Figure(*frames[0], 0, 12 + 18 * n) for n in range(12)] + [Figure(*frames[0], 400, 9)] * 9
        figures += [Figure(*frames[1], 60, 12 + 18 * n) for n in range(9)]
        figures += [Figure(*frames[1], 256, 100), Figure(*frames[1], 256, 130)]
        self.build(declarations, f"nes.run; repeat {draws(figures)} nes.wait_frame; Step := 1 until false",
                   "--emit", "mlb")
        for _, picture in self.film(4):
            self.assert_same(picture, painted(figures))
