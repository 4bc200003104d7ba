add_executable(tickwire-sim cube_run.cpp main.cpp options.cpp progress.cpp seeds.cpp standings.cpp)
target_link_libraries(tickwire-sim PRIVATE tickwire_bots)
