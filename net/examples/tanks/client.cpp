// tanks-client: reads the keyboard, updates the Client, and draws the game in a window.
#include <GLFW/glfw3.h>

#include <tickwire/client.hpp>

#include "program.hpp"
#include "renderer.hpp"

static tanks::Controls read_keys(GLFWwindow* window) {
  const auto held = [&](int key, int other) -> float {
    return glfwGetKey(window, key) | glfwGetKey(window, other);
  };
  return {.throttle = held(GLFW_KEY_W, GLFW_KEY_UP) - held(GLFW_KEY_S, GLFW_KEY_DOWN),
          .steering = held(GLFW_KEY_A, GLFW_KEY_LEFT) - held(GLFW_KEY_D, GLFW_KEY_RIGHT),
          .fire = held(GLFW_KEY_SPACE, GLFW_KEY_ENTER) > 0};
}

static int play(const tanks::Arguments& arguments) {
  tickwire::Client<tanks::Tanks> client{{.server = resolve(tickwire::parse_host(arguments[0])),
                                         .link = both_ways(tickwire::parse_link(arguments[1]))}};
  tanks::Renderer renderer;
  GLFWwindow* window = renderer.window();

  while (client.state() != tickwire::ClientState::ended) {
    glfwWaitEventsTimeout(0.005);
    if (tanks::interrupted || glfwWindowShouldClose(window)) client.leave();
    client.update([&](int /*seat*/) { return read_keys(window); });
    while (const auto wreck = client.receive()) renderer.add_score(*wreck);
    renderer.draw(client);
  }

  if (client.ending().reason == tickwire::Ending::Reason::left) return 0;
  throw tickwire::Error{client.ending().text};
}

int main(int argc, char** argv) {
  return tanks::run(argc, argv, "tanks-client [HOST[:PORT] [LINK]]", {"localhost", ""}, play);
}
