add_executable(tickwire-link console.cpp main.cpp options.cpp proxy.cpp status.cpp)
target_link_libraries(tickwire-link PRIVATE tickwire_cli tickwire::lab tickwire_net_internals)
