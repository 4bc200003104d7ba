add_executable(tickwire-admin main.cpp options.cpp remote_command.cpp)
target_link_libraries(tickwire-admin PRIVATE tickwire_cli tickwire_world)
