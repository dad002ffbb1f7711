"""Music and effects: the readers, the calls, and pitch and tempo in both regions."""
import itertools
import random
import select
import subprocess
import unittest

from support.apu import SILENT, find_notes, listen
from support.modules import FORMATS, saved_module
from support.nestopia import Machine
from support.product import NESPAS, ROOT, SANITIZED, ProductTest, nespas
from support.waves import sine, wave_file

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
        for name, region in (("famitracker", "ntsc"), ("counters", "ntsc"), ("famistudio", "ntsc"),
                             ("famistudio_rows", "pal")):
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
        for cell, column, words in (("A-3 00 . U12", 1, "pulse 2 has the effect U12"),
                                    ("C-3 07 . ...", 0, "pulse 1 plays instrument 07, which is for the FDS")):
            message = self.refusal(module(EMPTY, EMPTY, cell, column=column, head='INSTFDS 7 1 0 0 0 ""'))
            self.assertRegex(message, r"audio.txt:8:\d+: error\[E6502\]")
            self.assertIn(f'track "Theme", pattern 03, row 02: {words}', message)
        text = (TUNES / "famistudio.txt").read_text().replace('Time="20"', 'Time="20" Wobble="1"')
        self.assertIn("not one of FamiStudio 4's", self.refusal(text, "nes.play_music(Audio.Track1); nes.run"))

    def test_what_is_never_played_is_no_fault(self):
        self.build("", "nes.play_music(Audio.Theme); nes.run",
                   module("A-3 00 . ...", "... .. . U12", track='1 6 150 "Theme"')
                   + module("A-3 00 . U12", track='1 6 150 "X"'))

    def test_only_a_track_that_uses_an_expansion_chip_is_refused(self):
        def track(name, last_cell):
            return (f'TRACK 4 6 150 "{name}"\nORDER 00 : {"00 " * 7}\nPATTERN 00\n'
                    f'ROW 00 : A-3 00 . ... : {" : ".join([EMPTY] * 5)} : {last_cell}\n')
        text = 'EXPANSION 8\nINST2A03 0 -1 -1 -1 -1 -1 ""\n'
        text += track("Plain", "--- .. 5 ...") + track("Theme", "C-3 00 . ...")
        project = ((TUNES / "famistudio.txt").read_text().replace("Project ", 'Project Expansions="MMC5" ')
                   + 'Song Name="Theme" Length="1" LoopPoint="0" PatternLength="4" NoteLength="6"\n'
                   'Channel Type="MMC5Square1"\nPattern Name="P"\n'
                   'Note Time="0" Value="C3"\nPatternInstance Time="0" Pattern="P"')
        for audio in (text, saved_module(text, "0.4.6.ftm"), project):
            self.build("", "nes.play_music(Audio.Track1); nes.run", audio)
            self.assertRegex(self.refusal(audio), r'E6502.*"Theme".*expansion chip \(MMC5\)')

    def test_faulty_files(self):
        good = module("A-3 00 . ...")
        for audio, words in ((good[:-20], "audio.txt:6:"), (good.replace("A-3", "A-9"), "expected a note"),
                             (module(head="EXPANSION 1"), "expansion chip (VRC6)"),
                             (module(head="FRAMERATE 120"), "120 Hz"),
                             (good.encode("utf-16"), "UTF-16"), (b"NESM\x1a\1", "an NSF"),
                             ("", "no track"), ('Project Version="5.0.0"', "version"),
                             (module("A-3 00 . ...", track='256 255 100 "Theme"'), "limit of 20 minutes"),
                             (good.replace("Theme", "Level 1"), "it has Level1"), (good + good, "two tracks")):
            with self.subTest(words):
                self.assertIn(words, self.refusal(audio))

    def test_a_saved_module_gives_the_same_rom_as_its_text(self):
        def rom(name, content):
            (self.folder / name).write_bytes(content)
            return self.build(f"Audio = nes.audio('{name}');", "nes.play_music(Audio.Track1); nes.run").read_bytes()
        for tune, formats in (("kit", FORMATS), ("famitracker", ["0.3.15.0cc"]), ("counters", ["0.5.dnm"])):
            text = (TUNES / f"{tune}.txt").read_text()
            expected = rom("text.txt", text.encode())
            for name in formats:
                self.assertTrue(rom(name, saved_module(text, name)) == expected, (tune, name))
        # FamiStudio saved the one and exported the other. The samples use every setting of its sample editor.
        saved, exported = (rom(name, (TUNES / name).read_bytes()) for name in ("drums.fms", "drums.txt"))
        self.assertTrue(saved == exported)

    def test_watch_follows_the_trackers_save(self):
        def save(name):
            text = module("A-3 00 . ...", track=f'8 6 150 "{name}"')
            (self.folder / "new").write_bytes(saved_module(text, "0.4.6.ftm"))
            (self.folder / "new").replace(self.folder / "a.ftm")
        save("Draft")
        source = self.write("Audio = nes.audio('a.ftm'); Tune = Audio.Theme;", "writeln('found')")
        with subprocess.Popen([NESPAS, "run", source, "--watch"], stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as game:
            try:
                self.assertIn(b"no track called 'Theme'", game.stderr.readline())
                save("Theme")
                self.assertTrue(select.select([game.stdout], [], [], 60)[0])
                self.assertEqual(game.stdout.readline(), b"found\n")
            finally:
                game.kill()

    def test_faulty_saved_files(self):
        ftm, fms = saved_module((TUNES / "kit.txt").read_text(), "0.4.6.ftm"), (TUNES / "drums.fms").read_bytes()
        for audio, words in ((ftm[:-3], "cut short"), (ftm[:700], "cut short"), (fms[:-40], "cut short"),
                             (ftm.replace(b"FRAMES", b"FLAMES"), "no FRAMES block"),
                             (ftm[:47] + b"\x63" + ftm[48:], "the number of channels is 99"),
                             (ftm[:18] + b"\0\1" + ftm[20:], "too old"), (ftm[:18] + b"\0\5" + ftm[20:], "too new"),
                             (fms[:4] + b"\x20" + fms[5:], "newer than"), (fms[:12] + b"\xff" * 99, "unpacked"),
                             (fms[:8] + b"\0\0\0\x7f" + fms[12:], "limit of 64 MiB")):
            with self.subTest(words):
                self.assertRegex(self.refusal(audio), rf"audio.txt: error\[E6501\]: .*{words}")

    @RUNTIME_ONLY
    def test_the_original_trackers_exx_is_a_volume(self):
        for heading, expected in (("# FamiTracker text export 0.4.2", ["253:3:0"] * 2),
                                  ("# 0CC-FamiTracker text export", ["253:15:0", SILENT])):
            rom = self.build("", "nes.play_music(Audio.Theme); nes.run", module("A-3 00 . E03", head=heading))
            self.assertEqual([frame[0] for frame in listen(rom, 3)[1:]], expected)

    @RUNTIME_ONLY
    def test_the_original_tracker_stops_before_the_row_with_cxx(self):
        for heading, frames in (("# FamiTracker text export 0.4.2", 6), ("# 0CC-FamiTracker text export", 12)):
            audio = module("A-3 00 . ...", "... .. . C00", head=heading)
            rom = self.build("", "nes.play_music(Audio.Theme); nes.run", audio)
            self.assertEqual(runs(listen(rom, 20)[1:], 0), [(A4, frames), (SILENT, 19 - frames)])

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

    def test_volumes(self):
        tune = module("A-3 00 C ...").replace(f"{EMPTY} : {EMPTY}", f"{EMPTY} : A-3 00 . ...", 1)
        body = ("nes.run; nes.play_music(Audio.Theme); nes.set_music_volume(5); nes.play_sfx(High); nes.wait_frames(3);"
                "nes.set_music_volume(3); nes.set_sfx_volume(0); nes.wait_frames(2); nes.set_music_volume(15)")
        heard = listen(self.build("High = nes.tone(nes.pulse, 'A5', 50);", body, tune), 7)
        self.assertEqual([frame[:3] for frame in heard[2::2]],
                         [("253:4:0", "126:12:2", A4), ("253:2:0", SILENT, SILENT), ("253:12:0", SILENT, A4)])

    def test_a_fade_ends_the_music_and_the_next_is_as_loud_as_before(self):
        body = ("nes.run; nes.set_music_volume(10); nes.play_music(Audio.Theme); nes.wait_frame; nes.fade_music(30);"
                "while nes.music_playing do nes.wait_frame; nes.wait_frames(3); nes.play_music(Audio.Theme)")
        heard = listen(self.build("", body, module("A-3 00 . ...")), 40)
        volumes = [int(frame[0].split(":")[1]) if frame[0] != SILENT else 0 for frame in heard[1:]]
        self.assertEqual(volumes[:30], [volume for volume in range(10, 0, -1) for _ in range(3)])
        self.assertEqual(volumes[30:], [0] * 4 + [10] * 5)

    def test_notes_do_not_drone_through_a_save_to_flash(self):
        source = self.folder / "p.pas"
        source.write_text(f"program P; {{$board unrom512}} const {self.TONES} var Score: byte; [saved]; begin nes.run;"
                          "nes.play_music(Drone); nes.wait_frames(5); nes.save_game end.")
        self.succeed("build", source)
        self.assertEqual([period for period, _ in runs(listen(source.with_suffix(".nes"), 30), 1)], [SILENT, A4] * 2)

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
    def test_a_loop_that_is_no_whole_number_of_frames_keeps_its_tempo(self):
        """The last case alternates two speeds. The tracker's clock then gives 8.25 frames, where their sum is 8.44."""
        for machine, cells, track, frames in ((0, [], "16 2 180", 80 / 3), (1, [], "7 3 131", 3000 / 1048 * 7),
                                              (0, ["... .. . F03"], "2 6 160", 8.25)):
            tune = module("A-3 00 . S02 F" + track.split()[1].zfill(2), *cells, head=f"MACHINE {machine}",
                          track=f'{track} "Theme"')
            rom = self.build("", "nes.run; nes.play_music(Audio.Theme)", tune)
            for region in ("ntsc", "pal"):
                with self.subTest(track=track, region=region):
                    heard = [frame[0] != SILENT for frame in listen(rom, 700, region)]
                    starts = [at for at in range(1, len(heard)) if heard[at] and not heard[at - 1]]
                    period = frames * (50 if region == "pal" else 60) / (50 if machine else 60)
                    self.assertAlmostEqual(starts[-1] - starts[0], period * (len(starts) - 1), delta=1.7)

    def test_a_note_dies_away_over_a_short_loop(self):
        tune = module("A-3 00 . A01", track='2 3 150 "Theme"') + "ORDER 01 : 01 01 01 01 01\nPATTERN 01\n"
        tune += "ROW 01 : " + " : ".join(["... .. . B01"] + [EMPTY] * 4)
        volumes = [frame[0] for frame in listen(self.build("", "nes.run; nes.play_music(Audio.Theme)", tune), 150)]
        self.assertEqual((volumes[64], set(volumes[130:])), ("253:7:0", {SILENT}))

    def test_a_pal_tunes_lowest_notes_stay_low_on_ntsc(self):
        tune = module("G#0 00 . ...", "C-0 00 . ...", "A-0 00 . P60", head="MACHINE 1", track='3 2 125 "Theme"')
        rom = self.build("", "nes.run; nes.play_music(Audio.Theme)", tune)
        self.assertEqual([period for period, _ in runs(listen(rom, 7, "pal"), 0)[1:]], ["2001", "2047", "1920"])
        self.assertEqual([period for period, _ in runs(listen(rom, 8), 0)[1:]], ["2047"])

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
        tunes = (ROOT / "examples" / "platformer" / "audio.txt").read_text()
        (self.folder / "audio.ftm").write_bytes(saved_module(tunes, "0.4.6.ftm"))
        (self.folder / "roar.wav").write_bytes(wave_file(sine(110, 0.1)))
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
