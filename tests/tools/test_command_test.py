"""nespas test: finding a project's tests, running them, and saying what differed."""
import re
import subprocess

from support.product import ProductTest, nespas

# Counts at $10 the frames in which A is down, and shows that count as the backdrop's colour.
COUNTER = """
        .segment "HEADER"
        .byte "NES", $1A, 2, 1
        .segment "VECTORS"
        .word frame, start, start
        .code
start:  lda #0
        sta $10
idle:   lda #$80
        sta $2000
        jmp idle
frame:  pha
        ldx #1
        stx $4016
        dex
        stx $4016
        lda $4016
        lsr a
        bcc show
        inc $10
show:   ldy #$3F
        sty $2006
        stx $2006
        lda $10
        sta $2007
        stx $2006
        stx $2006
        pla
        rti
"""
LAYOUT = """MEMORY { H: start = 0, size = 16, fill = yes; P: start = $8000, size = $8000, fill = yes;
                     C: start = 0, size = $2000, fill = yes; }
            SEGMENTS { HEADER: load = H; CODE: load = P; VECTORS: load = P, start = $FFFA; }"""


class Project(ProductTest):
    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def run_tests(self, status, *words):
        result = nespas("test", *words, cwd=self.folder)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result


class RomTest(Project):
    def setUp(self):
        super().setUp()
        self.write("rom.s", COUNTER)
        self.write("rom.cfg", LAYOUT)
        subprocess.run(["cl65", "-t", "none", "-C", "rom.cfg", "-o", "my game.nes", "rom.s"],
                       cwd=self.folder, check=True)

    def script(self, steps, name="tests/a.test"):
        self.write(name, 'game "../my game.nes"\nwait 5\n' + steps)

    def test_steps_press_for_as_long_as_they_say(self):
        self.write("tests/moves.txt", "0 a\n3 -\n")
        self.script("expect $10 = 0\nhold a+b 7\nexpect $10=7\npress a\nexpect $0010 = %1001\npress - a\n"
                    "play moves.txt\nexpect $10 >= $C\nexpect $10 < 13\nreset\nuntil $10 = false # again\n")
        self.assertEqual(self.run_tests(0).stdout, "ok   tests/a.test\n\n1 passed, 0 failed\n")

    def test_every_failed_expectation_is_shown(self):
        self.script("hold a 3\nexpect $10 = 4\nexpect $10 <> 3\nuntil $10 > 3\nexpect $10 = 9\n")
        self.script("expect $10 = 0", "tests/b.test")
        result = self.run_tests(1)
        self.assertEqual(result.stdout, "FAIL tests/a.test\nok   tests/b.test\n\n1 passed, 1 failed\n")
        self.assertEqual([line for line in result.stderr.splitlines() if "error" in line],
                         ["tests/a.test:4:1: error[E7102]: $10 is 3 after 8 frames",
                          "tests/a.test:5:1: error[E7102]: $10 is 3 after 8 frames",
                          "tests/a.test:6:1: error[E7102]: $10 is still 3 after 3608 frames"])

    def test_pictures_are_recorded_and_compared(self):
        self.script("screen a.png")
        self.assertIn("does not exist yet", self.run_tests(1).stderr)
        self.assertIn("wrote tests/a.png", self.run_tests(0, "--update").stdout)
        self.run_tests(0)
        self.succeed("run", "my game.nes", "--frames", 5, "--screenshot", "tests/a.png", cwd=self.folder)
        self.run_tests(0)
        self.script("press a\nscreen a.png")
        self.assertIn("differs in 61440 pixels, from (0, 0) to (255, 239)", self.run_tests(1).stderr)
        (self.folder / "tests/a.actual.png").rename(self.folder / "tests/a.png")
        self.run_tests(0)

    def test_a_script_may_be_saved_on_windows(self):
        self.write("A.TEST", '\ufeffGAME "my game.nes" --region pal\r\nWait 5\r\nHold A 2\r\nExpect $10 = 2\r\n')
        self.run_tests(0)

    def test_faulty_scripts_name_the_cause(self):
        for steps, message in (("jump", "'jump' is not a step"), ("hold a", "needs a number of frames"),
                               ("press c", "'c' is not a button"), ("expect", "lacks a comparison"),
                               ("expect X is 3", "expected an operator"), ("expect X = 1f3", "expected a digit"),
                               ("set $10", "no '='"), ("save a.sav", "comes too late"),
                               ("wait 0", "not a number of frames"), ("wait 216000", "past an hour"),
                               ("reset 2", "one word too many"), ("screen", "needs a file"), ("", "checks nothing"),
                               ("expect Lives = 3", "a ROM has no names"), ("play no.txt\nexpect $0 = 0", "no.txt")):
            with self.subTest(steps):
                self.script(steps)
                self.assertIn(message, self.run_tests(1).stderr)

    def test_finding_nothing_is_no_success(self):
        self.script("expect $10 = 0", ".hidden/a.test")
        self.assertIn("no tests found", self.run_tests(2).stderr)
        self.assertIn("nowhere", self.run_tests(2, "nowhere").stderr)


