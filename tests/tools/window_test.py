"""The real window, on a virtual display."""
import os
import select
import subprocess
import time

from support.product import NESPAS, ProductTest
from support.roms import ROMS, assemble, nrom

PATIENCE_SECONDS = 30


class WindowTest(ProductTest):
    @classmethod
    def setUpClass(cls):
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "640x600x24"]
        server = cls.enterClassContext(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        cls.addClassCleanup(server.terminate)
        # The desktop's libraries keep memory to the end, which the leak checker would blame on us.
        cls.environment = dict(os.environ, DISPLAY=":" + server.stdout.readline().decode().strip(),
                               SDL_VIDEODRIVER="x11", SDL_AUDIODRIVER="dummy", SDL_RENDER_DRIVER="software",
                               SDL_FRAMEBUFFER_ACCELERATION="0", ASAN_OPTIONS="exitcode=99:detect_leaks=0")

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *words], env=self.environment, check=True, capture_output=True, text=True,
                              timeout=PATIENCE_SECONDS).stdout

    def await_title(self, pattern):
        return self.xdotool("search", "--sync", "--onlyvisible", "--name", pattern).split()[0]

    def start(self, *words):
        self.game = self.enterContext(subprocess.Popen([NESPAS, "run", *map(str, words)], env=self.environment,
                                                       bufsize=0, stdout=subprocess.PIPE, stderr=subprocess.STDOUT))
        self.addCleanup(self.game.kill)
        self.window = self.await_title("nespas$")
        self.xdotool("windowfocus", "--sync", self.window)

    def await_output(self, wanted):
        seen, deadline = b"", time.monotonic() + PATIENCE_SECONDS
        while wanted not in seen:
            ready = select.select([self.game.stdout], [], [], max(0, deadline - time.monotonic()))[0]
            byte = self.game.stdout.read(1) if ready else b""
            self.assertTrue(byte, f"waited for {wanted}, and saw {seen}")
            seen += byte

    def tap(self, key, on_press, on_release):
        self.xdotool("keydown", key)
        self.await_output(on_press)
        self.xdotool("keyup", key)
        self.await_output(on_release)

    def quit(self):
        self.xdotool("key", "Escape")
        self.assertEqual(self.game.wait(PATIENCE_SECONDS), 0)

    def test_the_game_answers_a_key_and_the_recording_replays(self):
        rom, script = assemble(ROMS / "pad.s", self.folder)[0], self.folder / "played.txt"
        self.start(rom, "--record", script, "--dump", "ram", self.folder / "played")
        self.assertIn("512x480", self.xdotool("getwindowgeometry", self.window))
        for key, answer in [("x", b"A"), ("Return", b"H"), ("z", b"B")]:
            self.tap(key, answer, b"@")
            self.xdotool("key", "F5" if key == "x" else "Tab")
        self.xdotool("key", "p")
        self.await_title("paused")
        self.xdotool("key", "n", "F12")
        self.await_output(b"pad-1.png")
        self.quit()

        self.assertIn("reset", script.read_text())
        frames = script.read_text().splitlines()[0].split()[-1]
        self.succeed("run", rom, "--frames", frames, "--input", script, "--dump", "ram", self.folder / "replayed",
                     "--screenshot", self.folder / "replayed.png")
        self.assertEqual((self.folder / "played").read_bytes(), (self.folder / "replayed").read_bytes())
        self.assertEqual((self.folder / "pad-1.png").read_bytes(), (self.folder / "replayed.png").read_bytes())

    def test_watch_rebuilds_and_outlives_a_broken_file(self):
        def counting_game(letter):
            return nrom(f"EE 00 60  A9 {ord(letter):02X} 8D 18 40  4C 08 C0", b"\1\1\2")
        rom = self.folder / "game.nes"
        rom.write_bytes(counting_game("%"))
        self.start(rom, "--watch")
        self.await_output(b"%")
        rom.write_bytes(b"NES\x1a")
        self.await_output(b"truncated")
        self.await_title("build failed")
        rom.write_bytes(counting_game("&"))
        self.await_output(b"&")
        self.quit()
        self.assertEqual((self.folder / "game.sav").read_bytes()[0], 1)

    def test_rewinding_is_left_out_of_the_recording(self):
        rom, script = assemble(ROMS / "pad.s", self.folder)[0], self.folder / "played.txt"
        self.start(rom, "--record", script, "--dump", "ram", self.folder / "played")
        self.tap("z", b"B", b"@")
        self.xdotool("keydown", "r")
        self.await_title("as far back")
        self.xdotool("keyup", "r")
        self.tap("Return", b"H", b"@")
        self.quit()

        self.assertEqual({line.split()[1] for line in script.read_text().splitlines()[1:]} - {"-"}, {"start"})
        frames = script.read_text().splitlines()[0].split()[-1]
        self.succeed("run", rom, "--frames", frames, "--input", script, "--dump", "ram", self.folder / "replayed")
        self.assertEqual((self.folder / "played").read_bytes(), (self.folder / "replayed").read_bytes())

    def test_watch_keeps_the_place_although_the_new_build_starts_later(self):
        def game(step, delay):
            return (f"var Presses: byte; Delay: word; Port: byte absolute $4019;\nbegin\n"
                    f"  for Delay := 1 to {delay} do Port := 0;\n  nes.run;\n  writeln('started');\n"
                    "  repeat\n    nes.wait_frame;\n    if nes.controller_pressed(1, nes.button_a) then\n"
                    f"    begin\n      inc(Presses, {step});\n      writeln('total ', Presses);\n    end;\n"
                    "    if nes.controller_released(1, nes.button_a) then writeln('up');\n  until false;\nend.\n")
        source = self.folder / "game.pas"
        source.write_text(game(1, 1))
        self.start(source, "--watch")
        self.await_output(b"started")
        for total in range(1, 4):
            self.tap("x", b"total %d" % total, b"up")
        source.write_text(game(10, 60000) + "\n")
        self.await_output(b"total 30\nup\nnespas: rebuilt")
        self.xdotool("key", "F6")
        self.await_output(b"started")
        self.tap("x", b"total 10\n", b"up")
        self.quit()

    def test_a_save_that_could_not_be_written_is_tried_again(self):
        rom, obstacle = self.folder / "game.nes", self.folder / "saves"
        rom.write_bytes(nrom("EE 00 60  4C 03 C0", b"\1\1\2"))
        obstacle.touch()
        self.start(rom, "--save", obstacle / "game.sav")
        self.await_output(b"cannot write")
        obstacle.unlink()
        self.quit()
        self.assertEqual((obstacle / "game.sav").read_bytes()[0], 1)

    def test_watch_rebuilds_a_source_and_shows_its_errors(self):
        def game(statement):
            return ("program Game;\nvar Port: byte absolute $4018;\nbegin\n"
                    f"  {statement};\n  nes.set_background_color($0F);\n  nes.run;\nend.\n")
        source = self.folder / "game.pas"
        source.write_text(game("Port := 37"))
        self.start(source, "--watch")
        self.await_output(b"%")
        source.write_text(game("Missing := 1"))
        self.await_output(b"game.pas:4:3: error")
        self.await_output(b"still running")
        source.write_text(game("Port := 38"))
        self.await_output(b"&")
        self.quit()
