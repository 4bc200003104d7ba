"""A Wayland desktop: weston inside a virtual X display, where it can be driven and seen."""

import itertools
import struct
import subprocess
from typing import NamedTuple

from programs import DEADLINE_S, eventually, no_display

# In logical units. The screen is small because software rendering is slow. The HUD's scale is then
# 0.75, at which its font rounds to the same size at scales 1 and 2.
WIDTH, HEIGHT = 600, 420
WESTON_INI = """\
[shell]
panel-position=none
background-color=0xff000000
startup-animation=none
"""
BLACK = bytes(3)
# ImGui takes a few frames to settle a new layout.
STEADY_FRAMES = 5


class Box(NamedTuple):
    """In logical units."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self):
        return self.right - self.left


class Desktop:
    def __init__(self, start, folder, scale):
        folder.mkdir(mode=0o700)
        (folder / "weston.ini").write_text(WESTON_INI)
        self._folder = folder
        self._scale = scale

        size = f"{WIDTH * scale}x{HEIGHT * scale}x24"
        options = ["-screen", 0, size, "-fbdir", folder, "-nolisten", "tcp", "-noreset"]
        self._xvfb = start("Xvfb", "-displayfd", 1, *options)
        display = ":" + self._xvfb.says(r"(?m)^(\d+)$")[1]

        env = {**no_display(), "XDG_RUNTIME_DIR": str(folder), "XDG_CONFIG_HOME": str(folder)}
        self._x11_env = {**env, "DISPLAY": display}
        # The client gets no DISPLAY, so GLFW cannot fall back to X11.
        self.env = {**env, "WAYLAND_DISPLAY": "wayland"}

        options = ["--backend=x11-backend.so", "--use-pixman", "--socket=wayland", "--idle-time=0"]
        options += [f"--width={WIDTH}", f"--height={HEIGHT}", f"--scale={scale}"]
        self._weston = start("weston", *options, env=self._x11_env)
        self._weston.says("launching .*weston-desktop-shell")

    def close(self):
        self._weston.stop()
        self._xvfb.stop()

    def _xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        subprocess.run(command, env=self._x11_env, check=True, timeout=DEADLINE_S)

    def press(self, key):
        self._xdotool("key", key)

    def click(self, box):
        x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        # weston follows relative motion only, so move to a corner first to align its pointer.
        self._xdotool("mousemove", 0, 0)
        self._xdotool("mousemove", int(x * self._scale), int(y * self._scale), "click", 1)

    def _rows(self):
        """The screen, from Xvfb's XWD file. A pixel is blue, green, red and a byte of padding."""
        image = (self._folder / "Xvfb_screen0").read_bytes()
        (stride,) = struct.unpack_from(">I", image, 48)
        first = len(image) - stride * HEIGHT * self._scale
        return [image[at : at + stride] for at in range(first, len(image), stride)]

    def is_covered(self):
        rows = self._rows()
        return BLACK not in (rows[0][-4:-1], rows[-1][:3])

    def _find(self, rows, colour):
        # Long enough to exclude text, and tall enough to exclude a focused field's outline.
        run = b"\0".join([colour.to_bytes(3, "little")] * 30 * self._scale)
        min_rows = 3 * self._scale

        def box_in(y):
            row = bytearray(rows[y])
            row[3::4] = bytes(len(row) // 4)
            left, right = row.find(run), row.rfind(run) + len(run) + 1
            return left >= 0 and (left // 4, y, right // 4, y + 1)

        bands = itertools.groupby(map(box_in, range(len(rows))), bool)
        filled_bands = (list(band) for filled, band in bands if filled)
        found = [box for band in filled_bands if len(band) >= min_rows for box in band]
        if not found:
            return None

        lefts, tops, rights, bottoms = zip(*found, strict=True)
        edges = min(lefts), min(tops), max(rights), max(bottoms)
        return Box(*(edge / self._scale for edge in edges))

    def wait_for(self, colour, what, where=lambda box: True):
        """Returns the bounding box of the areas filled with the colour, once it stops moving."""
        boxes = []
        last_rows = None

        # The scene is animated, so each frame differs from the last.
        def steady_box():
            nonlocal last_rows
            if (rows := self._rows()) != last_rows:
                boxes.append(self._find(rows, colour))
                last_rows = rows
            box = boxes[-1]
            return box and boxes[-STEADY_FRAMES:] == [box] * STEADY_FRAMES and where(box) and box

        return eventually(steady_box, what)
