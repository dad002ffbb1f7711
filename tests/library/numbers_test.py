"""The library's numbers, against Python's."""
import collections
import math
import random

from support.games import GameTest, library_only


@library_only
class NumbersTest(GameTest):
    def numbers(self, declarations, body):
        output = self.succeed("run", self.write(declarations, body)).stdout
        return [list(map(int, line.split())) for line in output.splitlines()]

    def test_sines(self):
        self.assertEqual(self.numbers("var A: byte;", "for A := 0 to 255 do writeln(nes.sin(A), ' ', nes.cos(A))"),
                         [[round(127 * wave(angle * math.pi / 128)) for wave in (math.sin, math.cos)]
                          for angle in range(256)])

    def test_lines_and_limits(self):
        rng = random.Random(1)
        edges = [0, 1, -1, 32767, -32768]
        pairs = [(x, y) for x in edges for y in edges]
        pairs += [(rng.randint(-size, size), rng.randint(-size, size)) for size in (5, 200, 30000) for _ in range(300)]
        rows = self.numbers(
            f"const Pairs: array[1..{len(pairs)}, 0..1] of integer = {tuple(pairs)}; var I: word; X, Y: integer;",
            """for I := 1 to high(Pairs) do begin
                 X := Pairs[I, 0]; Y := Pairs[I, 1];
                 writeln(nes.angle_to(X, Y), ' ', nes.distance(X, Y), ' ', nes.min(X, Y), ' ', nes.max(X, word(Y)), ' ',
                   nes.clamp(X, -3, byte(Y)), ' ', nes.sign(X), ' ', nes.scale(X, byte(Y)))
               end""")
        self.assertEqual(len(rows), len(pairs))
        for (x, y), (angle, distance, *rest) in zip(pairs, rows):
            self.assertLessEqual(abs((angle - math.atan2(y, x) * 128 / math.pi + 128) % 256 - 128), 1, (x, y))
            self.assertLessEqual(abs(distance - math.hypot(x, y)), 0.032 * math.hypot(x, y) + 1, (x, y))
            self.assertEqual(rest, [min(x, y), max(x, y % 65536), max(-3, min(x, y % 256)), (x > 0) - (x < 0),
                                    int(x * (y % 256) / 256)])

    def test_random_numbers_are_even_and_repeatable(self):
        dice, wide, first, again, other, stuck = self.numbers(
            """procedure Roll(Count, Limit: word);
               begin
                 for Count := Count downto 1 do
                   if Limit < 256 then write(nes.random(byte(Limit)), ' ') else write(nes.random(Limit), ' ');
                 writeln
               end;""",
            """Roll(7200, 6); Roll(500, 1000); nes.seed(0); Roll(9, 200); nes.seed(0); Roll(9, 200);
               nes.seed(1); Roll(9, 200); nes.seed($ACE1); Roll(9, 200)""")
        pairs = collections.Counter(zip(dice[::2], dice[1::2]))
        self.assertEqual(set(pairs), {(a, b) for a in range(6) for b in range(6)})
        self.assertTrue(all(65 < count < 135 for count in pairs.values()), pairs)
        self.assertEqual((min(wide) // 20, max(wide) // 20), (0, 49))
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)
        self.assertGreater(len(set(stuck)), 5)

    def test_waiting_until_a_frame(self):
        self.write("var Port: byte absolute $4018; Start: word; Work: byte;", """nes.run;
            for Work := 0 to 3 do begin
              Start := nes.frame_count; nes.wait_frames(2 * Work); nes.wait_until(Start + 4);
              Port := ord('0') + nes.frame_count - Start end;
            Start := nes.frame_count; nes.wait_until(Start - 30000); Port := ord('0') + nes.frame_count - Start""")
        self.assertEqual(self.succeed("run", self.source, "--frames", 40).stdout.strip(), "44460")

    def test_the_pad_as_directions_and_the_frame_count(self):
        self.build("var Start: word;", """nes.run; nes.wait_frame; Start := nes.frame_count; nes.wait_frames(3);
                   nes.set_background_color(nes_color((nes.frame_count - Start) * 16 + 5 + nes.controller_x(1)
                     + 3 * nes.controller_y(1) + nes.late_frames))""")
        for pad, color in ((), 0x35), (("left", "down"), 0x37), (("right", "up"), 0x33):
            self.assertEqual(self.pictures(8, pad)[-1][0], color)
