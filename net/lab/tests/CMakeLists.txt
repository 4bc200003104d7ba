tickwire_add_schema(flawed_schema flawed.capnp)
tickwire_add_tests(
  lab
  SOURCES capture_test.cpp checker_test.cpp metrics_test.cpp mistakes_test.cpp page_test.cpp
          real_run_test.cpp scenario_file_test.cpp shared_sockets_test.cpp simulation_test.cpp
          tank_scenarios.cpp
  LIBRARIES tickwire::lab tickwire_net_internals flawed_schema tanks_game Threads::Threads)

if(TICKWIRE_TESTS)
  target_sources(lab-tests PRIVATE physics_checker_test.cpp)
  target_link_libraries(lab-tests PRIVATE football_game)
endif()
