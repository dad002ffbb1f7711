"""Music and effects: the readers, the calls, and pitch and tempo in both regions."""
import itertools
import random
import unittest

from support.apu import SILENT, find_notes, listen
from support.nestopia import Machine
from support.product import ROOT, SANITIZED, ProductTest, nespas

TUNES = ROOT / "tests/assets/tunes"
EMPTY = "... .. . ..."
DRONE = "A4 " + ". " * 60
RUNTIME_ONLY = unittest.skipIf(SANITIZED, "it tests the library, which the sanitizers do not see")
A4, A5, E6 = "253", "126", "84"


def module(*cells, column=0, head="", track='8 6 150 "Theme"'):
    rows = [f"ROW {row:02X} : " + " : ".join(cell if at == column else EMPTY for at in range(5))
            for row, cell in enumerate(cells)]
    return "\n".join([head, "INST2A03 0 -1 -1 -1 -1 -1 \"\"", f"TRACK {track}", "ORDER 00 : 03 03 03 03 03",
                      "PATTERN 03", *rows, ""])


def runs(heard, channel):
    """The periods that a channel goes through, each with its number of frames."""
    periods = (frame[channel].split(":")[0] for frame in heard)
    return [(period, len(list(frames))) for period, frames in itertools.groupby(periods)]


class SoundTest(ProductTest):
    def write(self, constants, body, audio=None):
        if audio is not None:
            (self.folder / "audio.txt").write_bytes(audio.encode() if isinstance(audio, str) else audio)
            constants = "Audio = nes.audio('audio.txt'); " + constants
        source = self.folder / "p.pas"
        source.write_text(f"program P; {'const ' * bool(constants)}{constants} begin {body} end.")
        return source

    def build(self, *parts):
        self.succeed("build", self.write(*parts), "--werror")
        return self.folder / "p.nes"

    def refusal(self, audio, body="nes.play_music(Audio.Theme); nes.run", constants=""):
        result = nespas("build", self.write(constants, body, audio))
        self.assertEqual(result.returncode, 1, result.stderr)
        return result.stderr


class ReaderTest(SoundTest):
    def test_tunes_sound_as_in_their_trackers(self):
        """Each .heard file is what the tracker's own player sent to the APU, the first time through."""
        for name, region in (("famitracker", "ntsc"), ("famistudio", "ntsc"), ("famistudio_rows", "pal")):
            expected = [tuple(line.split()) for line in (TUNES / f"{name}.heard").read_text().splitlines()]
            rom = self.build("", "nes.play_music(Audio.Track1); nes.run", (TUNES / f"{name}.txt").read_text())
            with self.subTest(name):
                self.assertEqual(listen(rom, len(expected) + 1, region)[1:], expected)

    def test_files_as_people_save_them(self):
        for name in ("famitracker", "famistudio"):
            text, body = (TUNES / f"{name}.txt").read_text(), "nes.play_music(Audio.every_effect); nes.run"
            clean = self.build("", body, text).read_bytes()
            for saved in ("\ufeff" + text.replace("\n", " \r\n"), text.replace("\n", "\r").rstrip().lower()):
                self.assertEqual(self.build("", body, saved).read_bytes(), clean)

    def test_what_is_unsupported_is_placed(self):
        for cell, column, words in (("A-3 00 . H12", 1, "pulse 2: the effect H12"),
                                    ("... .. . S81", 2, "triangle: the effect S81"),
                                    ("C-3 00 . ...", 4, "DPCM: DPCM samples"),
                                    ("C-3 07 . ...", 0, "pulse 1: the module has no 2A03 instrument 07")):
            message = self.refusal(module(EMPTY, EMPTY, cell, column=column))
            self.assertRegex(message, r"audio.txt:8:\d+: error\[E6502\]")
            self.assertIn(f'track "Theme", pattern 03, row 02, {words}', message)
        text = (TUNES / "famistudio.txt").read_text().replace('Time="20"', 'Time="20" PhaseReset="1"')
        self.assertIn('pattern "Two", row 20, Square1: the effect PhaseReset', self.refusal(text))

    def test_what_is_never_played_is_no_fault(self):
        self.build("", "nes.play_music(Audio.Theme); nes.run",
                   module("A-3 00 . ...", "... .. . H12", track='1 6 150 "Theme"'))

    def test_faulty_files(self):
        good = module("A-3 00 . ...")
        for audio, words in ((good[:-20], "audio.txt:6:"), (good.replace("A-3", "A-9"), "expected a note"),
                             (module(head="EXPANSION 1"), "expansion chip"), (module(head="FRAMERATE 120"), "120 Hz"),
                             (good.encode("utf-16"), "UTF-16"), (b"FamiTracker Module\x40\x04\0\0", "Export text"),
                             ("", "no track"), ('Project Version="5.0.0"', "version"),
                             (module("A-3 00 . ...", track='256 255 150 "Theme"'), "limit of 10 minutes"),
                             (good.replace("Theme", "Level 1"), "it has Level1"), (good + good, "two tracks")):
            with self.subTest(words):
                self.assertIn(words, self.refusal(audio))

    def test_faulty_tones(self):
        for tone, words in (("pulse, 'A4 H4'", "'H4'"), ("pulse, 'C1'", "from A1 to B8"), ("noise, 'A4'", "digits"),
                            ("triangle, ' '", "no notes")):
            self.assertIn(words, self.refusal(None, "nes.play_sfx(T); nes.run", f"T = nes.tone(nes.{tone}, 4);"))

    @RUNTIME_ONLY
    def test_what_is_not_played_takes_no_rom(self):
        bare = self.build("", "nes.run").read_bytes()
        self.assertEqual(self.build("", "nes.run", module("A-3 00 . ...")).read_bytes(), bare)
        body, tune = "nes.play_music(Audio.Theme); nes.run", module("A-3 00 . ...")
        alone = self.build("", body, tune).read_bytes()
        self.assertEqual(self.build("", body, tune + module("C-3 00 . ...", track='9 6 150 "X"')).read_bytes(), alone)


