"""The DPCM channel: recordings as effects, who has the channel, and what its fetches could break."""
import itertools
import re
import unittest

from support.apu import find_notes
from support.nestopia import Machine, chunk
from support.product import ROOT, SANITIZED, ProductTest, nespas
from support.waves import ENCODINGS, sine, wave_file

KIT = ROOT / "tests/assets/tunes/kit.txt"
RUNTIME_ONLY = unittest.skipIf(SANITIZED, "it tests the library, which the sanitizers do not see")
ROAR = "const Roar = nes.sample('roar.wav');"
ANY_BUTTON = " or ".join(f"nes.controller_down({pad}, nes.button_{name})" for pad in (1, 2) for name in ("a", "right"))
BOARDS = re.findall(r"^BOARD\((\w+)", (ROOT / "src/hardware/boards/boards.def").read_text(), re.MULTILINE)


class SampleTest(ProductTest):
    def write(self, text, roar=None):
        (self.folder / "roar.wav").write_bytes(wave_file(sine(220, 0.25)) if roar is None else roar)
        (self.folder / "kit.txt").write_bytes(KIT.read_bytes())
        (self.folder / "p.pas").write_text(f"program P; {text}")
        return self.folder / "p.pas"

    def build(self, *parts):
        self.succeed("build", self.write(*parts), "--werror")
        return self.folder / "p.nes"

    def notes(self, rom, frames, *options):
        self.succeed("run", rom, "--frames", frames, "--wav", self.folder / "p.wav", *options)
        return find_notes(self.folder / "p.wav")


class RecordingTest(SampleTest):
    PLAY = "begin nes.run; nes.wait_frames(20); nes.play_sample(Roar) end."

    def test_a_recording_keeps_its_pitch(self):
        for seconds, hertz, region in ((0.25, "", "ntsc"), (0.25, ", 16000", "pal"), (1.5, "", "ntsc")):
            rom = self.build(f"const Roar = nes.sample('roar.wav'{hertz}); {self.PLAY}", wave_file(sine(220, seconds)))
            (_, heard), = self.notes(rom, 130, "--region", region)
            self.assertAlmostEqual(heard / 220, 1, delta=0.02)

    def test_files_as_people_save_them(self):
        values = sine(220, 0.05)
        clean = self.build(ROAR + self.PLAY, wave_file(values)).read_bytes()
        files = [wave_file(values, encoding=name) for name in ENCODINGS]
        files += [wave_file(values, channels=2, extra=b"LIST\4\0\0\0INFO"), wave_file([0] * 999 + values + [0] * 999)]
        for number, saved in enumerate(files):
            self.assertTrue(self.build(ROAR + self.PLAY, saved).read_bytes() == clean, number)

    def test_a_dmc_file_is_taken_as_it_is(self):
        (self.folder / "a.dmc").write_bytes(bytes(range(113)))
        self.assertIn(bytes(range(113)), self.build("const Roar = nes.sample('a.dmc');" + self.PLAY).read_bytes())

    def test_faulty_files(self):
        good = wave_file(sine(220, 0.05))
        for roar, words in ((good[:-100], "cut short"), (b"OggS" * 9, "not a WAV"), (b"", "not a WAV"),
                            (good.replace(b"fmt ", b"fmx "), "cannot be read"), (wave_file([9] * 999), "too quiet"),
                            (wave_file(sine(50, 9, 1000), 1000), "lasts 9.0 seconds"),
                            (wave_file([9999] * 130, 1), "limit of 120 seconds")):
            result = nespas("build", self.write(ROAR + self.PLAY, roar))
            self.assertRegex(result.stderr, rf"roar.wav: error\[E6505\]: .*{words}")

    def test_too_many_bytes_of_samples(self):
        for number in range(4):
            (self.folder / f"{number}.dmc").write_bytes(bytes([number]) * 4081)
        calls = "".join(f"nes.play_sample(nes.sample('{number}.dmc'));" for number in range(4))
        self.assertRegex(nespas("build", self.write(f"begin nes.run; {calls} end.")).stderr, r"E6506.* 16369 bytes")


