// Real sockets, on loopback.
#include <doctest/doctest.h>
#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <array>
#include <future>
#include <thread>

#include "net/platform/address.hpp"
#include "net/testing/datagrams.hpp"

using namespace tickwire;
using namespace std::chrono_literals;

namespace {

std::unique_ptr<Socket> open_local(bool busy = false) {
  return system_platform().open({.bind = {ipv4_loopback}, .busy = busy});
}

Datagram receive_blocking(Socket& socket) {
  const Time deadline = system_platform().now() + 30s;
  while (true) {
    if (const auto datagram = socket.receive()) return *datagram;
    REQUIRE(system_platform().now() < deadline);
    socket.wait(deadline);
  }
}

}  // namespace

TEST_CASE("datagrams arrive in order with any batch size") {
  for (const bool busy : {false, true}) {
    const auto sender = open_local(busy);
    const auto receiver = open_local(busy);
    for (int i = 0; i < 150; ++i) send_text(*sender, {receiver->address()}, std::to_string(i));
    sender->flush();

    for (int i = 0; i < 150; ++i) {
      const Datagram datagram = receive_blocking(*receiver);
      REQUIRE(text_of(datagram) == std::to_string(i));
      REQUIRE(datagram.route == Route{sender->address()});
    }
    CHECK_FALSE(receiver->receive());
  }
}

TEST_CASE("a failed send is counted and the rest of the batch is still sent") {
  const auto sender = open_local(true);
  const auto receiver = open_local();
  for (const char* text : {"one", "two"}) {
    send_text(*sender, {{ipv4_loopback, 0}}, "port 0 is nowhere");
    send_text(*sender, {receiver->address()}, text);
  }
  sender->flush();

  CHECK(text_of(receive_blocking(*receiver)) == "one");
  CHECK(text_of(receive_blocking(*receiver)) == "two");
  CHECK(sender->send_errors() == 2);
}

TEST_CASE("an oversized datagram is skipped and an empty one is not") {
  const auto sender = open_local();
  const auto receiver = open_local();
  for (const std::size_t size : {1501, 0, 9000, 1500}) {
    send_text(*sender, {receiver->address()}, std::string(size, 'x'));
  }
  CHECK(receive_blocking(*receiver).bytes.empty());
  CHECK(receive_blocking(*receiver).bytes.size() == 1500);
}

TEST_CASE("a datagram's arrival time is between its sending and its reading") {
  const auto socket = open_local();
  const Time before = system_platform().now();
  send_text(*socket, {socket->address()}, "now");
  const Time arrived = receive_blocking(*socket).arrived;
  CHECK(arrived >= before - 1ms);
  CHECK(arrived <= system_platform().now());
}

TEST_CASE("waiting and sleeping last until the deadline") {
  Platform& platform = system_platform();
  const Time start = platform.now();
  open_local()->wait(start + 20ms);
  CHECK(platform.now() >= start + 20ms);
  platform.sleep_until(start + 40ms);
  CHECK(platform.now() >= start + 40ms);
}

TEST_CASE("a wait ends when a datagram arrives, however often the socket was emptied before") {
  const auto socket = open_local();
  const Time deadline = system_platform().now() + 60s;
  for (int round = 0; round < 20; ++round) {
    const auto later = std::async(std::launch::async, [&] {
      std::this_thread::sleep_for(2ms);
      send_text(*open_local(), {socket->address()}, "wake up");
    });
    socket->wait(deadline);
    REQUIRE(system_platform().now() < deadline);
    REQUIRE(drain(*socket) == Texts{"wake up"});
    later.wait();
  }
}

// Windows reports the closed port through the sender's next calls, unless it is told not to.
TEST_CASE("a datagram to a closed port affects no other datagram") {
  const auto socket = open_local();
  const Address closed = open_local()->address();
  send_text(*socket, {closed}, "anyone?");
  send_text(*socket, {socket->address()}, "still here");

  CHECK(text_of(receive_blocking(*socket)) == "still here");
  CHECK(socket->send_errors() == 0);
}

TEST_CASE("binding another machine's address fails and names the address") {
#ifdef _WIN32
  // Wine 8 lets a UDP socket bind any IPv4 address.
  const std::string absent = "2001:db8::1";
#else
  const std::string absent = "192.0.2.1";
#endif
  const std::string expected = absent + " is not an address of this machine";
  CHECK_THROWS_WITH_AS(system_platform().open({.bind = parse_ip(absent).value()}),
                       doctest::Contains{expected.c_str()}, Error);
}

TEST_CASE("binding a port in use fails and says what to do") {
  const auto first = open_local();
  const std::string message = "port " + std::to_string(first->address().port) +
                              " is in use; stop the other server or pass --port";
  CHECK_THROWS_WITH_AS(system_platform().open({.bind = first->address()}), message.c_str(), Error);
}

#ifndef _WIN32
TEST_CASE("too many open files says how to raise the limit") {
  rlimit original{};
  REQUIRE(getrlimit(RLIMIT_NOFILE, &original) == 0);
  const rlimit none{.rlim_cur = 0, .rlim_max = original.rlim_max};
  REQUIRE(setrlimit(RLIMIT_NOFILE, &none) == 0);
  CHECK_THROWS_WITH_AS(open_local(), doctest::Contains{"ulimit -n"}, Error);
  setrlimit(RLIMIT_NOFILE, &original);
}
#endif

TEST_CASE("each secret is different") {
  std::array<std::byte, 16> first{};
  std::array<std::byte, 16> second{};
  system_platform().fill_secret(first);
  system_platform().fill_secret(second);
  CHECK(first != second);
}
