"""Outputs are written whole or not at all, inputs are never written over, and odd names stay text."""
import json
import os
import resource
import select
import shutil
import signal
import subprocess

from support.product import NESPAS, ProductTest, nespas

NOBODY = 65534


class FilesTest(ProductTest):
    def setUp(self):
        super().setUp()
        self.source = self.folder / "game.pas"
        self.source.write_text("var N: word; begin for N := 1 to 300 do writeln(N) end.")

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def battery_rom(self):
        """Counts its runs at $6000."""
        code = bytes([0xEE, 0x00, 0x60, 0x4C, 0x03, 0xC0]).ljust(0x3FFA, b"\0") + b"\x00\xC0" * 3
        (self.folder / "count.nes").write_bytes(b"NES\x1a\x01\x00\x02".ljust(16, b"\0") + code)
        return self.folder / "count.nes"

    def assert_full_disk_changes_nothing(self, room, *words):
        before = self.contents()
        result = nespas(*words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot write the file", result.stderr)
        self.assertEqual(self.contents(), before)

    def test_a_full_disk_leaves_a_rom_and_its_files_whole(self):
        self.succeed("build", self.source, "--emit", "asm,map")
        self.source.write_text("begin writeln('changed') end.")
        self.assert_full_disk_changes_nothing(20000, "build", self.source, "--emit", "asm,map")

    def test_a_full_disk_writes_none_of_several_files(self):
        self.assert_full_disk_changes_nothing(4096, "run", self.source, "--dump", "ram", self.folder / "fits",
                                              "--dump", "wram", self.folder / "does not")

    def test_a_full_disk_leaves_a_save_whole(self):
        words = "run", self.battery_rom(), "--frames", 1, "--save", self.folder / "count.sav"
        self.succeed(*words)
        self.assert_full_disk_changes_nothing(4096, *words)
        self.succeed(*words)
        self.assertEqual((self.folder / "count.sav").read_bytes()[0], 2)

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            result = subprocess.run([NESPAS, "run", self.source], stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual(result.returncode, 2)
        self.assertIn("standard output", result.stderr)

    def test_a_read_only_folder(self):
        self.succeed("build", self.source)
        # Root may write anywhere, and nobody else may be able to reach the program.
        program, user = shutil.copy(NESPAS, self.folder), NOBODY if os.geteuid() == 0 else None
        before = self.contents()
        self.folder.chmod(0o555)
        result = subprocess.run([program, "build", "game.pas", "-O0"], cwd=self.folder, user=user, text=True,
                                capture_output=True)
        self.folder.chmod(0o755)
        self.assertEqual(result.returncode, 2)
        self.assertIn("game.nes: error[E6001]: cannot write the file: Permission denied", result.stderr)
        self.assertEqual(self.contents(), before)

    def test_an_interrupt_leaves_old_outputs_whole(self):
        self.source.write_text("begin repeat writeln('running') until false end.")
        (self.folder / "old.gif").write_text("old")
        before = self.contents()
        for number in signal.SIGINT, signal.SIGTERM:
            with subprocess.Popen([NESPAS, "run", "game.pas", "--gif", "old.gif"], stdout=subprocess.PIPE,
                                  cwd=self.folder,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                process.stdout.readline()
                process.send_signal(number)
                self.assertEqual(process.wait(), -number)
            self.assertEqual(self.contents(), before)

    def test_a_link_is_written_through_and_a_long_name_is_allowed(self):
        target, link = self.folder / ("n" * 255), self.folder / "link.nes"
        target.write_text("old")
        link.symlink_to(target)
        self.succeed("build", self.source, "-o", link)
        self.assertTrue(link.is_symlink())
        self.assertEqual(target.read_bytes()[:4], b"NES\x1a")

    def test_an_input_is_never_replaced(self):
        self.source.write_text("begin {$I part.inc} end.")
        (self.folder / "part.inc").write_text("writeln")
        self.battery_rom()
        (self.folder / "play.txt").write_text("0 a")
        (self.folder / "prom.pal").write_bytes(bytes(192))
        before = self.contents()
        for line in ("run count.nes --frames 1 --input play.txt --gif play.txt",
                     "inspect count.nes --palette prom.pal -o prom.pal",
                     "color board polepos --prom prom.pal -o prom.pal",
                     "build game.pas -o part.inc", "run game.pas --screenshot ./game.pas",
                     "inspect game.pas -o part.inc", "run count.nes --frames 1 --dump ram count.nes",
                     "art render count.nes -o count.nes"):
            with self.subTest(line):
                result = nespas(*line.split(), cwd=self.folder)
                self.assertEqual(result.returncode, 2)
                self.assertIn("would replace", result.stderr)
                self.assertEqual(self.contents(), before)

    def test_two_outputs_cannot_share_a_name(self):
        result = nespas("run", self.battery_rom(), "--frames", 1, "--gif", "out", "--wav", "out", cwd=self.folder)
        self.assertEqual(result.returncode, 2)
        self.assertIn("two outputs", result.stderr)

    def test_an_output_keeps_its_permissions(self):
        (self.folder / "own.pal").touch(0o600)
        self.succeed("color", "palette", "-o", self.folder / "own.pal")
        self.assertEqual((self.folder / "own.pal").stat().st_mode & 0o777, 0o600)

    def test_an_output_with_no_place_is_refused_before_the_run(self):
        result = nespas("run", self.source, "--gif", self.source / "out.gif")
        self.assertEqual((result.returncode, result.stdout), (2, ""))

    def test_watch_sees_a_save_during_the_build(self):
        os.mkfifo(self.folder / "pause.inc")
        self.source.write_text("begin {$I pause.inc} writeln('old') end.")
        with subprocess.Popen([NESPAS, "run", self.source, "--watch", "-O0"], stdout=subprocess.PIPE, bufsize=0,
                              stderr=subprocess.DEVNULL) as process:
            try:
                with open(self.folder / "pause.inc", "w"):
                    self.source.write_text("begin writeln('new') end.")
                self.assertEqual(process.stdout.readline(), b"old\n")
                self.assertTrue(select.select([process.stdout], [], [], 30)[0])
                self.assertEqual(process.stdout.readline(), b"new\n")
            finally:
                process.kill()

    def test_names_and_paths_stay_text(self):
        folder = self.folder / os.fsdecode(b'a "b"\n.byte 1;\\ caf\xc3\xa9 \xe9')
        folder.mkdir()
        source, rom = folder / 'say "hi"\n%s.pas', self.folder / "out.nes"
        source.write_text("var Größe, A, X, lda: byte; begin { \" \\ }\n"
                          "for A := 1 to 99 do begin Größe\t+= A;"
                          " X := A; lda := X; write(Größe, '\";\\', lda) end end.")
        self.succeed("build", source, "-o", rom, "--emit", "asm")
        subprocess.run(["ca65", "out.asm"], cwd=self.folder, check=True)
        subprocess.run(["ld65", "-C", "out.cfg", "out.o", "-o", "again.nes"], cwd=self.folder, check=True)
        self.assertEqual((self.folder / "again.nes").read_bytes(), rom.read_bytes())
        lines = json.loads(self.succeed("profile", source, "--json").stdout)["lines"]
        self.assertTrue(any('say "hi"' in line["file"] and "Größe += A" in line["text"] for line in lines))

    def test_scripts_and_boards_may_have_no_break_spaces(self):
        (self.folder / "prom").write_bytes(bytes(range(32)))
        for text, words in [("2 a+b start\n", ["run", self.source, "--input"]),
                            ("prom p 32\nred p.0=1\ngreen p.1=1\nblue p.2=1", ["color", "board", "--prom=prom", "--"])]:
            outputs = []
            for space in " ", "\u00a0":
                (self.folder / "text").write_text(text.replace(" ", space))
                outputs.append(self.succeed(*words, "text", cwd=self.folder).stdout)
            self.assertEqual(outputs[0], outputs[1])
