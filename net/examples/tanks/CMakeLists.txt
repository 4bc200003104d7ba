tickwire_add_schema(tanks_schema tanks.capnp)

add_library(tanks_game STATIC records.cpp tank_rules.cpp tanks.cpp)
target_include_directories(tanks_game PUBLIC .)
target_link_libraries(tanks_game PUBLIC tanks_schema tickwire::net)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples")
add_executable(tanks-server server_main.cpp)
target_link_libraries(tanks-server PRIVATE tanks_game)
add_executable(tanks-bot bot_main.cpp)
target_link_libraries(tanks-bot PRIVATE tanks_game)

tickwire_add_tests(tanks SOURCES tests/tanks_test.cpp LIBRARIES tanks_game tickwire_test_support)
