"""What nes.say and nes.choose show and give, read back from the screen."""
import random
import re

from support.apu import find_notes
from support.film import film_nestopia, film_ours
from support.games import library_only
from support.worlds import CELL_LINES, World
from text.window_model import ART, PAPER, SETUP, STEP_ADDRESS, WindowTest, read_text, step_of

SCRIPT = "Script = nes.texts('script.txt');"
USUAL = (2, 20, 28, 8)
SYLLABLES = "ka ri mon the an or el su th ing ve Zo é".split()
# What may stand between two breaks: a word up to its dash, or a kana with the signs that cling to it.
UNBROKEN = re.compile(r" +|「*[あ-き][っ。」]*|[^ ][^ \-「あ-き]*-*")


def prose(rng, word_count):
    def word():
        return "".join(rng.choices(SYLLABLES, k=rng.randint(1, 3))) + rng.choice([" "] * 8 + [", ", ". ", "-"])
    return "".join(word() for _ in range(word_count)).strip(" -")


def kana(rng, count):
    return "".join(rng.choice(["あ", "い", "う", "え", "かっ", "き。", "「お」"]) for _ in range(count))


def pages_of(paragraphs, width, height, spacing=1):
    pages = []
    for paragraph in paragraphs:
        lines = []
        for written in paragraph.split("\n"):
            lines.append("")
            for piece in UNBROKEN.findall(written):
                if piece.strip() and len(lines[-1] + piece) > width:
                    lines.append("")
                lines[-1] += piece
        rows = [row for line in lines for row in [line.rstrip()] + [""] * (spacing - 1)]
        pages += [(rows[at:at + height] + [""] * height)[:height] for at in range(0, len(rows), height)]
    return pages


class DialogueTest(WindowTest):
    def make(self, script, declarations, body, setup="", board="nrom"):
        """The window has its colours from the scene's first palette."""
        (self.folder / "script.txt").write_text(script)
        self.draw_screen(World(1, 16, 15).ground)
        self.build(f"""{{$board {board}}} {ART} Scene = nes.screen('screen.png'); {SCRIPT * bool(script)}
                   {declarations} var Step: word absolute {STEP_ADDRESS};""",
                   f"{SETUP} {setup} nes.show_screen(Scene); nes.run; {body}; Step := 999")

    def film(self, presses, frames, period=40, film=film_ours):
        path = self.folder / "input.txt"
        path.write_text("".join(f"{period * at} {button}\n{period * at + 2} -\n"
                                for at, button in enumerate(presses, 1)))
        return film(self.source.with_suffix(".nes"), frames, script=path)

    def read_pages(self, window, most, period=40, indent=0, film=film_ours):
        """Each page as it stands when its sign first shows."""
        x, y, width, height = window
        pages, has_sign = [], False
        for frame in self.film(["a"] * most, period * (most + 1), period, film):
            had_sign, has_sign = has_sign, read_text(frame.colors, x + width - 3, y + height - 1, 1, 1) == ["▼"]
            if has_sign and not had_sign:
                page = read_text(frame.colors, x + 1 + indent, y + 1, width - 2 - indent, height - 2)
                pages += [page] * (pages[-1:] != [page])
            if step_of(frame) == 999:
                return pages
        self.fail(f"it is not over after {pages}")

    def last_frame(self, presses, frames=None, period=20):
        *_, frame = self.film(presses, frames or period * (len(presses) + 1), period)
        return frame


