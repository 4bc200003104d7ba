// The file of servers' keys.
#include "client/settings/known_servers.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <future>

#include "net/testing/scratch_folder.hpp"

using namespace client;
using doctest::Contains;

namespace {

struct KnownServersFolder : tickwire::testing::ScratchFolder {
  [[nodiscard]] std::string read() const {
    return tickwire::testing::bytes_of(path / "known-servers");
  }

  const std::string first = "0123-4567-89ab-cdef-0123-4567-89ab-cdef";
  const std::string second = "ffff-ffff-ffff-ffff-ffff-ffff-ffff-ffff";
};

}  // namespace

TEST_CASE("each spelling of an address names the same server") {
  const auto id = [](const char* typed) { return server_id(tickwire::parse_host(typed)); };

  CHECK(id(" Attic.Local. ") == "attic.local:7777");
  CHECK(id("attic:07778") == "attic:7778");
  CHECK(id("192.168.1.20") == "192.168.1.20:7777");
  CHECK(id("[::ffff:192.168.1.20]") == "192.168.1.20:7777");
  CHECK(id("FD00:0::01") == "[fd00::1]:7777");
}

TEST_CASE_FIXTURE(KnownServersFolder, "a key is remembered, replaced and forgotten") {
  KnownServers{path}.remember("attic:7777", first);
  KnownServers{path}.remember("[fd00::1]:7777", first);
  KnownServers{path}.remember("attic:7777", second);

  KnownServers known{path};
  CHECK(known.fingerprint_of("attic:7777") == second);
  CHECK(known.fingerprint_of("attic:7778").empty());
  CHECK(known.id_of(first) == "[fd00::1]:7777");

  KnownServers{path}.forget("attic:7777");
  CHECK(known.fingerprint_of("attic:7777").empty());
  CHECK(known.problem().empty());
}

TEST_CASE_FIXTURE(KnownServersFolder, "two windows that write at once lose no key") {
  const auto remember_many = [&](const char* host) {
    KnownServers known{path};
    for (int port = 1; port <= 25; ++port) known.remember(fmt::format("{}:{}", host, port), first);
  };
  auto other_window = std::async(std::launch::async, remember_many, "attic");
  remember_many("cellar");
  other_window.get();

  KnownServers known{path};
  for (int port = 1; port <= 25; ++port) {
    CHECK(known.fingerprint_of(fmt::format("attic:{}", port)) == first);
    CHECK(known.fingerprint_of(fmt::format("cellar:{}", port)) == first);
  }
}

TEST_CASE_FIXTURE(KnownServersFolder, "an edited file of keys is read, and its lines are kept") {
  const std::string typed =
      "\xEF\xBB\xBF  ATTIC\t0123456789ABCDEF 0123:4567:89ab:cdef  # Ann's\r\n\r\n"
      "cellar 0123\r\n# the end";
  write("known-servers", typed);

  KnownServers known{path};
  CHECK(known.fingerprint_of("attic:7777") == first);
  CHECK(known.problem().c_str() == Contains("Line 3"));
  CHECK(known.problem().c_str() == Contains("'0123' is not a fingerprint"));

  known.remember("shed:1", second);
  CHECK(read() == typed + "\nshed:1 " + second + "\n");
}

TEST_CASE_FIXTURE(KnownServersFolder, "a key that cannot be stored lasts until the window closes") {
  std::string text;
  std::string cause;
  SUBCASE("the file is UTF-16") {
    text = {"\xFF\xFEz\0", 4};
    cause = "UTF-16";
  }
  SUBCASE("the file is too large") {
    text.assign(2 << 20, '\n');
    cause = "larger than 1 MiB";
  }
  SUBCASE("the file is full") {
    for (int port = 1; port <= 1000; ++port) text += fmt::format("shed:{} {}\n", port, second);
    cause = "room for 1000 servers";
  }
  write("known-servers", text);

  KnownServers known{path};
  known.remember("attic:7777", first);

  CHECK(known.fingerprint_of("attic:7777") == first);
  CHECK(known.problem().c_str() == Contains(cause.c_str()));
  CHECK((read() == text));
}

TEST_CASE_FIXTURE(KnownServersFolder, "with no home folder, keys last until the window closes") {
  KnownServers known{{}};
  CHECK(known.problem().empty());
  known.remember("attic:7777", first);

  CHECK(known.fingerprint_of("attic:7777") == first);
  CHECK(known.problem().c_str() == Contains("no home folder"));
}
