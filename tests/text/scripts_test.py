"""Scripts as people write and save them, what the compiler says of them, and how small it makes them."""
import re
import select
import subprocess
import unicodedata

from support.games import GameTest
from support.lsp import CURSOR, Editor, covered
from support.product import NESPAS, ROOT, nespas

SCRIPT = "const Script = nes.texts('script.txt');"
SAY = "nes.run; nes.say(Script.Hello);"
FIRST, SECOND = "Café: “one” two,", "three."
PLAIN = f"[Hello]\n{FIRST} {SECOND}\n\nFour\\nfive {{N}}\n[Old_man]\nBye\n"


class ScriptTest(GameTest):
    def save(self, content, name="script.txt"):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def rom(self, content, body=SAY + "nes.set_value(Script.N, 1); nes.say(Script.Old_man)", declarations=""):
        self.save(content)
        self.build(SCRIPT + declarations, body)
        return self.source.with_suffix(".nes").read_bytes()

    def fault(self, content, body=SAY, declarations=""):
        self.save(content)
        return self.refusal(SCRIPT + declarations, body).replace(f"{self.folder}/", "")


class FormatTest(ScriptTest):
    def test_every_way_to_write_it_gives_one_rom(self):
        body = f"{FIRST}\n{SECOND}\n\n\nFour\\\nfive {{ n }}\n"
        indented = "".join(f"\t{line}  \n" for line in body.splitlines())
        clean = self.rom(PLAIN)
        for script in (
                f"# Notes: here\n// and here\n\n[ hello ]\n\n{body}# between\n\n[Old man] Bye",
                f"# The village\n\n## Hello\n{body}\n## Old man\nBye", f"#Hello\n{body}#Old-man\nBye",
                f"== Hello ==\n{body}=== Old man\nBye", f":: Hello\n{body}:: Old man\nBye",
                f"@Hello\n{body}@Old_man\nBye",
                f"# A village\nHello:\n{indented}Old_man: Bye",
                f'Old_man = "Bye"\nHello = {FIRST} {SECOND}{{page}}Four\\nfive {{N}}',
                "\ufeff" + PLAIN.replace("\n", "\r\n") + "\x1a", PLAIN.replace("\n", "\r"),
                PLAIN.replace(" ", "\u00a0"),
                unicodedata.normalize("NFD", PLAIN), PLAIN.replace("three", "th\u00adr\u200bee") + "[Unused] Zebra"):
            with self.subTest(script):
                self.assertTrue(self.rom(script) == clean)

    def test_text_that_looks_like_markup(self):
        for script, literal in (("[Hello]\nGuard: halt\n[laughs] #1 \\{x} {{y}} a\\b\n\\[Ok]\n#2",
                                 "Guard: halt [laughs] #1 {x} {y} a\\b [Ok] #2"),
                                ("[Hello]\nHe said\n- Yes\n- No", "He said'#10'- Yes'#10'- No"),
                                ("[Hello] Oui ! „Ja“ ﬁn", 'Oui\u00a0! "Ja“ fin')):
            with self.subTest(script):
                self.assertTrue(self.rom(script, SAY) == self.rom(script, f"nes.run; nes.say('{literal}')"))

    def test_files_that_cannot_be_read_say_why(self):
        for content, words in (
                (PLAIN.encode("utf-16"), "script.txt: error[E6701]: the script is UTF-16"),
                (PLAIN.encode("utf-16-be"), "is UTF-16"),
                (PLAIN.encode("cp1252"), "2:4: error[E6701]: the script is not UTF-8"),
                (b"PK\3\4\0", "word processor"), ("", "has no passages"),
                ("Hello there", "1:1: error[E6701]: this text is in no"),
                ("[Hello] a\n[HELLO] b", "2:2: error[E6701]: there are two passages"),
                ("[Hello] a {b", "1:11: error[E6701]"),
                ("[Hello] {hello}", "name of a place and of a passage"), ("[Helo] a", "did you mean 'Helo'?"),
                ("[Hello]" + " a" * (1 << 20), "the limit is 2097152"),
                ("".join(f"[P{number}]\n" for number in range(8001)), "8001:2: error[E6702]")):
            with self.subTest(words):
                self.assertIn(words, self.fault(content))

    def test_english_takes_at_most_three_fifths_of_its_bytes(self):
        """The manual's paragraphs are harder than a story, with their names and numbers."""
        paragraphs = [" ".join(text.split()) for page in ("tutorial.md", "maps.md", "color.md")
                      for text in re.sub(r"(?s)```.*?```", "", (ROOT / "docs" / page).read_text()).split("\n\n")
                      if re.fullmatch(r"[A-Z][ -Z^-z\n]+", text) and max(map(len, text.split())) < 26]
        self.assertGreater(len("".join(paragraphs)), 4000)
        self.save("".join(f"[P{number}]\n{text}\n" for number, text in enumerate(paragraphs)))
        sizes = [self.build(f"""{SCRIPT} var P: byte absolute $4016;
                            const All: array[0..{len(paragraphs) - 1}] of nes.passage = ({", ".join(names)});""",
                            "nes.run; nes.say(All[P])", "-Os")["prg_bytes"]
                 for names in ([f"Script.P{number}" for number in range(len(paragraphs))],
                               ["Script.P0"] * len(paragraphs))]
        self.assertLess(sizes[0] - sizes[1], 0.6 * len("".join(paragraphs[1:])))


