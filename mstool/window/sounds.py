"""Short sounds, synthesised when first played. With no audio device there is silence."""

from array import array
from math import exp, sin, tau
from random import Random

import pygame

from mstool.play.mode import Sound
from mstool.window.display import quietly

_RATE = 22050
_LOUDEST = 9000  # of 32,767, which leaves room for notes that overlap
# Each note is its start and its length in seconds, and its pitch in hertz.
_NOTES: dict[Sound, list[tuple[float, float, float]]] = {
    "open": [(0, 0.05, 620)],
    "flag": [(0, 0.06, 740), (0.04, 0.08, 1110)],
    "won": [(0, 0.25, 523), (0.09, 0.25, 659), (0.18, 0.25, 784), (0.27, 0.5, 1047)],
    "lost": [(0, 0.55, 62), (0, 0.35, 93)],
}


class Speaker:
    def __init__(self) -> None:
        self._sounds: dict[Sound, pygame.mixer.Sound] = {}
        self._has_device: bool | None = None

    def play(self, sound: Sound) -> None:
        if self._has_device is None:
            self._has_device = _open_device()
        if self._has_device:
            if sound not in self._sounds:
                self._sounds[sound] = pygame.mixer.Sound(buffer=samples(sound))
            self._sounds[sound].play()


def samples(sound: Sound) -> bytes:
    """A sound as 16-bit mono samples: sine waves that die away and, for a loss, a rumble of noise."""
    notes = _NOTES[sound]
    wave = [0.0] * (round(max(start + length for start, length, _ in notes) * _RATE) + 1)
    noise, rumble = Random(0), 0.0
    for start, length, pitch in notes:
        for step in range(int(length * _RATE)):
            seconds = step / _RATE
            if sound == "lost":
                rumble += 0.12 * (noise.uniform(-3, 3) - rumble)
            loudness = min(seconds / 0.003, 1) * exp(-6 * seconds / length)  # a sudden start would click
            wave[int(start * _RATE) + step] += loudness * (sin(tau * pitch * seconds) + rumble)
    return array("h", [round(_LOUDEST * max(min(level, 3), -3)) for level in wave]).tobytes()


def _open_device() -> bool:
    try:
        with quietly():
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
    except (pygame.error, NotImplementedError):  # the latter if pygame was built without sound
        return False
    return True
