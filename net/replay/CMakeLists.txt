target_sources(
  tickwire_net
  PRIVATE chunks.cpp
          encoder.cpp
          frame_coding.cpp
          output_file.cpp
          playback.cpp
          recorded_game.cpp
          recorder.cpp
          replay_core.cpp
          replay_file.cpp
          world_state.cpp)

if(TICKWIRE_TESTS)
  tickwire_add_tests(
    replay
    SOURCES tests/bad_files_test.cpp tests/playing_test.cpp tests/recorder_test.cpp
    LIBRARIES dots_game)
endif()
