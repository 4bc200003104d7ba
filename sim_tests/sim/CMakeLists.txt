add_library(tickwire_sim_game STATIC cube_run.cpp)
target_link_libraries(tickwire_sim_game PUBLIC tickwire_bots)

add_executable(tickwire-sim main.cpp options.cpp progress.cpp seeds.cpp standings.cpp)
target_link_libraries(tickwire-sim PRIVATE tickwire_sim_game)
