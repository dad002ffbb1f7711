"""Text in UTF-8, fonts with any characters, and which scenes give tiles to glyphs and images."""
import random

from support.games import BLACK, GameTest, blank, paste
from support.pictures import draw_tiles, side_by_side
from support.product import nespas

CHARACTERS = "AB éñあ→🗡Z"
GLYPHS = {character: [[0x30 if character != " " and x < 7 and random.Random(f"{character}{x}{y}").random() < 0.5
                       else BLACK for x in range(8)] for y in range(8)] for character in CHARACTERS}
FONT = f"const Own = nes.font('own.png', '{CHARACTERS[:4]}' + '{CHARACTERS[4:]}');"
COLORS = [BLACK, 0x00, 0x10, 0x30]


def screen_of(tile_count, seed=0):
    """The top left cells are empty."""
    rng = random.Random(seed)
    tiles = [rng.choices(range(4), k=64) for _ in range(tile_count - 1)]
    return draw_tiles([(COLORS, [tiles[(4 * cell + corner) % len(tiles)] if cell >= 16 else [0] * 64
                                 for corner in range(4)]) for cell in range(240)])


class TextTest(GameTest):
    def setUp(self):
        super().setUp()
        self.draw("own.png", side_by_side(list(GLYPHS.values())))

    def test_any_characters_from_literals_constants_and_variables(self):
        self.build(FONT + """Words: array[0..1] of string[12] = ('あ→A', 'ñ🗡é');
            var S: string[20]; I: byte; P: ^string;
            procedure Say(Row: byte; const Text: string); begin nes.print(29, Row, Text) end;""", """
            nes.set_font(Own); nes.print(1, 1, 'Bé あ🗡z'); for I := 0 to 1 do nes.print(1, 2 + I, Words[I]);
            S := 'A' + #233; S := S + '→ñB'; Say(4, S); P := @S; nes.print(1, 5, P^); nes.run""")
        expected = blank()
        for x, y, text in (1, 1, "Bé あ🗡Z"), (1, 2, "あ→A"), (1, 3, "ñ🗡é"), (29, 4, "Aé→"), (1, 5, "Aé→ñB"):
            paste(expected, side_by_side([GLYPHS[character] for character in text]), 8 * x, 8 * y)
        self.assert_shows(self.pictures(2)[1], expected)

    def test_the_standard_font_has_a_glyph_of_its_own_for_each_letter_of_latin_1(self):
        letters = [chr(code) for code in range(0x21, 0x100) if chr(code).isalpha()]
        self.build("", "".join(f"nes.print(0, {row}, '{''.join(letters[32 * row:][:32])}');" for row in range(4))
                   + "nes.run")
        picture = self.pictures(2)[1]
        shapes = {b"".join(picture[(at // 32 * 8 + y) * 256 + at % 32 * 8:][:8] for y in range(8))
                  for at in range(len(letters) + 1)}
        self.assertEqual(len(shapes), len(letters) + 1)

    def test_codes_that_spell_utf8_stay_apart_in_a_program_that_is_all_ascii(self):
        self.build("", "nes.print(1, 1, #195#169); nes.print(1, 2, #195); nes.print(2, 2, #169); nes.run")
        picture = self.pictures(2)[1]
        self.assertTrue(picture[8 * 256:16 * 256] == picture[16 * 256:24 * 256] != picture[:8 * 256])

    def test_a_missing_glyph_is_an_error_at_its_line(self):
        for declarations, body, words in [
            ("", "nes.print(1, 1, 'aあ')",
             "game.pas:4:19: error[E6111]: the standard font has no glyph for 'あ' (U+3042)"),
            ("const T: array[0..1] of string[9] = ('a',\n'b→'); var I: byte;", "I := 0; nes.print(1, 1, T[I])",
             "game.pas:3:3: error[E6111]"),
            (FONT, "nes.set_font(Own); nes.print(1, 1, 'あ'); nes.set_font(nes.standard_font); nes.print(1, 2, 'あ')",
             "game.pas:4:92: error[E6111]"),
            (FONT, "nes.set_font(Own); nes.print_number(1, 1, 5, 2)", "own.png has no glyph for '0'"),
            ("const F = nes.font('own.png', 'ABA');", "", "character 3 of the font's list, 'A', is there twice"),
            ("const F = nes.font('own.png', 'ABCDEFGHIJ');", "", "has 10 characters, but the picture holds 9"),
        ]:
            with self.subTest(words):
                self.assertIn(words, self.refusal(declarations, body + "; nes.run"))
        self.write("var S: string[9];", "S := 'あ';\nnes.print(1, 1, S); nes.run")
        self.assertIn("game.pas:4:7: warning[W6103]", nespas("check", self.source).stderr)

    def test_a_list_of_characters_may_be_longer_than_a_string(self):
        kana = "".join(map(chr, range(0x3041, 0x3097))) + "".join(map(chr, range(0x30A1, 0x30F7)))
        self.draw("kana.png", side_by_side([GLYPHS["A" if character == "ン" else " "] for character in kana]))
        self.build(f"const Kana = nes.font('kana.png', '{kana}');",
                   "nes.set_font(Kana); nes.print(3, 3, 'あン'); nes.run")
        self.assert_shows(self.pictures(2)[1], paste(blank(), GLYPHS["A"], 32, 24))


class SceneTest(GameTest):
    """The title has all 256 tiles, so it builds only if it is known never to show a glyph or an image."""
    HEAD = """const Title = nes.screen('title.png'); Room = nes.screen('room.png'); Logo = nes.images('logo.png');
        var S: string[9]; P: ^string; I: byte; Later: procedure;
        procedure Say; begin P := @S; nes.print(0, 0, P^); nes.draw_image(30, 0, Logo[0]) end;
        procedure Enter; begin nes.show_screen(Room) end;
        procedure Perhaps; begin if I = 0 then exit; Enter end;
        procedure Deep(N: byte); begin if N = 0 then Enter else Deep(N - 1) end;"""

    def setUp(self):
        super().setUp()
        self.draw("title.png", screen_of(256))
        self.draw("room.png", screen_of(100, 1))
        self.draw("logo.png", [row[:16] for row in screen_of(9, 2)[16:32]])

    def fits(self, body, setup=""):
        self.write("label Again;" + self.HEAD, f"{setup} nes.show_screen(Title); nes.run; {body}")
        result = nespas("check", self.source)
        self.assertTrue(result.returncode == 0 or "error[E610" in result.stderr, result.stderr)
        return result.returncode == 0

    def test_each_scene_shows_whole(self):
        self.write(self.HEAD, "S := 'Hi'; nes.show_screen(Title); nes.run; nes.wait_frames(4); Enter; Say")
        self.succeed("build", self.source)
        pictures = self.pictures(14)
        self.assert_shows(pictures[1], screen_of(256))
        self.assertEqual(pictures[-1][16 * 256:], b"".join(map(bytes, screen_of(100, 1)[16:])))
        self.assertEqual(set(pictures[-1][:16]), {BLACK, 0x30})

    def test_a_scene_that_cannot_print_keeps_its_tiles(self):
        for body, setup in [("Enter; repeat Say until false", ""), ("Deep(3); Say", ""),
                            ("Enter", "nes.on_update(Say);"),
                            ("repeat Enter; while I < 9 do Say; nes.show_screen(Title) until false", ""),
                            ("case I of 0: Enter; else begin Enter; Say end end; Say", ""),
                            ("repeat if I = 0 then continue; Enter; break until false; Say", "")]:
            self.assertTrue(self.fits(body, setup), body)

    def test_a_scene_with_too_many_tiles_is_told_what_has_the_rest(self):
        self.draw("room.png", screen_of(200, 1))
        text = self.refusal(self.HEAD, "Enter; nes.run; Say; nes.say('Hello')")
        self.assertRegex(text, r"\d\d are for printed text, 1\d for windows and 4 for images")
        self.assertRegex(text, r"note: this text could be anything(.*\n)+.*nes.print\(0, 0, P\^\)")

    def test_windows_and_print_share_their_letters_on_a_black_backdrop(self):
        self.draw("room.png", screen_of(205, 1))
        letters = "abcdefghijklmnopqrstuvwxyz"
        self.build("const Room = nes.screen('room.png');", f"""nes.show_screen(Room); nes.print(3, 1, '{letters}');
                   nes.open_window(2, 20, 28, 8); nes.window_print(0, 0, '{letters}'); nes.run""")
        picture = self.pictures(20)[-1]
        printed, in_window = ([picture[256 * y + 24:][:208] for y in range(top, top + 8)] for top in (8, 168))
        self.assertEqual(set(b"".join(printed)), {BLACK, 0x30})
        self.assertEqual(in_window, printed)

    def test_any_way_from_the_title_to_a_print_is_seen(self):
        for body, setup in [("Perhaps; Say", ""), ("Perhaps", "nes.on_update(Say);"), ("while I > 0 do Enter; Say", ""),
                            ("Enter; for I := 0 to 1 do begin Say; nes.show_screen(Title) end", ""),
                            ("Enter; Again: Say; nes.show_screen(Title); goto Again", ""),
                            ("Later := @Say; Later; Enter", ""), ("case I of 0: Enter end; Say", ""),
                            ("repeat if I = 0 then break; Enter until true; Say", ""),
                            ("Enter; I := nes.image_tile(Logo[0])", ""), ("asm jsr Say end; Enter", "")]:
            self.assertFalse(self.fits(body, setup), body)

    def test_images_drawn_only_over_a_scene_with_no_room_for_their_colours_are_a_warning(self):
        rng = random.Random(1)
        self.draw("loud.png", draw_tiles([([BLACK, n + 1, n + 0x11, n + 0x21], [rng.choices(range(4), k=64)] * 4)
                                          for n in range(4)] * 4))
        head = self.HEAD.replace("'title.png'", "'loud.png'")
        self.assertIn("warning[W6104]", nespas("check", self.write(
            head, "nes.show_screen(Title); Say; Enter; nes.draw_image(0, 0, Logo[0]); nes.run")).stderr)
