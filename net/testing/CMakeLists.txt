# Test fixtures: a server and clients on a simulated network, and a minimal game to run on them.
tickwire_add_schema(dots_schema dots.capnp)
add_library(dots_game STATIC dots.cpp)
target_link_libraries(dots_game PUBLIC dots_schema tickwire_net_internals)

# Each folder of the library adds its own tests to this program.
tickwire_add_tests(net SOURCES tests/match_test.cpp
                   LIBRARIES dots_game football_game tanks_game stock_enet PkgConfig::TICKWIRE_SODIUM)
