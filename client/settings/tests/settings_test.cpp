// The settings file and the key bindings.
#include <GLFW/glfw3.h>
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <numeric>
#include <set>

#include "client/settings/settings_file.hpp"
#include "client/settings/settings_toml.hpp"
#include "net/testing/scratch_folder.hpp"

using namespace client;
using doctest::Contains;
namespace fs = std::filesystem;

namespace {

struct SettingsFolder : tickwire::testing::ScratchFolder {
  void write_settings(const std::string& text) { write("client.toml", text); }
  [[nodiscard]] std::string read() const { return tickwire::testing::bytes_of(file); }

  fs::path file = path / "client.toml";
};

UserSettings non_default_settings() {
  UserSettings settings{.name = "Zoë \"#\\ Ω",
                        .colour = 0,
                        .partner_name = "Bo",
                        .partner_colour = 255,
                        .recent = {"[fd00::1]:9", "attic"},
                        .host = {cubes::Mode::arena, true, 3, true, true, true},
                        .mouse_speed = 2.3,
                        .invert_mouse = true,
                        .width = 800,
                        .height = 600,
                        .full_screen = true,
                        .vsync = false,
                        .smooth_edges = false,
                        .frame_limit = 30,
                        .ui_scale = 1.25,
                        .show_keys = false,
                        .volume = 35,
                        .first_gamepad_player = 2};
  settings.keys.rebind(settings.keys.seats[1][0], mouse_key(3));
  settings.keys.rebind(settings.keys.seats[0][0], GLFW_KEY_UP);
  settings.keys.rebind(settings.keys.shortcuts[0], GLFW_KEY_BACKSLASH);
  return settings;
}

}  // namespace

TEST_CASE("every setting survives a restart") {
  SettingsFolder folder;
  SettingsFile{folder.path / "new"}.save(non_default_settings());

  const SettingsFile again{folder.path / "new"};
  CHECK(again.problem().empty());
  CHECK(again.stored() == non_default_settings());
}

TEST_CASE("two windows keep each other's changes") {
  SettingsFolder folder;
  folder.write_settings("name = 'Ada'\nrecent = ['old']");
  SettingsFile first{folder.path};
  SettingsFile second{folder.path};

  UserSettings ours = first.stored();
  ours.name = "Bo";
  ours.colour = 42;
  ours.remember_address("attic");
  ours.keys.rebind(ours.keys.seats[0][0], GLFW_KEY_Z);
  first.save(ours);

  UserSettings theirs = second.stored();
  theirs.ui_scale = 2;
  theirs.remember_address("cellar");
  theirs.keys.rebind(theirs.keys.seats[0][1], GLFW_KEY_Z);
  second.save(theirs);

  ours.vsync = false;
  first.save(ours);

  const SettingsFile next{folder.path};
  CHECK(next.problem().empty());
  CHECK(next.stored().name == "Bo");
  CHECK(next.stored().colour == 42);
  CHECK(next.stored().ui_scale == 2);
  CHECK_FALSE(next.stored().vsync);
  CHECK(next.stored().recent == std::vector<std::string>{"cellar", "attic", "old"});
  // Both chose Z, and the later choice wins.
  CHECK(next.stored().keys.seats[0][1] == GLFW_KEY_Z);
}

