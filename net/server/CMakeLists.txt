target_sources(
  tickwire_net
  PRIVATE admission.cpp
          body_sender.cpp
          bots.cpp
          client_updates.cpp
          command_queue.cpp
          handshake_queue.cpp
          packet_validation.cpp
          server_core.cpp
          sessions.cpp
          shared_bodies.cpp
          snapshot_stream.cpp
          spectating.cpp
          state_check.cpp)

if(TICKWIRE_TESTS)
  target_sources(
    net-tests
    PRIVATE tests/bad_client_test.cpp
            tests/bots_test.cpp
            tests/closing_test.cpp
            tests/command_property_test.cpp
            tests/flood_test.cpp
            tests/game_code_test.cpp
            tests/handshake_test.cpp
            tests/pacing_test.cpp
            tests/protocols_test.cpp
            tests/pulse_rate_test.cpp
            tests/spectators_test.cpp)
  # A program of its own, so that TSan need not build the rest.
  tickwire_add_tests(threads SOURCES ../platform/tests/worker_pool_test.cpp tests/threads_test.cpp
                     LIBRARIES dots_game football_game)
endif()
