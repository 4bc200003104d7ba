# For the library's own tests, which play the tanks too.
add_library(tanks_game INTERFACE)
target_include_directories(tanks_game INTERFACE ..)
target_link_libraries(tanks_game INTERFACE tanks_schema tickwire::net)

tickwire_add_tests(tanks SOURCES tanks_test.cpp LIBRARIES tanks_game tickwire::lab)
