"""Drives the real window with a keyboard and a mouse."""

import os
import re
import subprocess

from programs import DEADLINE_S, eventually

# Software rendering is slow, so the window is small and has a low frame rate.
LOW_COST_SETTINGS = "[window]\nwidth = 480\nheight = 360\nsmooth_edges = false\nframe_limit = 20\n"


class Window:
    def __init__(self, start, display, config, *options):
        self._env = {**os.environ, "DISPLAY": display, "XDG_CONFIG_HOME": str(config)}
        self._env["LC_ALL"] = "C.UTF-8"
        self.program = start("tickwire-client", *options, env=self._env)
        self.says = self.program.says
        self._id = eventually(self._find, "the window to open")
        self.focus()

    def _find(self):
        assert self.program.process.poll() is None, self.program.err
        pid = self.program.process.pid
        return self._xdotool("search", "--all", "--onlyvisible", "--pid", pid, check=False)

    def _xdotool(self, *words, check=True):
        return subprocess.run(
            ["xdotool", *map(str, words)],
            env=self._env,
            check=check,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            timeout=DEADLINE_S,
        ).stdout.strip()

    def focus(self):
        self._xdotool("windowraise", self._id, "windowfocus", "--sync", self._id)

    def press(self, *keys):
        self._xdotool("key", "--delay", 50, *keys)

    def hold(self, key):
        self._xdotool("keydown", key)

    def release(self, key):
        self._xdotool("keyup", key)

    def click(self, button):
        """Clicks in the middle of the window. 1 is the left button, 2 the middle, 3 the right."""
        self._xdotool("mousemove", "--window", self._id, 240, 120, "click", button)

    def enter(self, text):
        """Types the text into the field that has the focus, and presses Enter."""
        self._xdotool("type", "--delay", 30, "--", text)
        self.press("Return")

    def chat(self, line):
        self.press("Return")
        self.enter(line)

    def has_title(self, title):
        eventually(lambda: self._xdotool("getwindowname", self._id) == title, repr(title))

    def is_in_the_menu(self):
        self.has_title("tickwire")

    def is_playing_on(self, server_name):
        self.has_title(f"tickwire: {server_name}")

    def position_of(self, name):
        """The server's position for one of this window's players, in tiles."""
        mark = len(self.program.out)

        # Ask repeatedly, because the player or its name may not have reached the window yet.
        def answer():
            answers = self.program.out.count(" is at ")
            self.chat("/where")
            eventually(lambda: self.program.out.count(" is at ") > answers, "an answer")
            return re.search(rf"(?m)^{name} is at ([\d.]+), ([\d.]+)", self.program.out[mark:])

        found = eventually(answer, f"the position of {name}")
        return float(found[1]), float(found[2])

    def resting_position_of(self, name):
        positions = [self.position_of(name)]

        def has_stopped():
            positions.append(self.position_of(name))
            return positions[-1] == positions[-2]

        eventually(has_stopped, f"{name} to stand still")
        return positions[-1]
