"""The real window's keyboard layouts, clipboard, rebound buttons and sound."""

import array
import os
import subprocess

import pytest

from programs import DEADLINE_S, eventually, needs_window

pytestmark = needs_window

ATTIC = ["--bind", "127.0.0.1", "--port", 0, "--name", "Attic", "--mode", "sandbox", "--size", 32]


def run_on(display, *command, **options):
    env = {**os.environ, "DISPLAY": display}
    return subprocess.run(command, env=env, timeout=DEADLINE_S, **options)


def clipboard(display):
    pasted = run_on(display, "xclip", "-selection", "clipboard", "-o", capture_output=True)
    return pasted.stdout.decode()


@pytest.mark.parametrize("layout", ["us(dvorak)", "fr"])
def test_emoji_are_pasted_and_copied_with_the_shortcuts_of_the_layout(
    open_window, start, display, tmp_path, layout
):
    password = tmp_path / "password"
    password.write_text("open🔑漢", encoding="utf-8")
    server = start("tickwire-server", *ATTIC, "--password-file", password)
    run_on(display, "setxkbmap", layout, check=True)
    start("xclip", "-display", display, "-quiet", "-selection", "clipboard", password)
    eventually(lambda: clipboard(display) == "open🔑漢", "the password on the clipboard")

    window = open_window("--name", "Ann", "--connect", server.address)
    window.has_title("tickwire: password")
    window.press("x", "ctrl+a", "ctrl+v", "Return")
    window.is_playing_on("Attic")

    window.press("Return", "ctrl+v", "BackSpace", "ctrl+a", "ctrl+c", "End", "ctrl+v", "Return")
    server.says("Ann: open🔑open🔑")
    assert clipboard(display) == "open🔑"


def test_a_rebound_chat_key_types_nothing_and_a_rebound_mouse_button_sounds(
    open_window, start, config, tmp_path, monkeypatch
):
    output = tmp_path / "sound.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(output))
    with (config / "client.toml").open("a") as settings:
        settings.write("[shortcuts]\nchat = 'T'\n[first_keys]\nsword = 'Middle Mouse'\n")
    server = start("tickwire-server", *ATTIC)
    window = open_window("--name", "Ann", "--connect", server.address)
    window.is_playing_on("Attic")

    def peak():
        samples = output.read_bytes()
        return max(array.array("f", samples[: len(samples) // 4 * 4]), default=None)

    eventually(lambda: peak() is not None, "the first samples")
    assert peak() == 0
    window.click(2)
    eventually(lambda: peak() > 0.02, "the sound of the sword")

    window.press("t")
    window.enter("hello")
    server.says("Ann: hello")


def test_the_game_runs_with_no_audio_device(open_window, start, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "missing")
    server = start("tickwire-server", *ATTIC)
    window = open_window("--name", "Ann", "--connect", server.address)
    window.is_playing_on("Attic")

    window.press("f")
    window.chat("quiet in here")
    server.says("Ann: quiet in here")
    assert window.program.stop() == 0
    assert window.program.err == ""
