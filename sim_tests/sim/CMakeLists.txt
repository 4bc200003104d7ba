add_library(tickwire_sim_game STATIC cube_run.cpp swarm.cpp)
target_link_libraries(tickwire_sim_game PUBLIC tickwire_bots PRIVATE tickwire_net_internals)

add_executable(tickwire-sim comparison.cpp main.cpp options.cpp progress.cpp replay_report.cpp
                            seed_results.cpp seed_statistics.cpp seeds.cpp)
target_link_libraries(tickwire-sim PRIVATE tickwire_sim_game tickwire_net_internals)
# It runs once, and would take far longer to optimise than to run.
set_source_files_properties(comparison.cpp PROPERTIES COMPILE_OPTIONS -O0)

tickwire_add_tests(sim SOURCES seed_statistics.cpp tests/seed_statistics_test.cpp
                   LIBRARIES tickwire::lab tickwire_net_internals)

tickwire_add_tests(cube-threads SOURCES tests/threads_test.cpp
                   LIBRARIES tickwire_sim_game tickwire_net_internals)

if(TICKWIRE_TESTS)
  tickwire_add_tests(cube-replay SOURCES tests/replay_test.cpp LIBRARIES cubes_test_game)
  target_compile_definitions(
    cube-replay-tests PRIVATE FORMAT_1_SAMPLE="${CMAKE_CURRENT_SOURCE_DIR}/tests/format-1.replay")

  add_test(NAME swarm COMMAND tickwire-sim --swarm --seeds 20)
  set_tests_properties(swarm PROPERTIES TIMEOUT 600)
endif()