@RUNTIME_ONLY
class ChannelTest(SampleTest):
    def rates(self, body, frames):
        """On Nestopia: the rate of what plays, with $40 if it loops, and for how many frames; None for silence."""
        rom = self.build(f"const Audio = nes.audio('kit.txt'); Roar = nes.sample('roar.wav', 8000);"
                         f"Squeak = nes.sample('roar.wav', 14000); begin nes.run; {body} end.")
        heard = []
        with Machine(rom) as nes:
            nes.start()
            for _ in range(frames):
                nes.step()
                state = nes.state()
                control = state[chunk(state, "APU DMC REG") + 2]
                heard.append(control & 15 | control << 2 & 0x40 if control & 0x40 else None)
        return [(rate, len(list(run))) for rate, run in itertools.groupby(heard)]

    def test_a_sample_covers_the_musics_and_gives_the_channel_back(self):
        heard = self.rates("nes.play_music(Audio.Theme); nes.wait_frames(3); nes.play_sample(Roar)", 30)
        self.assertEqual([rate for rate, _ in heard if rate][:3], [15, 6, 15])
        self.assertIn(dict(heard)[6], (15, 16))

    def test_priority_and_stopping(self):
        heard = self.rates("nes.play_sample(Roar, 2); nes.wait_frames(2); nes.play_sample(Squeak, 1);"
                           "nes.play_sfx(Audio.Hum, 1); nes.wait_frames(2); nes.play_sample(Squeak, 2);"
                           "nes.stop_music; while nes.sfx_playing do nes.wait_frame; nes.wait_frames(2);"
                           "nes.play_sfx(Audio.Hum); while nes.sfx_playing do nes.wait_frame;"
                           "nes.play_sample(Roar); nes.wait_frames(3); nes.stop_sfx", 55)
        self.assertEqual([rate for rate, _ in heard], [6, 11, None, 0x43, None, 6, None])
        self.assertEqual([dict(heard)[0x43], heard[5][1]], [20, 3])

    def test_a_looping_sample_ends_with_its_music(self):
        for call in ("stop_music", "pause_music", "fade_music(1)", "set_music_volume(2)"):
            heard = self.rates(f"nes.play_music(Audio.Hum); nes.wait_frames(5); nes.{call}", 12)
            self.assertEqual([rate for rate, _ in heard], [None, 0x43, None], call)

    def test_every_board_plays_samples_from_among_banks(self):
        for board in BOARDS:
            size = 1 if board.lower() in ("nrom", "cnrom") else 3
            tables = "".join(f"T{at}: array[0..12000] of byte = ({f'{at},' * 12000}9);" for at in range(size))
            reads = "+".join(f"T{number}[nes.frame_count]" for number in range(size))
            rom = self.build(f"{{$board {board}}} {ROAR} {tables} var Sum: byte; begin nes.run; nes.wait_frames(20);"
                             f"nes.play_sample(Roar); repeat Sum := {reads} until false end.")
            (_, heard), = self.notes(rom, 50)
            self.assertAlmostEqual(heard / 220, 1, delta=0.02, msg=board)


