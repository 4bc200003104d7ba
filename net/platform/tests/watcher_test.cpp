#include <doctest/doctest.h>

#include <set>

#include "net/base/ip.hpp"
#include "net/platform/socket_watcher.hpp"
#include "net/testing/datagrams.hpp"

using namespace tickwire;
using namespace std::chrono_literals;

TEST_CASE("a watcher returns the readable sockets, but none that it no longer watches") {
  Platform& platform = system_platform();
  SocketWatcher watcher;
  // More than Windows can wait for in one call.
  std::vector<std::unique_ptr<Socket>> sockets(100);
  for (auto& socket : sockets) {
    socket = platform.open({.bind = {ipv4_loopback}});
    watcher.watch(*socket);
  }

  const Time start = platform.now();
  CHECK(watcher.wait(start + 20ms).empty());
  CHECK(platform.now() >= start + 20ms);

  watcher.unwatch(*sockets[1]);
  watcher.unwatch(*sockets[50]);
  sockets[50].reset();
  for (const int index : {1, 2, 99}) send_text(*sockets[0], {sockets[index]->address()}, "hello");

  std::set<Socket*> ready;
  while (ready.size() < 2) {
    REQUIRE(platform.now() < start + 60s);
    for (Socket* socket : watcher.wait(start + 60s)) {
      CHECK(drain(*socket) == Texts{"hello"});
      ready.insert(socket);
    }
  }
  CHECK(ready == std::set{sockets[2].get(), sockets[99].get()});
  CHECK(watcher.wait(Time{}).empty());
}
