"""nespas run without a window."""
import array
import os
import struct
import wave

from support import retro
from support.product import ProductTest, nespas
from support.roms import ROMS, assemble, nrom, read_rgb_png

PRINT_AND_HALT = "A9 68 8D 18 40  A9 07 8D 1B 40  4C 0A C0"
FOREVER = "4C 00 C0"
COUNT_RUNS = "EE 00 60  4C 03 C0"


class RunTest(ProductTest):
    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content)
        return path

    def dump(self, kind, rom, frames, *words):
        self.succeed("run", rom, "--frames", frames, "--dump", kind, self.folder / "dump", *words)
        return (self.folder / "dump").read_bytes()

    def refuse(self, status, message, *words):
        result = nespas("run", *words)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(message, result.stderr)

    def pad_rom(self):
        return assemble(ROMS / "pad.s", self.folder)[0]


class ConsoleProgramTest(RunTest):
    def test_it_prints_and_halts_with_no_window(self):
        result = nespas("run", self.file("a.nes", nrom(PRINT_AND_HALT, mark=b"NESPASCP")))
        self.assertEqual((result.stdout, result.returncode), ("h", 7))

    def test_a_foreign_rom_cannot_halt_by_accident(self):
        self.succeed("run", self.file("a.nes", nrom(PRINT_AND_HALT)), "--frames", 2)

    def test_an_endless_one_is_stopped(self):
        self.refuse(1, "still running after 3 frames", self.file("a.nes", nrom(FOREVER, mark=b"NESPASCP")),
                    "--frames", 3)


class BadInputTest(RunTest):
    def test_roms(self):
        for content, message in [(b"", "the file is empty"), (b"PK\3\4" + bytes(99), "ZIP"),
                                 (b"NES\x1a\1", "truncated"),
                                 (nrom(FOREVER)[:-1], "it has 24591 bytes, and its header promises 24592"),
                                 (nrom(FOREVER, b"\0\1"), "0 bytes of PRG ROM"),
                                 (nrom(FOREVER, b"\1\1\x50"), "mapper 5,"),
                                 (nrom(FOREVER, b"\xFF\1\0\x08\0\x0F"), "truncated"),
                                 (nrom("EA 02"), "jammed at $C001, on opcode $02")]:
            with self.subTest(message):
                self.refuse(1, message, self.file("a.nes", content), "--frames", 1)

    def test_a_signature_in_the_header_is_no_mapper(self):
        self.succeed("run", self.file("A.NES", nrom(FOREVER, b"\1\1\0DiskDude!")), "--frames", 1)

    def test_input_scripts(self):
        rom = self.file("a.nes", nrom(FOREVER))
        for text, message in [(b"1 a\n2 a+jump", "s.txt:2:5: error[E7004]: 'jump' is not a button"),
                              (b"a 1", "not a frame number"), (b"-1 a", "not a frame number"), (b"5", "no buttons"),
                              (b"5 a\n4 b", "earlier frame"), (b"5 a b up", "third pad"), (b"5 a+", "lacks a button"),
                              (b"99999999999 a", "too large"), ("5 a".encode("utf-16"), "UTF-16")]:
            with self.subTest(message):
                self.refuse(1, message, rom, "--frames", 1, "--input", self.file("s.txt", text))

    def test_command_lines(self):
        rom = self.file("a.nes", nrom(FOREVER))
        self.refuse(2, "cannot read", self.folder / "missing.nes", "--frames", 1)
        self.refuse(2, "not 'oam'", rom, "--frames", 1, "--dump", "oam", self.folder / "d")
        self.refuse(2, "not 'secam'", rom, "--frames", 1, "--region", "secam")
        self.refuse(2, "from 1 to 108000", rom, "--frames", 108001, "--gif", self.folder / "g")

    def test_no_display_names_frames(self):
        bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL" not in name}
        result = nespas("run", self.file("a.nes", nrom(FOREVER)), env=bare)
        self.assertEqual(result.returncode, 2)
        self.assertRegex(result.stderr, "(?s)no display.*--frames")


class PlayTest(RunTest):
    def test_a_script_as_people_save_it(self):
        script = self.file("s.txt", b"\xef\xbb\xbf# start\r\n\r\n 6\tA+Right  start # go\r\n9 - B")
        rom = self.pad_rom()
        self.assertEqual(self.dump("ram", rom, 9, "--input", script)[0x10:0x12], b"\x81\x08")
        self.assertEqual(self.dump("ram", rom, 10, "--input", script)[0x10:0x12], b"\x00\x02")

    def test_reset_keeps_ram(self):
        rom = self.file("a.nes", nrom("E6 00  4C 02 C0"))
        self.assertEqual(self.dump("ram", rom, 5, "--input", self.file("s.txt", b"2 - reset"))[0], 2)

    def test_region_comes_from_the_header_or_the_flag(self):
        def laps(header, *words):
            return self.dump("ram", self.file("a.nes", nrom("E8 D0 FD E6 00 4C 00 C0", header)), 9, *words)[0]
        pal = b"\1\1\0\x08\0\0\0\0\1"
        self.assertEqual([laps(b"\1\1"), laps(pal, "--region", "ntsc")], [206, 206])
        self.assertEqual([laps(pal), laps(b"\1\1", "--region", "PAL")], [226, 226])

    def test_pictures_and_ram_equal_those_of_nestopia(self):
        script = self.file("s.txt", b"10 a\n15 left b\n20 a+up")
        for source in [ROMS / "pad.s", *(next(ROMS.glob(f"faults/*/{name}.s")) for name in
                                         ("five-items", "late-sprites", "long-upload", "sky-color", "split-color"))]:
            with self.subTest(source.stem):
                rom = assemble(source, self.folder, "FIXED")[0]
                peer = retro.Console(rom)
                list(retro.play(peer, 30, retro.read_input(script)))
                colors, ram = peer.colors(), peer.ram()
                peer.close()
                self.assertTrue(self.dump("screen", rom, 30, "--input", script) == colors)
                self.assertEqual(self.dump("ram", rom, 30, "--input", script)[:0x100], ram[:0x100])