@RUNTIME_ONLY
class CallTest(SoundTest):
    TONES = (f"Drone = nes.tone(nes.pulse, '{DRONE}', 4); High = nes.tone(nes.pulse, 'A5', 10);"
             "Higher = nes.tone(nes.pulse, 'E6', 4); Hiss = nes.tone(nes.noise, 'A', 6);")

    def play(self, body, frames=40):
        return listen(self.build(self.TONES, f"nes.run; {body}; if false then begin nes.play_sfx(Drone); "
                                 "nes.play_sfx(High); nes.play_sfx(Higher); nes.play_sfx(Hiss) end"), frames)

    def test_an_effect_borrows_its_channel(self):
        heard = self.play("nes.play_music(Drone); nes.wait_frames(5); nes.play_sfx(High); nes.play_sfx(Hiss)")
        self.assertEqual(runs(heard, 1), [(SILENT, 1), (A4, 4), (A5, 10), (A4, 25)])
        self.assertEqual(runs(heard, 3)[:2], [(SILENT, 5), ("5", 6)])

    def test_priority(self):
        heard = self.play("nes.play_sfx(High, 2); nes.wait_frames(2); nes.play_sfx(Higher, 1); nes.wait_frames(2);"
                          "nes.play_sfx(Higher, 2); nes.wait_frames(6); nes.play_sfx(High); nes.wait_frames(3);"
                          "nes.stop_sfx")
        self.assertEqual(runs(heard, 1), [(A5, 4), (E6, 4), (SILENT, 2), (A5, 3), (SILENT, 27)])

    def test_pause_resume_and_stop(self):
        heard = self.play("nes.play_music(High); nes.wait_frames(4); nes.pause_music; nes.wait_frames(2);"
                          "nes.pause_music; nes.play_sfx(Higher); nes.wait_frames(6); nes.resume_music;"
                          "while nes.music_playing do nes.wait_frame;"
                          "nes.play_music(Drone); nes.wait_frames(4); nes.stop_music; nes.resume_music")
        self.assertEqual(runs(heard, 1)[:-1], [(SILENT, 1), (A5, 3), (SILENT, 2), (E6, 4), (SILENT, 2), (A5, 7),
                                               (SILENT, 1), (A4, 3)])

    def test_a_held_note_lies_between_music_and_effects(self):
        heard = self.play("nes.play_music(Drone); nes.hold_note(nes.pulse, 81 * 256);"
                          "nes.hold_note(nes.triangle, 57 * 256); nes.hold_note(nes.noise, 3 * 256, 5, 1);"
                          "nes.wait_frames(3); nes.play_sfx(Higher); while nes.sfx_playing do nes.wait_frame;"
                          "nes.hold_note(nes.pulse, 69 * 256 + 128); nes.wait_frames(2); nes.release_note(nes.pulse)")
        self.assertEqual(runs(heard, 1), [(A5, 3), (E6, 4), ("246", 2), (A4, 31)])
        self.assertEqual(heard[-1][2:], (A4, "12:5:1"))

    def test_a_track_that_loops_plays_once_as_an_effect(self):
        tune = module("A-3 00 . ...", "--- .. . ...")
        heard = listen(self.build("", "nes.run; nes.play_sfx(Audio.Theme)", tune), 110)
        self.assertEqual(runs(heard, 0), [(A4, 6), (SILENT, 104)])