TEST_CASE("every setting of the first release is kept") {
  SettingsFolder folder;
  folder.write_settings(R"(
    format = 1
    host_sandbox = true
    name = 'Ada'
    recent = ['attic']
    mouse = {invert = true, speed = 2.5}
    [window]
    frame_limit = 30
    full_screen = true
    height = 600
    show_keys = false
    smooth_edges = false
    ui_scale = 1.25
    vsync = false
    width = 800
  )");
  const auto add_keys = [&](const char* section, const std::vector<const char*>& names,
                            int number) {
    std::string text = fmt::format("{}\n[{}]\n", folder.read(), section);
    for (const char* name : names) text += fmt::format("{} = 'F{}'\n", name, number++);
    folder.write_settings(text);
  };
  const std::vector actions{"forward", "left", "back",  "right", "turn_left", "turn_right",
                            "run",     "jump", "sword", "shoot", "dig",       "raise"};
  add_keys("first_keys", actions, 1);
  add_keys("second_keys", actions, 13);
  folder.write_settings(folder.read() +
                        "[shortcuts]\nscores = '1'\npartner = '2'\nzoom_out = '3'\nzoom_in = '4'\n"
                        "help = '5'\nserver_view = '6'\nnetwork = '7'\ncapture = '8'\n"
                        "full_screen = '9'");

  UserSettings expected{.name = "Bo",
                        .recent = {"attic"},
                        .host = {cubes::Mode::sandbox},
                        .mouse_speed = 2.5,
                        .invert_mouse = true,
                        .width = 800,
                        .height = 600,
                        .full_screen = true,
                        .vsync = false,
                        .smooth_edges = false,
                        .frame_limit = 30,
                        .ui_scale = 1.25,
                        .show_keys = false};
  std::iota(expected.keys.seats[0].begin(), expected.keys.seats[0].end(), GLFW_KEY_F1);
  std::iota(expected.keys.seats[1].begin(), expected.keys.seats[1].end(), GLFW_KEY_F13);
  std::iota(expected.keys.shortcuts.begin(), expected.keys.shortcuts.begin() + 9, GLFW_KEY_1);

  SettingsFile file{folder.path};
  UserSettings settings = file.stored();
  settings.name = "Bo";
  file.save(settings);

  CHECK(file.problem().empty());
  CHECK(SettingsFile{folder.path}.stored() == expected);
  CHECK(parse_settings("host_sandbox = false").host.mode == cubes::Mode::coop);
  CHECK(parse_settings("host_sandbox = true\nhost.mode = ' Arena'").host.mode ==
        cubes::Mode::arena);
}

TEST_CASE("a settings file may have a byte order mark, CRLF line ends and extra spaces") {
  const UserSettings typed = parse_settings(
      "\xEF\xBB\xBF\r\n  name = 'Ada'  \r\n\r\n[window]\r\nui_scale = 2\r\nwidth = 800.0\r\n"
      "[first_keys]\r\njump = ' right  CTRL'");

  CHECK(typed.name == "Ada");
  CHECK(typed.ui_scale == 2);
  CHECK(typed.width == 800);
  CHECK(typed.keys.key(0, InputAction::jump) == GLFW_KEY_RIGHT_CONTROL);
}

