"""tickwire-client on a scaled Wayland desktop. It needs a build with GLFW 3.4 or later."""

import tomllib

import pytest

from programs import eventually, needs_window
from wayland.desktop import HEIGHT, WIDTH, Desktop

pytestmark = needs_window

# From client/ui/paint.hpp.
HEALTH_BAR = 0x6FDC7A
MAIN_BUTTON = 0xFFC747
# In logical units. Each length in a layout is rounded to whole pixels.
ROUNDING = 4


@pytest.fixture
def server(start_isolated):
    options = ["--mode", "sandbox", "--size", 48]
    return start_isolated("tickwire-server", "--bind", "127.0.0.1", "--port", 0, *options)


@pytest.fixture
def open_desktop(start, tmp_path):
    desktops = []

    def open_desktop(scale):
        desktops.append(Desktop(start, tmp_path / f"scale{scale}", scale))
        return desktops[-1]

    yield open_desktop
    for desktop in desktops:
        desktop.close()


@pytest.fixture
def open_client(start_isolated, config):
    """Runs the client in a network namespace, since a click that missed could host a game."""

    def open_client(desktop, *options, size=(401, 331), full_screen=False, recent=()):
        (config / "client.toml").write_text(
            f"name = 'Ann'\nrecent = {list(recent)}\n"
            f"[window]\nwidth = {size[0]}\nheight = {size[1]}\n"
            f"full_screen = {str(full_screen).lower()}\nsmooth_edges = false\nframe_limit = 20\n"
        )
        env = {**desktop.env, "XDG_CONFIG_HOME": str(config.parent)}
        client = start_isolated("tickwire-client", *options, env=env)
        if full_screen:
            eventually(desktop.is_covered, "full screen")
        return client

    return open_client


def test_the_hud_has_the_same_proportions_at_scale_2_as_at_scale_1(
    open_desktop, open_client, server
):
    def health_bars(scale):
        """The health bar's box with one player, then the box around both bars in split screen."""
        desktop = open_desktop(scale)
        client = open_client(desktop, "--connect", server.address, full_screen=True)
        one = desktop.wait_for(HEALTH_BAR, "the health bar")
        desktop.press("p")
        two = desktop.wait_for(HEALTH_BAR, "a second health bar", lambda box: box.right > WIDTH / 2)
        assert client.stop() == 0
        return [*one, *two]

    assert health_bars(2) == pytest.approx(health_bars(1), abs=ROUNDING)


def test_a_click_lands_on_the_button_under_the_pointer(open_desktop, open_client, server):
    desktop = open_desktop(2)
    open_client(desktop, full_screen=True, recent=[server.address])

    desktop.click(desktop.wait_for(MAIN_BUTTON, "the Connect button"))
    server.says("Ann joined")


@pytest.mark.parametrize("size", [(401, 331), (WIDTH + 120, HEIGHT + 80)], ids=["small", "large"])
def test_f11_twice_keeps_the_saved_size(open_desktop, open_client, config, size):
    desktop = open_desktop(2)
    client = open_client(desktop, size=size)
    windowed = desktop.wait_for(MAIN_BUTTON, "the menu").width

    # The menu's size follows the window's.
    def is_windowed(box):
        return abs(box.width - windowed) <= ROUNDING

    desktop.press("F11")
    desktop.wait_for(MAIN_BUTTON, "full screen", lambda box: not is_windowed(box))
    desktop.press("F11")
    desktop.wait_for(MAIN_BUTTON, "the window's old size", is_windowed)

    assert client.stop() == 0
    saved = tomllib.loads((config / "client.toml").read_text())["window"]
    assert (saved["width"], saved["height"]) == size