class SourceTest(Project):
    def test_a_wrong_flag_is_no_failed_test(self):
        (self.folder / "empty_test.pas").write_text("begin end.")
        for flag in "--region=pol", "-O7":
            result = nespas("test", self.folder, flag)
            self.assertEqual((result.returncode, result.stdout), (2, ""))

    def test_expected_output_may_be_named_in_capitals(self):
        (self.folder / "ONE_TEST.PAS").write_text("begin writeln(1) end.")
        (self.folder / "ONE_TEST.OUT").write_text("2")
        self.assertIn("the program's line 1 is '1'", nespas("test", self.folder).stderr)

    def test_programs_pass_by_ending_well(self):
        self.write("rules.pas", "unit Rules; interface const Lives = 3; implementation end.")
        self.write("good_test.pas", "uses Rules; begin assert(Lives = 3) end.")
        self.write("deep/test_bad.pas", "var X: byte;\nbegin X := 2;\nassert(X = 1, 'one') end.")
        self.write("halt_test.pas", "begin halt(4) end.")
        self.write("typo_test.pas", "begin asert(true) end.")
        result = self.run_tests(1, "-O0")
        self.assertEqual(result.stdout, "FAIL deep/test_bad.pas\nok   good_test.pas\nFAIL halt_test.pas\n"
                                        "FAIL typo_test.pas\n\n1 passed, 3 failed\n")
        self.assertRegex(result.stderr, r"(?s)test_bad.pas:3.*one.*status 4.*asert")

    def test_output_is_compared_by_line(self):
        self.write("a_test.pas", "begin writeln('one'); writeln(2) end.")
        for expected, message in (("one\n3\n", "a_test.out:2:1: error[E7102]: the program's line 2 is '2'"),
                                  ("one\n2\n3\n", "ended without this line"), ("", "after all that was expected")):
            self.write("a_test.out", expected)
            self.assertIn(message, self.run_tests(1).stderr)
        self.run_tests(0, "--update")
        self.assertEqual((self.folder / "a_test.out").read_text(), "one\n2\n")
        self.write("a_test.out", "\ufeffone\r\n2")
        self.run_tests(0)

    def test_a_game_shows_its_variables(self):
        self.write("game.pas", """var Far: longint; Speed: shortint; Moved: boolean; Small: word;
            Pair: array[0..1] of byte;
            begin nes.run; repeat nes.wait_frame;
              if nes.controller_pressed(1, nes.button_left) then begin Speed := -2; Moved := true; Small := 5;
                Far += 70000 end
            until false end.""")
        start = "game game.pas -Os\nwait 10\nexpect Moved = false\npress left\npress left\n"
        self.write("a.test", start + "expect speed = -2\nexpect Speed < 0\nexpect Far = 140000\nexpect Moved = true"
                   "\nexpect Small = 5")
        self.run_tests(0)
        self.write("a.test", start + "expect Speed = 254\nexpect Sped = 0")
        self.assertRegex(self.run_tests(1).stderr, r"(?s)Speed is -2 after 18 frames.*called 'Sped'")
        self.write("a.test", start + "expect Pair = 0")
        self.assertIn("cannot join array", self.run_tests(1).stderr)

    def test_expressions_setting_and_a_save(self):
        self.write("game.pas", """{$board unrom512} type TMode = (OnTitle, Playing, Won);
            var Actors: array[0..3] of record X: integer; Speed: fixed end; Mode: TMode; BossHp, I: byte;
              Level: byte; [saved];
            begin nes.load_game; inc(Level); nes.save_game; BossHp := 200; nes.run;
              repeat nes.wait_frame;
                if nes.controller_pressed(1, nes.button_start) then Mode := Playing;
                if Mode = Playing then for I := 0 to 3 do inc(Actors[I].X, I + trunc(Actors[I].Speed));
                if nes.controller_pressed(1, nes.button_a) then dec(BossHp);
                if BossHp = 0 then Mode := Won;
              until false end.""")
        self.succeed("run", "game.pas", "--frames", 30, "--save", "one.sav", cwd=self.folder)
        save = (self.folder / "one.sav").read_bytes()
        self.write("a.test", """game game.pas
            save one.sav
            set BossHp = 1
            set Actors[0].Speed := 1.5 * 2  # Nothing in the game writes this.
            expect (Level = 2) and (Mode = OnTitle) and (Mode = 0)
            press start
            until Actors[2].X > 100
            expect Actors[0].X = Actors[3].X
            press a
            expect Mode in [Won]""")
        self.run_tests(0)
        self.assertEqual((self.folder / "one.sav").read_bytes(), save)
        for step, message in (("expect Actors[1].X + 1 > BossHp", "Actors[1].X + 1 is 1 and BossHp is 200"),
                              ("set BossHp = 300", "300 does not fit"), ("until Actors[4].X = 0", "outside 0..3")):
            self.write("a.test", f"game game.pas\nwait 30\n{step}\nexpect true")
            self.assertRegex(self.run_tests(1).stderr, r"a.test:3:1: .*" + re.escape(message))