@RUNTIME_ONLY
class BankTest(SoundTest):
    def test_tunes_in_banks_sound_the_same_on_nestopia(self):
        rng, names = random.Random(1), [f"T{number}" for number in range(24)]
        tunes = "".join(module(*(f"{rng.choice('ABCDEFG')}-{rng.randint(2, 5)} 00 {rng.randint(1, 15):X} ..."
                                 for _ in range(256)), column=number % 2, track=f'256 2 150 "{name}"')
                        for number, name in enumerate(names))
        body = "nes.run;" + "".join(f"nes.play_music(Audio.{name}); nes.play_sfx(Audio.{other}); nes.wait_frames(5);"
                                    for name, other in zip(names[::2], names[::-2]))
        heard = {}
        for board in ("nrom", "unrom", "unrom512", "mmc3"):
            rom = self.build(f"{{$board {board}}}", body, tunes)
            heard[board] = listen(rom, 60)
            self.assertEqual(heard[board], heard["nrom"], board)
        self.assertGreater(rom.read_bytes()[4], 2, "the tunes must need banks")
        self.assertGreater(len(set(heard["nrom"])), 24)


@RUNTIME_ONLY
class RecordingTest(SoundTest):
    def test_pitch_and_tempo_in_both_regions(self):
        """Four rows are a beat, so at speed 6 the tempo is in beats a minute. The main program is always late."""
        cells = ["A-3 00 . V02", EMPTY, "--- .. . ...", EMPTY, "E-4 00 . ...", EMPTY, "--- .. . ...", EMPTY]
        for machine, tempo in ((0, 150), (0, 137), (1, 140)):
            tune = module(*cells, head=f"MACHINE {machine}", track=f'8 6 {tempo} "Theme"')
            rom = self.build("", "nes.run; nes.wait_frames(20); nes.play_music(Audio.Theme); repeat until false", tune)
            for region in ("ntsc", "pal"):
                with self.subTest(machine=machine, tempo=tempo, region=region):
                    self.succeed("run", rom, "--frames", 240, "--region", region, "--wav", self.folder / "p.wav")
                    notes = find_notes(self.folder / "p.wav")[:8]
                    self.assertEqual(len(notes), 8)
                    for (_, hertz), expected in zip(notes, itertools.cycle((440, 659.26))):
                        self.assertAlmostEqual(hertz / expected, 1, delta=0.005)
                    self.assertAlmostEqual(60 * 7 / (notes[7][0] - notes[0][0]) / tempo, 1, delta=0.02)


@RUNTIME_ONLY
class ManualTest(SoundTest):
    def test_examples(self):
        examples = (ROOT / "docs" / "sound.md").read_text().split("```pascal\n")[1:]
        self.assertTrue(examples)
        (self.folder / "audio.txt").write_text((ROOT / "examples" / "platformer" / "audio.txt").read_text())
        for example in examples:
            (self.folder / "p.pas").write_text(example.split("```")[0])
            self.succeed("build", self.folder / "p.pas", "--werror")


@RUNTIME_ONLY
class SplitTest(SoundTest):
    def test_sound_leaves_a_split_alone(self):
        for board in ("nrom", "mmc3"):
            screens = []
            for sound in ("", "nes.play_music(Audio.Track1); nes.play_sfx(Audio.Track2);"):
                source = self.write(f"{{$board {board}}} procedure Below; begin nes.set_background_color($21) end;",
                                    f"nes.on_scanline(8, Below); {sound} nes.run",
                                    (TUNES / "famitracker.txt").read_text())
                self.succeed("build", source, "--werror")
                with Machine(source.with_suffix(".nes")) as nes:
                    nes.start()
                    screens.append([(nes.step(), nes.colors()) for _ in range(30)][3:])
            self.assertTrue(screens[0] == screens[1], board)
            self.assertEqual(screens[0][-1][1][-1], 0x21)
