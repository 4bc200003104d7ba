// Window sizes, pointer positions and the UI scale on high-DPI displays.
#include "client/window/scaling.hpp"

#include <doctest/doctest.h>

using client::Scaling;

TEST_CASE("the pointer is scaled only where screen coordinates are not pixels") {
  const Scaling wayland{{800, 600}, {1600, 1200}, 2};
  const Scaling x11{{1600, 1200}, {1600, 1200}, 2};

  CHECK(wayland.screen_to_pixels({100, 50.5F}) == glm::vec2{200, 101});
  CHECK(x11.screen_to_pixels({100, 50}) == glm::vec2{100, 50});
}

TEST_CASE("a window that leaves full screen gets the saved size in screen coordinates") {
  const Scaling wayland{{1920, 1080}, {3840, 2160}, 2};
  const Scaling x11{{3840, 2160}, {3840, 2160}, 1.5F};

  CHECK(wayland.logical_to_screen({1280, 720}) == glm::ivec2{1280, 720});
  CHECK(x11.logical_to_screen({1280, 720}) == glm::ivec2{1920, 1080});
}

TEST_CASE("the saved size does not drift at a fractional scale") {
  for (const float scale : {1.0F, 1.25F, 1.5F, 1.75F, 2.0F}) {
    for (int width = 1000; width < 1004; ++width) {
      // GLFW rounds down, both a Wayland framebuffer and a new X11 window.
      const glm::ivec2 saved{width, 701};
      const glm::ivec2 pixels{glm::vec2{saved} * scale};
      CHECK(Scaling{saved, pixels, scale}.logical_size() == saved);

      const glm::ivec2 restored = Scaling{pixels, pixels, scale}.logical_to_screen(saved);
      CHECK(Scaling{restored, restored, scale}.logical_size() == saved);
    }
  }
}

TEST_CASE("the HUD takes the same share of a window at any content scale") {
  for (const glm::ivec2 size : {glm::ivec2{320, 320}, {480, 360}, {1280, 720}}) {
    const float unscaled = Scaling{size, size, 1}.ui_scale(1);

    CHECK(Scaling{size, size * 2, 2}.ui_scale(1) == unscaled * 2);
    CHECK(Scaling{size * 2, size * 2, 2}.ui_scale(1) == unscaled * 2);
  }
}

TEST_CASE("the user's scale is limited by the window's size") {
  const Scaling retina{{1200, 840}, {2400, 1680}, 2};

  CHECK(retina.ui_scale(1.25F) == 2.5F);
  CHECK(retina.ui_scale(3) == 3);
  CHECK(Scaling{{3840, 2160}, {7680, 4320}, 2}.ui_scale(3) == 4);
}

TEST_CASE("a minimised window has a pointer position and a scale") {
  const Scaling minimised{};

  CHECK(minimised.screen_to_pixels({10, 10}) == glm::vec2{});
  CHECK(minimised.ui_scale(1) > 0);
}
