tickwire_add_schema(flawed_schema flawed.capnp)
tickwire_add_tests(
  lab
  SOURCES bench.cpp capture_test.cpp checker_test.cpp measures_test.cpp real_run_test.cpp
          scenario_file_test.cpp simulation_test.cpp
  LIBRARIES tickwire::lab tickwire_net_internals flawed_schema tanks_game Threads::Threads)
