"""What a ROM plays: Nestopia's sound registers frame by frame, and the pitches and onsets in a recording."""
import array
import wave
from unittest import mock

from support import retro
from support.nestopia import Machine, chunk

SILENT = "-"


def pulse(state, name):
    at, volume = chunk(state, f"APU {name} REG"), state[chunk(state, f"APU {name} ENV") + 2] & 15
    period, duty = state[at] | (state[at + 1] & 7) << 8, (state[at + 1] >> 4).bit_length() - 1
    return f"{period}:{volume}:{duty}" if volume and period >= 8 else SILENT


def triangle(state):
    at = chunk(state, "APU TRI REG")
    return str(state[at] | (state[at + 1] & 7) << 8) if state[at + 3] & 0x7F else SILENT


def noise(state):
    setting, volume = state[chunk(state, "APU NOI REG")], state[chunk(state, "APU NOI ENV") + 2] & 15
    return f"{setting & 15}:{volume}:{setting >> 4 & 1}" if volume else SILENT


def listen(rom, frames, region="ntsc"):
    """For each frame from the first NMI on, each channel as PERIOD:VOLUME:DUTY. The triangle has only a period."""
    heard = []
    with mock.patch.dict(retro.OPTIONS, {b"nestopia_favored_system": region.encode()}), Machine(rom) as nes:
        nes.start()
        for _ in range(frames):
            nes.step()
            state = nes.state()
            heard.append((pulse(state, "SQ0"), pulse(state, "SQ1"), triangle(state), noise(state)))
    return heard


def find_notes(path):
    """Each sound between silences in a WAV file, as its start in seconds and its pitch in hertz."""
    with wave.open(str(path)) as file:
        rate, samples = file.getframerate(), array.array("h", file.readframes(file.getnframes()))
    threshold, notes, is_high = max(samples[rate // 4:]) / 3, [], False
    for at, sample in enumerate(samples):
        if sample > threshold and not is_high:
            if not notes or at - notes[-1][-1] > rate / 30:
                notes.append([])
            notes[-1].append(at)
        is_high = sample > 0 and (is_high or sample > threshold)
    return [(edges[0] / rate, rate * (len(edges) - 7) / (edges[-4] - edges[3])) for edges in notes if len(edges) > 9]
