find_package(glfw3 3.3 CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(HARFBUZZ REQUIRED IMPORTED_TARGET harfbuzz>=4)
find_package(SDL2 2.24 CONFIG REQUIRED)
find_path(TICKWIRE_STB_FOLDER stb_truetype.h PATH_SUFFIXES stb REQUIRED)
find_program(TICKWIRE_GLAD glad REQUIRED)

# ImGui has no build system, so each distribution packages it in a way of its own.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
  pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
  target_include_directories(PkgConfig::IMGUI INTERFACE "${IMGUI_INCLUDEDIR}/backends")
  add_library(imgui::imgui ALIAS PkgConfig::IMGUI)
endif()

# Font files are portable, so a cross build uses the build machine's copies.
set(font_folders /usr/share/fonts/truetype/dejavu /usr/share/fonts/dejavu-sans-fonts
                 /usr/share/fonts/TTF /Library/Fonts "$ENV{HOME}/Library/Fonts")
find_file(TICKWIRE_REGULAR_FONT DejaVuSans.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH
          REQUIRED)
find_file(TICKWIRE_BOLD_FONT DejaVuSans-Bold.ttf PATHS ${font_folders} NO_CMAKE_FIND_ROOT_PATH
          REQUIRED)

function(tickwire_embed name file)
  set(script "${PROJECT_SOURCE_DIR}/cmake/embed.cmake")
  add_custom_command(
    OUTPUT ${name}.c
    COMMAND "${CMAKE_COMMAND}" -D NAME=${name} -D "INPUT=${file}" -D OUTPUT=${name}.c -P "${script}"
    DEPENDS "${file}" "${script}"
    VERBATIM)
endfunction()
tickwire_embed(regular_font "${TICKWIRE_REGULAR_FONT}")
tickwire_embed(bold_font "${TICKWIRE_BOLD_FONT}")
add_library(tickwire_fonts STATIC regular_font.c bold_font.c)

# Shapes and draws text in any script.
add_library(
  tickwire_text STATIC
  text/bidi.cpp
  text/characters.cpp
  text/font_set.cpp
  text/glyph_image.cpp
  text/layout.cpp
  text/shaping.cpp
  text/stand_ins.cpp)
target_include_directories(tickwire_text PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(tickwire_text SYSTEM PRIVATE "${TICKWIRE_STB_FOLDER}")
target_link_libraries(
  tickwire_text
  PUBLIC glm::glm Threads::Threads
  PRIVATE tickwire_fonts PkgConfig::HARFBUZZ PkgConfig::UTF8PROC)
tickwire_add_tests(text SOURCES text/tests/text_test.cpp LIBRARIES tickwire_text tickwire_cli)

# With --reproducible, glad uses the specification that it ships with and fetches nothing.
add_custom_command(
  OUTPUT glad/src/gl.c glad/include/glad/gl.h
  COMMAND "${TICKWIRE_GLAD}" --quiet --reproducible --api gl:core=3.3 --extensions= --out-path glad c
  VERBATIM)
add_library(tickwire_glad STATIC glad/src/gl.c)
target_include_directories(tickwire_glad SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/glad/include")
add_dependencies(generated-code tickwire_glad)

# The code that can be tested without a display.
add_library(
  tickwire_client_logic STATIC
  audio/mixer.cpp
  audio/sound_cues.cpp
  audio/sounds.cpp
  audio/speaker.cpp
  render/gl.cpp
  render/renderer.cpp
  scene/backdrop.cpp
  scene/camera.cpp
  scene/effects.cpp
  scene/entity_models.cpp
  scene/land_theme.cpp
  scene/pitch_scenery.cpp
  scene/scene.cpp
  scene/scenery.cpp
  scene/terrain.cpp
  scene/terrain_mesh.cpp
  session/aiming.cpp
  session/capture.cpp
  session/connection.cpp
  session/input_latch.cpp
  session/join_flow.cpp
  session/lan_games.cpp
  session/link_graphs.cpp
  session/own_game.cpp
  session/playback.cpp
  session/replay_files.cpp
  session/seat_scene.cpp
  session/terrain_cache.cpp
  session/trench.cpp
  session/viewpoint.cpp
  session/world_view.cpp
  settings/keys.cpp
  settings/known_servers.cpp
  settings/settings_file.cpp
  settings/settings_toml.cpp
  settings/user_file.cpp
  settings/watch_keys.cpp
  window/events.cpp
  window/gamepad_keys.cpp
  window/gamepads.cpp
  window/scaling.cpp)
target_include_directories(tickwire_client_logic PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(tickwire_client_logic PUBLIC GLFW_INCLUDE_NONE SDL_MAIN_HANDLED)
target_link_libraries(
  tickwire_client_logic
  PUBLIC tickwire_world tickwire_glad glm::glm glfw SDL2::SDL2 fmt::fmt Threads::Threads
  PRIVATE tickwire::lab tickwire_cli tickwire_hosting tomlplusplus::tomlplusplus)
# The TOML code rarely runs, and would take far longer to optimise than to run.
set_source_files_properties(settings/settings_toml.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(
  tickwire-client
  app.cpp
  controls/controls.cpp
  controls/player_controls.cpp
  controls/spectator_controls.cpp
  main.cpp
  options.cpp
  screens/game_screen.cpp
  screens/replay_screen.cpp
  screens/world_screen.cpp
  ui/character_page.cpp
  ui/chat_box.cpp
  ui/hud.cpp
  ui/join_pages.cpp
  ui/key_help.cpp
  ui/lan_list.cpp
  ui/maps.cpp
  ui/match_hud.cpp
  ui/menu.cpp
  ui/menu_page.cpp
  ui/network_panel.cpp
  ui/paint.cpp
  ui/pause_menu.cpp
  ui/replay_bar.cpp
  ui/replay_list.cpp
  ui/scoreboard.cpp
  ui/server_view.cpp
  ui/settings_panel.cpp
  ui/widgets.cpp
  window/font_atlas.cpp
  window/gui.cpp
  window/unicode_text.cpp
  window/window.cpp)
target_link_libraries(
  tickwire-client PRIVATE tickwire_client_logic tickwire_cli tickwire_hosting
                          tickwire_text imgui::imgui PkgConfig::UTF8PROC)

tickwire_add_tests(
  client
  SOURCES audio/tests/mixer_test.cpp
          audio/tests/sound_cues_test.cpp
          render/tests/renderer_test.cpp
          scene/tests/scene_test.cpp
          session/tests/connection_test.cpp
          session/tests/input_test.cpp
          session/tests/join_flow_test.cpp
          session/tests/lan_games_test.cpp
          session/tests/playback_test.cpp
          session/tests/replay_files_test.cpp
          session/tests/spectator_test.cpp
          session/tests/trench_test.cpp
          session/tests/own_game_test.cpp
          session/tests/world_view_test.cpp
          settings/tests/known_servers_test.cpp
          settings/tests/settings_test.cpp
          window/tests/gamepads_test.cpp
          window/tests/scaling_test.cpp
  LIBRARIES tickwire_client_logic tickwire_hosting cubes_test_game)
# These tests import the names of the world's test helpers, which clash with the client's names.
set_source_files_properties(audio/tests/sound_cues_test.cpp session/tests/trench_test.cpp
                            session/tests/playback_test.cpp session/tests/spectator_test.cpp
                            session/tests/world_view_test.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION TRUE)
