"""The palette library, as Nestopia's palette memory shows it frame by frame."""
import random

from support.nestopia import Machine, read_labels
from support.product import ProductTest

ENTRIES = [entry for entry in range(32) if entry == 0 or entry % 4]
COLORS = [0x21, *range(1, 32)]
COLORS[4::4] = [0x21] * 7
TABLE = f"const Colors: array[0..31] of byte = ({', '.join(map(str, COLORS))});"


def shade(color, level):
    if level == 0:
        return color
    row, hue = (-1, 0) if color % 16 > 13 or color in (0x0D, 0x1D) else divmod(color, 16)
    row += level
    return 0x0F if row < 0 or (row, hue) == (0, 13) else 0x30 if row > 3 else row * 16 + hue


def shown(colors, level=0):
    return [shade(colors[entry], level) for entry in ENTRIES]


class PaletteTest(ProductTest):
    def play(self, declarations, body, frames, level="-O2"):
        """The palette, the mask and the variable Seen in frames 1 and on."""
        source = self.folder / "p.pas"
        source.write_text(f"program P; var Seen: byte; {declarations} begin {body} end.")
        self.succeed("build", source, "--emit", "mlb", level)
        seen, history = read_labels(source.with_suffix(".mlb"))["Seen"], []
        with Machine(source.with_suffix(".nes")) as nes:
            nes.start()
            for _ in range(frames):
                nes.step()
                palette = nes.palette()
                history.append(([palette[entry] for entry in ENTRIES], nes.mask(), nes.ram()[seen]))
        return list(zip(*history))

    def test_every_set_of_dirty_palettes(self):
        palettes, _, _ = self.play("var Mask, N: byte;", """
            nes.run;
            for Mask := 0 to 255 do
            begin
              for N := 0 to 7 do
                if not odd(Mask shr N) then
                else if N < 4 then nes.set_background_palette(N, nes_color(N), nes_color(Mask shr 2), $11, nes_color(N))
                else nes.set_sprite_palette(N - 4, nes_color(N), nes_color(Mask shr 2), $11, nes_color(N));
              nes.wait_frame;
            end""", 256)
        model = [0x0F] + [0] * 31
        for mask, palette in enumerate(palettes):
            for number in range(8):
                if mask >> number & 1:
                    model[0], model[number * 4 + 1:number * 4 + 4] = number, (mask >> 2, 0x11, number)
            self.assertEqual(palette, shown(model), mask)

    def test_random_calls_follow_a_model(self):
        chance = random.Random(6)
        for optimisation in ("-O0", "-Os", "-O2"):
            model, level, lines, expected = [0x0F] + [0] * 31, 0, [], []
            for _ in range(60):
                entry, color, asked, kind = (chance.randrange(limit) for limit in (32, 64, 32, 5))
                if kind == 0:
                    level = chance.randint(-4, 4)
                    call = f"nes.set_brightness({level})"
                else:
                    call = (f"nes.load_palettes(E, [{color}, 13, 45, 29, 14])" if kind == 1 else
                            f"nes.set_color(E, {color})" if kind == 2 else
                            f"nes.set_{'background' if entry < 16 else 'sprite'}_palette_color(E shr 2 and 3, E and 3,"
                            f" {color})")
                    for at, value in zip(range(entry, 32), [color, 13, 45, 29, 14] if kind == 1 else [color]):
                        model[at if at % 4 else 0] = value
                lines.append(f"E := {entry}; {call}; nes.wait_frame;"
                             f"Seen := byte(nes.get_color({asked})); nes.wait_frame")
                expected.append((shown(model, level), model[asked if asked % 4 else 0]))
            palettes, _, seen = self.play("var E: byte;", "nes.run;" + ";".join(lines), 120, optimisation)
            self.assertEqual(list(zip(palettes[::2], seen[::2])), expected)

    def test_brightness_of_every_color(self):
        palettes, _, _ = self.play("var Level: shortint; First, N: byte;", """
            nes.run;
            for Level := -4 to 4 do
              for First := 0 to 2 do
              begin
                for N := 0 to 23 do nes.set_color(N + N div 3 + 1, nes_color((First * 24 + N) and 63));
                nes.set_brightness(Level);
                nes.wait_frame;
              end""", 27)
        for frame, palette in enumerate(palettes):
            level = frame // 3 - 4
            self.assertEqual(palette[1:], [shade((frame % 3 * 24 + n) % 64, level) for n in range(24)])
            self.assertTrue(level == 0 or 0x0D not in palette)

    def test_fades(self):
        palettes, _, seen = self.play(TABLE, """
            nes.load_palettes(0, Colors); nes.fade_to(-2, 9); nes.run;
            nes.fade_to(0, 3);
            Seen := 1;
            repeat nes.start_fade(2, 2); nes.wait_frame until not nes.fading;
            Seen := 2""", 11)
        self.assertEqual(list(palettes), [shown(COLORS, level) for level in (-1, -1, -1, 0, 0, 0, 1, 1, 2, 2, 2)])
        self.assertEqual(list(seen), [0] * 5 + [1] * 4 + [2] * 2)

    def test_cycles_pass_over_the_backdrop_and_stop(self):
        palettes, _, _ = self.play(TABLE, """
            nes.load_palettes(0, Colors); nes.set_brightness(1);
            nes.cycle_colors(2, 6, 2); nes.cycle_colors(28, 31, 3); nes.run;
            for Seen := 1 to 6 do nes.wait_frame;
            nes.cycle_colors(2, 6, 0)""", 12)
        model = list(COLORS)
        for frame, palette in enumerate(palettes, 1):
            self.assertEqual(palette, shown(model, 1), frame)
            if frame % 2 == 0 and frame <= 6:
                model[2], model[3], model[5], model[6] = model[6], model[2], model[3], model[5]
            if frame % 3 == 0:
                model[29:] = model[31], model[29], model[30]

    def test_emphasis_and_grayscale(self):
        _, masks, _ = self.play("", """
            nes.run;
            nes.set_emphasis(nes.tint_red or nes.tint_blue); nes.wait_frame;
            nes.set_grayscale(true); nes.wait_frame;
            nes.set_emphasis(nes.tint_none)""", 3)
        self.assertEqual([mask & 0xE1 for mask in masks], [0xA0, 0xA1, 0x01])

    def test_the_setup_writes_to_the_ppu_and_a_routine_does_not(self):
        source = self.folder / "p.pas"
        source.write_text("""program P; var Go: boolean;
            procedure Stage; begin nes.set_color(2, $27) end;
            begin nes.set_color(1, $16); Stage; repeat until Go; nes.run end.""")
        self.succeed("build", source)
        with Machine(source.with_suffix(".nes")) as nes:
            for _ in range(10):
                nes.step()
            self.assertEqual(nes.palette()[:3], b"\x0F\x16\x00")