@library_only
class SayingTest(DialogueTest):
    def test_words_wrap_and_pages_turn(self):
        rng = random.Random(1)
        for window, spacing, board in ((USUAL, 1, "mmc3"), ((4, 2, 14, 12), 2, "unrom512")):
            paragraphs = [prose(rng, 30), prose(rng, 2) + "\n\n" + prose(rng, 9), kana(rng, 40)]
            text = "\n\n".join(paragraph.replace("\n", "\\n").replace(". ", ".\n") for paragraph in paragraphs)
            self.make(f"[Tale]\n{text}", "", f"""nes.set_line_spacing({spacing}); nes.set_text_speed(0);
                      nes.open_window{window}; nes.say(Script.Tale); nes.close_window""", board=board)
            expected = pages_of(paragraphs, window[2] - 2, window[3] - 2, spacing)
            for film in film_ours, film_nestopia:
                self.assertEqual(self.read_pages(window, len(expected) + 3, 25, film=film), expected)

    def test_a_script_of_many_banks_and_a_passage_of_many_pieces(self):
        rng = random.Random(2)
        texts = [prose(rng, 700 if number == 7 else 60) for number in range(300)]
        names = ", ".join(f"Script.P{number}" for number in range(300))
        window = (0, 0, 32, 30)
        expected = pages_of([texts[299], texts[7], texts[150]], 30, 28)
        for board in "mmc3", "unrom512":
            self.make("".join(f"[P{number}]\n{text}\n" for number, text in enumerate(texts)),
                      f"All: array[0..299] of nes.passage = ({names});"
                      "Order: array[0..2] of word = (299, 7, 150); var I: word;",
                      f"nes.set_text_speed(0); nes.open_window{window}; for I in Order do nes.say(All[I])", board=board)
            self.assertEqual(self.read_pages(window, len(expected) + 3, 75), expected)

    def test_values_and_strings(self):
        self.make("[Tale] {Name} has {Count}, {Debt} and {Item}.\n[Pot] a pot of {Filling}\n[Jam] jam for {Name}",
                  "var Name: string[8]; Debt: longint; Note: string;", """
                  Name := 'Rémy'; Debt := -2147483647; nes.set_text_speed(0);
                  nes.set_value(Script.Name, Name); nes.set_value(Script.Count, 0); nes.set_value(Script.Debt, Debt);
                  nes.set_value(Script.Item, Script.Pot); nes.set_value(Script.Filling, Script.Jam); Name := 'Al';
                  nes.say(Script.Tale); Note := Name + ' あ'#13#10'said' + stringofchar('o', 30); nes.say(Note)""")
        self.assertEqual(self.read_pages(USUAL, 4), [
            ["Rémy has 0, -2147483647", "and a pot of jam for Rémy.", "", "", "", ""],
            ["Al あ", "said" + "o" * 22, "o" * 8, "", "", ""]])

    def test_a_language_is_chosen_while_it_runs_or_as_it_is_built(self):
        (self.folder / "other.txt").write_text("[Lamp] あかり\n[Found] 「{Item}」。".replace("り", "き"))
        (self.folder / "script.txt").write_text("[Found] A {Item}!\n[Lamp] lamp " + prose(random.Random(1), 4))
        both = "Both = nes.texts('script.txt', 'other.txt');"
        say = "nes.set_value(Both.Item, Both.Lamp); nes.say(Both.Found)"
        english = (self.folder / "script.txt").read_text()
        self.make(english, both + "var I: byte;", f"for I := 1 downto 0 do begin nes.set_language(I); {say} end")
        pages = self.read_pages(USUAL, 6)
        self.assertEqual((pages[0][0], pages[1][0][:6]), ("「あかき」。", "A lamp"))
        roms = []
        for words in 0, 900:
            self.make(english + " " + prose(random.Random(2), words), both, say, setup="nes.set_language(1);")
            roms.append(self.source.with_suffix(".nes").read_bytes())
        self.assertEqual(roms[0], roms[1])
        self.assertEqual(self.read_pages(USUAL, 3), pages[:1])

    def test_the_pace_of_typing_its_pauses_and_a_press_that_hurries_it(self):
        self.make("[Tale] abcdefgh{pause}ijklmnopqrstuvwx yz", "", "nes.set_text_speed(30); nes.say(Script.Tale)")
        counts = [len("".join(read_text(frame.colors, 3, 21, 26, 2)).replace("¤", ""))
                  for frame in self.film(["b"], 90, 70)]
        self.assertEqual([counts.count(count) for count in range(1, 10)], [2] * 7 + [34, 2])
        self.assertLess(counts[69], 16)
        self.assertEqual(counts[75], 26)

    def test_a_streamed_portrait_has_its_own_palette_and_the_text_stands_beside_it(self):
        faces = [[CELL_LINES[16 * cell + line] * 2 for cell in cells for line in range(16)]
                 for cells in ((1, 5), (2, 6))]
        self.draw("faces.png", faces[0] + faces[1])
        text = prose(random.Random(3), 12)
        for board in "mmc3", "unrom512":
            self.make(f"[Tale] {text}", "Faces = nes.images('faces.png', 32, 32, nes.streamed); var I: byte;", f"""
                nes.set_text_speed(0); nes.open_window{USUAL};
                for I := 0 to 1 do begin nes.show_portrait(Faces[I]); Step := I; nes.say(Script.Tale) end;
                nes.open_window(2, 22, 8, 4); nes.close_window; Step := 2; nes.wait_frames(2); nes.clear_window;
                nes.wait_frames(2)""", board=board)
            self.assertEqual(self.read_pages(USUAL, 4, indent=6), pages_of([text], 20, 6))
            shown = {step_of(frame): frame.colors for frame in self.film(["a"] * 3, 160)
                     if step_of(frame) == 999 or read_text(frame.colors, 9, 21, 1, 1) == [text[0]]
                     and read_text(frame.colors, 2, 22, 1, 1) == ["¤"] and frame.colors[256 * 176 + 24] == PAPER
                     and (step_of(frame) == 2 or read_text(frame.colors, 27, 27, 1, 1) == ["▼"])}
            squares = {step: [colors[256 * y + 32:][:32] for y in range(176, 208)] for step, colors in shown.items()}
            self.assertEqual(squares, {0: faces[0], 1: faces[1], 2: faces[1], 999: [bytes([PAPER] * 32)] * 32})

    def test_sounds(self):
        self.make("", "Blip = nes.tone(nes.pulse1, 'A5', 3); Tick = nes.tone(nes.pulse1, 'A4', 3);", """
                  nes.set_typing_sound(Blip); nes.set_menu_sounds(Tick, Tick); nes.set_text_speed(6);
                  nes.ask('abc'); nes.choose(['a', 'b'])""")
        list(self.film(["-", "down", "a"], 1))
        self.succeed("run", self.source.with_suffix(".nes"), "--frames", 150, "--input", self.folder / "input.txt",
                     "--wav", self.folder / "heard.wav")
        self.assertEqual([round(hertz / 440) for _, hertz in find_notes(self.folder / "heard.wav")], [2, 2, 2, 1, 1])

    def test_the_game_goes_on_during_calls_that_do_not_wait(self):
        self.make("[A] first\n[B] second", "Notes: array[0..1] of nes.passage = (Script.A, Script.B);"
                  "var Trips: word; Question: string[9];", """
                  Question := 'Stay?'; Trips := nes.frame_count;
                  nes.start_open_window(2, 20, 28, 8); nes.start_ask(Question); nes.start_choose(['Yes', 'No']);
                  nes.start_close_window;
                  while nes.window_busy do
                  begin
                    if nes.frame_count = 50 then nes.window_print(0, 3, Notes[nes.choice]);
                    Step := nes.frame_count - Trips; inc(Trips); nes.wait_frame;
                  end;
                  nes.print_number(0, 0, nes.choice, 1); nes.wait_frame""")
        frames = list(self.film(["down", "a"], 110))
        self.assertEqual(read_text(frames[60].colors, 3, 21, 26, 4), ["Stay?", "", "", "second"])
        self.assertEqual(read_text(frames[60].colors, 25, 17, 4, 2), [" Yes", "▶No"])
        self.assertEqual({step_of(frame) for frame in frames[5:85]}, {0})
        self.assertEqual((step_of(frames[-1]), read_text(frames[-1].colors, 0, 0, 1, 1)), (999, ["¤"]))


