add_library(tickwire_sim_game STATIC cube_run.cpp swarm.cpp)
target_link_libraries(tickwire_sim_game PUBLIC tickwire_bots PRIVATE tickwire_net_internals)

add_executable(tickwire-sim main.cpp options.cpp progress.cpp seed_results.cpp seeds.cpp)
target_link_libraries(tickwire-sim PRIVATE tickwire_sim_game tickwire_net_internals)

if(TICKWIRE_TESTS)
  add_test(NAME swarm COMMAND tickwire-sim --swarm --seeds 20)
  set_tests_properties(swarm PROPERTIES TIMEOUT 600)
endif()
