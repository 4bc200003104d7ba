add_executable(tickwire-link main.cpp options.cpp proxy.cpp)
target_link_libraries(tickwire-link PRIVATE tickwire_cli tickwire_net_internals)
