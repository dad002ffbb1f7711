"""nespas test: finding a project's tests, running them, and saying what differed."""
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
frame:  ldx #1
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
                               ("press c", "'c' is not a button"), ("expect X", "lacks a comparison"),
                               ("expect X is 3", "'is' is not a comparison"), ("expect X = 1e3", "is not a value"),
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