@library_only
class ChoosingTest(DialogueTest):
    def picks(self, call, presses, declarations="", script=""):
        self.make(script, declarations, f"Step := 500 + {call}; repeat nes.wait_frame until false")
        return step_of(self.last_frame(presses, 20 * len(presses) + 15)) - 500

    def test_the_cursor_wraps_and_b_cancels_only_if_it_may(self):
        self.assertEqual(self.picks("nes.choose(['a', 'b', 'c'])", ["up", "b", "select", "down", "start"]), 1)
        self.assertEqual(self.picks("nes.choose(['a', 'b', 'c'], -1, 2)", ["b"]), -1)
        self.assertEqual(step_of(self.last_frame(["up", "a"])), 501)

    def test_every_kind_of_list(self):
        script = "[List]\n- one\n- two\n[One] one\n[Two] two"
        variables = """Short: array[1..3] of string[4] = ('zero', 'one', 'two');
            var Long: array[0..1] of string = ('one', 'two'); Both: string[9] = 'one'#10'two'; One: string[3] = 'one';
            Bag: array[0..4] of nes.passage;"""
        lists = ["Script.List", "[Script.One, Script.Two]", "Short[2..3]", "Long", "Both", "[One, 'two']", "Bag[1..2]"]
        self.make(script, variables, "Bag[1] := Script.One; Bag[2] := Script.Two;"
                  + "".join(f"inc(Step, nes.choose({items}));"
                            for items in lists) + "repeat nes.wait_frame until false",
                  board="unrom512")
        frames = list(self.film(["down", "a"] * len(lists), 20 * (2 * len(lists) + 1), 20))
        for number, items in enumerate(lists):
            rows = [row.strip("¤ ") for row in read_text(frames[40 * number + 38].colors, 10, 13, 12, 2)]
            self.assertEqual(rows, ["one", "▶two"], items)
        self.assertEqual(step_of(frames[-1]), len(lists))

    def test_a_long_list_turns_pages_in_the_empty_window_and_a_held_button_repeats(self):
        self.make("", "", f"""nes.open_window(2, 2, 12, 6);
                  Step := nes.choose({[f"item {number}" for number in range(10)]});
                  repeat nes.wait_frame until false""")

        def shown(frame):
            return read_text(frame.colors, 3, 3, 10, 4) + [read_text(frame.colors, 11, y, 1, 1)[0] for y in (2, 7)]
        self.assertEqual(shown(self.last_frame(["down"])), [" item 0", "▶item 1", " item 2", " item 3", "¤", "▼"])
        self.assertEqual(shown(self.last_frame(["up"])), [" item 8", "▶item 9", "", "", "▲", "¤"])
        (self.folder / "held.txt").write_text("30 down\n59 -\n70 a\n")
        *_, frame = film_ours(self.source.with_suffix(".nes"), 80, script=self.folder / "held.txt")
        self.assertEqual(step_of(frame), 3)