class CaptureTest(RunTest):
    def test_a_screenshot_uses_the_palette_file(self):
        palette = self.file("p.pal", bytes(value for color in range(64) for value in (color, 0, 255)))
        screen = self.dump("screen", self.pad_rom(), 9, "--palette", palette, "--screenshot", self.folder / "s.png")
        pixels = [pixel for row in read_rgb_png(self.folder / "s.png") for pixel in row]
        self.assertTrue(pixels == [(color, 0, 255) for color in screen])

    def test_a_wav_has_the_note(self):
        self.dump("ram", self.pad_rom(), 120, "--input", self.file("s.txt", b"30 a"), "--wav", self.folder / "s.wav")
        with wave.open(str(self.folder / "s.wav")) as sound:
            self.assertEqual((sound.getnchannels(), sound.getframerate()), (1, 48000))
            samples = array.array("h", sound.readframes(sound.getnframes()))
        self.assertAlmostEqual(len(samples) / 48000, 2, delta=0.01)
        self.assertEqual(set(samples[:20000]), {0})
        second = samples[-48000:]
        self.assertAlmostEqual(sum(a < 0 <= b for a, b in zip(second, second[1:])), 440, delta=1)

    def test_a_gif_keeps_time_and_holds_only_changes(self):
        self.dump("ram", self.pad_rom(), 120, "--input", self.file("s.txt", b"100 a"), "--gif", self.folder / "s.gif")
        data, delays, sizes = (self.folder / "s.gif").read_bytes(), [], []
        self.assertEqual(data[:10], b"GIF89a\x00\x01\xf0\x00")
        at = 13
        while data[at] != 0x3B:
            if data[at] == 0x2C:
                sizes.append(struct.unpack_from("<HH", data, at + 5))
                at += 11 + (6 << (data[at + 9] & 7))
            else:
                delays += struct.unpack_from("<H", data, at + 4) if data[at + 1] == 0xF9 else ()
                at += 2
            while data[at]:
                at += data[at] + 1
            at += 1
        self.assertEqual(sum(delays), 200)
        self.assertGreaterEqual(min(delays), 2)
        self.assertEqual((sizes[0], sizes[-1]), ((256, 240), (10, 8)))


class SaveTest(RunTest):
    def test_a_battery_keeps_work_ram(self):
        rom, save = self.file("a.nes", nrom(COUNT_RUNS, b"\1\1\2")), self.folder / "a.sav"
        self.assertEqual([self.dump("wram", rom, 1, "--save", save)[0] for _ in range(2)], [1, 2])
        self.assertEqual(save.read_bytes(), b"\2" + bytes(0x1FFF))
        self.assertEqual(self.dump("wram", rom, 1)[0], 1)

    def test_a_wrong_save_is_left_alone(self):
        save = self.file("a.sav", b"precious")
        self.refuse(1, "the save has 8 bytes", self.file("a.nes", nrom(COUNT_RUNS, b"\1\1\2")), "--frames", 1,
                    "--save", save)
        self.assertEqual(save.read_bytes(), b"precious")

    def test_flash_keeps_the_sectors_that_changed(self):
        fixed_bank = assemble(ROMS / "flash.s", self.folder)[0].read_bytes()[16:][:0x4000]
        self.check_flash(b"NES\x1a\4\0\xE2\x10".ljust(16 + 0xC000, b"\0") + fixed_bank)

    def test_gtrom_has_flash_whatever_its_header_says(self):
        code = assemble(ROMS / "flash.s", self.folder, "GTROM")[0].read_bytes()[16:][:0x4000]
        self.check_flash(b"NES\x1a\4\0\xF0\x60".ljust(16, b"\0") + (bytes(0x4000) + code) * 2)

    def check_flash(self, content):
        rom, save = self.file("a.nes", content), self.folder / "a.sav"
        for count in (1, 2):
            # An erasure takes 18 ms, which is 7 times 256 turns of 16 cycles.
            self.assertEqual(self.dump("ram", rom, 3, "--save", save)[0x10:0x15], bytes([0xBF, 0xB7, count, 0xFF, 7]))
        self.assertEqual(save.read_bytes(), b"NESPASF1\1\2" + b"\xff" * 4095)
        save.write_bytes(save.read_bytes()[:-1])
        self.refuse(1, "not a whole flash save", rom, "--frames", 1, "--save", save)