TEST_CASE("a damaged settings file is reported with its cause, and left as it is") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\nname = \"Ada", "line 2"},
      {"format = 2", "only format 1"},
      {"nmae = 'Ada'", "line 1: unknown key 'nmae'; did you mean 'name'?"},
      {"\n[player]\nname = 'Ada'", "line 2: unknown section 'player'"},
      {"[window]\nwidth = 800.5", "width takes a whole number"},
      {"name = 3", "name takes text"},
      {"colour = 256", "from 0 to 255"},
      {"[host]\nmode = 'chess'", "line 2: mode takes one of coop, sandbox"},
      {"recent = [1]", "recent takes text"},
      {"[window]\nvsync = 'yes'", "line 2: vsync takes true or false"},
      {"[window]\nui_scale = nan", "from 0.5 to 3"},
      {"[window]\nwidth = 99999999999", "from 320 to 16384"},
      {"[first_keys]\njump = 'Escape'", "takes the name of a key"},
      {"[first_keys]\njump = 'X'\ndig = 'x'", "has the same key as first_keys."},
      {std::string{"\xFF\xFEn\0", 4}, "UTF-16"},
      {fmt::format("{} = 1", fmt::join(std::vector(100'000, 'a'), ".")), "at most 100 dots"},
      {std::string(2 << 20, '\n'), "larger than 1 MiB"},
  };
  for (const auto& damage : cases) {
    SettingsFolder folder;
    folder.write_settings(damage.first);

    SettingsFile file{folder.path};
    file.save(non_default_settings());

    CHECK(file.problem().c_str() == Contains(damage.second.c_str()));
    CHECK(file.stored() == UserSettings{});
    CHECK((folder.read() == damage.first));
  }
}

TEST_CASE("a settings file that is broken while the game runs is left alone until it is mended") {
  SettingsFolder folder;
  SettingsFile file{folder.path};
  folder.write_settings("name = ");

  file.save(non_default_settings());

  CHECK_FALSE(file.problem().empty());
  CHECK(folder.read() == "name = ");

  folder.write_settings("name = 'Ada'");
  file.save(non_default_settings());

  CHECK(file.problem().empty());
  CHECK(SettingsFile{folder.path}.stored() == non_default_settings());
}

TEST_CASE("a settings file that was damaged at the start keeps its values once it is mended") {
  SettingsFolder folder;
  folder.write_settings("name = 'Ada");
  SettingsFile file{folder.path};
  folder.write_settings("name = 'Ada'");

  file.save({.volume = 10});

  CHECK(SettingsFile{folder.path}.stored() == UserSettings{.name = "Ada", .volume = 10});
}

TEST_CASE("a read-only settings file is used, reported and not replaced") {
  SettingsFolder folder;
  folder.write_settings("name = 'Ada'");
  fs::permissions(folder.file, fs::perms::owner_read);

  SettingsFile file{folder.path};
  file.save(non_default_settings());

  CHECK(file.stored().name == "Ada");
  CHECK(file.problem().c_str() == Contains("read-only"));
  CHECK(folder.read() == "name = 'Ada'");
}

TEST_CASE("a missing home folder is reported") {
  CHECK(SettingsFile{{}}.problem().c_str() == Contains("no home folder"));
}

TEST_CASE("recent addresses are distinct, newest first, and five at most") {
  UserSettings settings;
  for (const char* address : {"a", "b", "c", "d", "e", "f", "d"}) {
    settings.remember_address(address);
  }

  CHECK(settings.recent == std::vector<std::string>{"d", "f", "e", "c", "b"});
}

TEST_CASE("the default keys are distinct, and none is on the number pad") {
  const Bindings bindings;
  std::set<KeyCode> keys{bindings.shortcuts.begin(), bindings.shortcuts.end()};
  for (const auto& seat : bindings.seats) keys.insert(seat.begin(), seat.end());

  CHECK(keys.size() == 2 * action_count + shortcut_count);
  for (const KeyCode key : keys) CHECK_FALSE(key_name(key).starts_with("Pad"));
}

TEST_CASE("binding a key that is in use swaps the two") {
  Bindings keys;
  keys.rebind(keys.seats[0][static_cast<std::size_t>(InputAction::jump)], GLFW_KEY_TAB);

  CHECK(keys.action_of(GLFW_KEY_TAB)->action == InputAction::jump);
  CHECK(keys.shortcut_of(GLFW_KEY_SPACE) == Shortcut::scores);
  CHECK_FALSE(keys.shortcut_of(GLFW_KEY_TAB));
}

TEST_CASE("each key's name reads back as that key") {
  for (KeyCode key = 0; key < mouse_key(mouse_button_count); ++key) {
    if (!key_name(key).empty()) CHECK(key_named(key_name(key)) == key);
  }
}

TEST_CASE("the chat key and the mouse buttons can be rebound") {
  const Bindings keys =
      parse_settings("[first_keys]\nsword = 'left mouse'\n[shortcuts]\nchat = 'T'").keys;

  CHECK(keys.action_of(mouse_key(0))->action == InputAction::swing);
  CHECK(keys.shortcut_of(GLFW_KEY_F) == Shortcut::shoot_at_pointer);
  CHECK(keys.shortcut_of(GLFW_KEY_T) == Shortcut::chat);
  CHECK_FALSE(keys.shortcut_of(GLFW_KEY_ENTER));
}

TEST_CASE("editing shortcuts follow the letters of the keyboard layout") {
  CHECK(key_for_shortcuts(GLFW_KEY_PERIOD, "v") == GLFW_KEY_V);
  CHECK(key_for_shortcuts(GLFW_KEY_Z, ";") == GLFW_KEY_SEMICOLON);
  CHECK(key_for_shortcuts(GLFW_KEY_V, "м") == GLFW_KEY_V);
}
