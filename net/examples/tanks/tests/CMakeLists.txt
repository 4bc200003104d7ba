# The library's own tests also use the tanks game, through this target.
add_library(tanks_game INTERFACE)
target_include_directories(tanks_game INTERFACE ..)
target_link_libraries(tanks_game INTERFACE tanks_schema tickwire::net)

tickwire_add_tests(tanks SOURCES tanks_test.cpp wire_bytes_test.cpp
                   LIBRARIES tanks_game tickwire::lab tickwire_net_internals)