class FaultTest(ScriptTest):
    def test_a_glyph_or_a_word_that_cannot_show(self):
        for script, body, words in (
                ("[Hello]\nfine\nnot ł here", SAY,
                 "script.txt:3:5: error[E6111]: the standard font has no glyph for 'ł' (U+0142)"),
                ("[Hello] a\n[Unused] ł", SAY, "script.txt:2:10: error[E6111]"),
                ("[Hello]\n\nan " + "x" * 27, SAY,
                 "3:4: error[E6703]: this word has 27 characters, and its window has room for 26"),
                ("[Hello] a\n[Unused] " + "x" * 31, SAY,
                 "2:10: error[E6703]: this word has 31 characters, and the widest"),
                ("[Hello] {Gold}", SAY, "1:9: error[E6704]"),
                ("[Hello] a", "nes.run; nes.open_window(0, 0, 6, 4); nes.choose(['abcd'])",
                 "this item has 4 characters"),
                ("[Hello] a", "nes.run; nes.open_window(0, 0, 8, 4); nes.window_print(4, 0, 'abc')", "room for 2"),
                ("[Hello] a", "nes.run; nes.open_window(2, 20, 8, 4); nes.window_print(3, 21, 'a')", "reaches row 21"),
                ("[Hello] a", "nes.set_language(1);" + SAY, "there is no language 1"),
                ("[Hello] a", "nes.say(Script.Hello); nes.run", "error[E30")):
            with self.subTest(words):
                self.assertIn(words, self.fault(script, body))

    def test_windows_are_followed_through_routines(self):
        routines = """procedure Open; begin nes.open_window(2, 2, 12, 6) end;
                      procedure Close; begin nes.close_window end;
                      procedure Talk(Text: nes.passage); begin nes.say(Text) end;"""
        script = "[Hello] elevenchars"
        for call in "nes.say(Script.Hello)", "Talk(Script.Hello)":
            self.assertIn("has room for 10", self.fault(script, f"nes.run; Open; {call}; Close", routines))
        self.rom(script, "nes.run; nes.open_window(0, 0, 16, 6); Open; Close; Talk(Script.Hello)", routines)

    def test_a_text_must_outlast_a_call_that_does_not_wait(self):
        self.assertIn("E6705", self.fault("[Hello] a", "nes.run; Tell",
                                          "procedure Tell; var S: string; begin S := 'a'; nes.start_say(S) end;"))
        self.assertIn("E6705", self.fault("[Hello] a", "nes.run; nes.start_say(S + 'b')", "var S: string = 'a';"))

    def test_what_only_the_running_game_can_find(self):
        for body, words in (("repeat nes.open_window(2, 2, 8, 8) until false", "A window was not opened"),
                            ("nes.open_window(2, 2, 8, 8); S := 'far too long'; nes.window_print(0, 0, S)",
                             "did not fit")):
            result = nespas("run", self.write("var S: string;", "nes.run;" + body), "--frames", 30)
            self.assertIn(words, result.stderr)

    def test_ram_is_that_of_the_windows_that_can_be_open_together(self):
        def ram(body, declarations=""):
            return self.build(declarations, "nes.run;" + body)["ram_bytes"]
        one, other = "nes.open_window(2, 2, 28, 8);", "nes.open_window(2, 12, 28, 8);"
        apart = ram(f"{one} nes.close_window; {other} nes.close_window")
        together = ram(f"{one} {other} nes.close_window")
        self.assertAlmostEqual(together - apart, 240, delta=25)
        self.source.with_suffix(".nes").unlink()
        self.assertIn("{$window_tiles N}",
                      self.refusal("", "nes.run; nes.open_window(0, 0, 32, 30); nes.open_window(2, 2, 30, 28)"))


class ToolsTest(ScriptTest):
    def test_an_editor_completes_shows_and_finds_passages(self):
        self.save("[Hello]\nWelcome,\n*{Hero}*!\n[Old man] Bye")
        editor = Editor(self.folder)
        self.addCleanup(editor.quit)
        text = SCRIPT + "\nbegin nes.run; nes.say(Script.%s) end."
        items = editor.type(text % CURSOR).ask("completion")["items"]
        self.assertEqual([item["label"] for item in sorted(items, key=lambda item: item["sortText"])],
                         ["Hello", "Old_man", "Hero"])
        self.assertIn("Welcome, \\*{Hero}\\*!", editor.type(text % f"Hel{CURSOR}lo").ask("hover")["contents"]["value"])
        place = editor.type(text % f"Old{CURSOR}_man").ask("definition")
        self.assertEqual((place["uri"], covered((self.folder / "script.txt").read_text(), place["range"])),
                         (editor.uri("script.txt"), "Old man"))
        self.save("[Old man] Bye {")
        editor.await_codes("game.pas", ["E6701"])

    def test_watch_follows_the_script(self):
        self.save("[Draft] a")
        source = self.write(SCRIPT + "Wanted = Script.Hello;", "writeln('found')")
        with subprocess.Popen([NESPAS, "run", source, "--watch"], stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as game:
            try:
                self.assertIn(b"no passage or place 'Hello'", game.stderr.readline())
                self.save("[Hello] a", "new")
                (self.folder / "new").replace(self.folder / "script.txt")
                self.assertTrue(select.select([game.stdout], [], [], 60)[0])
                self.assertEqual(game.stdout.readline(), b"found\n")
            finally:
                game.kill()