@RUNTIME_ONLY
class FetchTest(SampleTest):
    BY_HAND = {
        "variables": ("var Rate: byte absolute $4010; Size: byte absolute $4013; Channels: byte absolute $4015;",
                      "Rate := $4F; Size := 9; Channels := $1F"),
        "an array": ("var Apu: array[0..$17] of byte absolute $4000;", "Apu[$10] := $4F; Apu[$15] := $1F"),
        "pointers": ("const Apu = $4000;", "pbyte(Apu + $10)^ := $4F; pbyte(Apu + $15)^ := $1F"),
        "a routine": ("procedure Poke(A: word; V: byte); noinline; begin pbyte(A)^ := V end;",
                      "Poke($4010, $4F); Poke($4015, $1F)"),
        "assembly": ("", "asm\n lda #$4F\n sta $4010\n lda #$1F\n sta $4015\n end"),
    }

    def presses(self, declarations, start, is_down=ANY_BUTTON):
        """Frames in which a button seems down, while pad 1's A is held for ten."""
        (self.folder / "input.txt").write_text("100 A\n110 -\n")
        source = self.write(f"{declarations} var Count: byte absolute $07FF; begin nes.run; Count := 0; {start};"
                            f"repeat nes.wait_frame; if {is_down} then inc(Count) until false end.")
        self.succeed("run", source, "--frames", 1500, "--input", self.folder / "input.txt", "--dump", "ram",
                     self.folder / "ram")
        return (self.folder / "ram").read_bytes()[0x7FF]

    def test_the_console_has_the_fault(self):
        naive = ("function Right: boolean; var I: byte; begin pbyte($4016)^ := 1; pbyte($4016)^ := 0;"
                 "for I := 1 to 8 do Result := odd(pbyte($4016)^) end;")
        self.assertGreater(self.presses(naive, self.BY_HAND["assembly"][1], "Right"), 0)

    def test_the_pads_stay_right(self):
        self.assertEqual(self.presses("const Audio = nes.audio('kit.txt');", "nes.play_music(Audio.Theme)"), 10)
        for way, parts in self.BY_HAND.items():
            self.assertEqual(self.presses(*parts), 10, way)

    def test_the_doctor_trusts_the_librarys_reading(self):
        """With Right held, a fetch on the last bit changes nothing, so the pad is not read again."""
        (self.folder / "input.txt").write_text("0 Right\n")
        source = self.write(f"var Count: byte absolute $07FF; begin Count := 0; nes.run; {self.BY_HAND['assembly'][1]};"
                            "repeat nes.wait_frame; inc(Count, ord(nes.controller_down(1, nes.button_a))) "
                            "until false end.")
        result = nespas("doctor", source, "--frames", 3000, "--input", self.folder / "input.txt")
        self.assertIn("3000 frames", result.stdout)
        self.assertNotIn("dmc-controller", result.stdout)

    def test_a_screen_is_read_back_rightly(self):
        (self.folder / "a.nam").write_bytes(bytes(at * 7 % 251 for at in range(1024)))
        start = self.BY_HAND["assembly"][1]
        source = self.write(f"var Wrong: byte absolute $07FF; At: word; begin {start}; nes.load_background; Wrong := 1;"
                            "for At := 0 to 959 do if nes.get_tile(At mod 32, At div 32) <> At * 7 mod 251 then "
                            "Wrong := 2; nes.run end.")
        self.succeed("run", source, "--nametable", "a.nam", "--frames", 60, "--dump", "ram", self.folder / "ram")
        self.assertEqual((self.folder / "ram").read_bytes()[0x7FF], 1)

    def test_a_split_bears_samples_or_says_that_it_cannot(self):
        game = ("const Audio = nes.audio('kit.txt'); procedure Below; begin nes.set_emphasis($20) end;"
                "begin nes.set_background_color($20); nes.on_scanline(64, Below); %s nes.run end.")
        with_music = game % "nes.play_music(Audio.Theme);"
        self.assertRegex(nespas("build", self.write(with_music)).stderr, "E5024")
        screens = []
        for text in (game % "", with_music):
            with Machine(self.build("{$board mmc3}" + text)) as nes:
                nes.start()
                screens.append([(nes.step(), nes.colors()) for _ in range(60)][3:])
        self.assertTrue(screens[0] == screens[1])

    def test_the_vblank_proof_counts_the_fetches(self):
        def worst(call):
            source = self.write(f"{ROAR} begin nes.run; {call} repeat nes.wait_frame until false end.")
            result = nespas("build", source)
            return int(re.search(r"at most (\d+)", result.stdout + result.stderr)[1])
        self.assertEqual(worst("nes.play_sample(Roar);") - worst(""), 8)
