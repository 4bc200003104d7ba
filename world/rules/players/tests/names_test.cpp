// A player's name cannot impersonate another player or the server.
#include <utf8proc.h>

#include <array>

#include "world/shared/text.hpp"
#include "world/testing/test_game.hpp"

namespace cubes::testing {
namespace {

using tickwire::ClientState;

std::string name_given(TestGame& game, const std::string& wanted) {
  return game.rules.name_of(game.join(wanted).client.id());
}

TEST_CASE("a name that looks like one in play gets a number") {
  TestGame game;
  for (const char* name : {"Ada", "Ian", "BOB", "Tom"}) CHECK(name_given(game, name) == name);

  for (const std::string name :
       {"\u0410da", "Ad\u0251", "lan", "B0B", "\u0412\u039F\u0412", "Torn"}) {
    CHECK(name_given(game, name).starts_with(name + "-"));
  }
  CHECK(name_given(game, "Ada\u2800").starts_with("Ada-"));
  for (const char* name : {"Ida", "Ali", "All", "Аня", "Zoë", "Zoe"}) {
    CHECK(name_given(game, name) == name);
  }

  game.leave(game.match.guests[1]);
  CHECK(name_given(game, "lan") == "lan");
}

TEST_CASE("a name that looks like a saved one is reserved for its owner until it is forgotten") {
  TestGame game{{.saved = SavedWorld{.players = {{.name = "Ian", .key = key_of(1)}}}}};
  game.leave(game.try_join("Ada", 1));

  for (const char* name : {"lan", "\u0410da"}) {
    CHECK(game.try_join(name, 2).client.ending().text.find("belongs to another player") !=
          std::string::npos);
  }
  CHECK(game.try_join("lan", 1).client.state() == ClientState::playing);

  game.admin.forget("Ada");
  CHECK(game.try_join("\u0410da", 2).client.state() == ClientState::playing);
}

TEST_CASE("no name can impersonate the server") {
  TestGame game;
  for (const char* name : {"server", "[server]", "\uFF3BSERVER\uFF3D", "\u27E6s\u0435rver\u27E7"}) {
    const std::string given = name_given(game, name);
    CHECK(confusable_key(given).starts_with("server-"));
  }
  CHECK(clean_name("Bo\uA789 hi\uFF1A") == "Bo hi");
}

TEST_CASE("no character of a clean name folds to a colon or a square bracket") {
  for (utf8proc_int32_t code = 0; code < 0x20000; ++code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const std::string name{bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data())};
    if (name_key(clean_name(name)).find_first_of(":[]") != std::string::npos) FAIL_CHECK(code);
  }
}

TEST_CASE("spaces cannot push the rest of a line to where a notice would start") {
  CHECK(clean_text("hi" + std::string(90, ' ') + "[server] bye", 200) == "hi  [server] bye");
  CHECK(clean_text("a \u200b \u2800\u200b\u3000b", 200) == "a \u200b \u200bb");
}

TEST_CASE("a long run of reserved suffixes is searched once, not on every join") {
  Profiles profiles;
  int asked = 0;
  const auto reserved = [&](std::string_view name) {
    ++asked;
    return name.size() < std::string_view{"a-1000"}.size();
  };

  CHECK(profiles.unique_name("a", reserved) == "a-1000");
  asked = 0;
  CHECK(profiles.unique_name("a", reserved) == "a-1001");
  CHECK(asked <= 21);
}

}  // namespace
}  // namespace cubes::testing
