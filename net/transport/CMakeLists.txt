target_sources(
  tickwire_net
  PRIVATE address.cpp
          connect_limits.cpp
          enet_platform.cpp
          enet_remedies.cpp
          enet_screen.cpp
          enet_transport.cpp
          link_queue.cpp
          link_words.cpp
          linux_platform.cpp
          linux_socket.cpp
          linux_watcher.cpp
          shaped_socket.cpp
          trace.cpp
          virtual_network.cpp)

if(TICKWIRE_TESTS)
  tickwire_add_tests(
    transport
    SOURCES tests/link_queue_test.cpp tests/reading_test.cpp tests/socket_test.cpp
            tests/virtual_network_test.cpp
    LIBRARIES tickwire_net_internals)

  # Its test compiles it. This only tells the linter how.
  add_library(layer_probe OBJECT EXCLUDE_FROM_ALL tests/layer_probe.cpp)
  target_compile_definitions(layer_probe PRIVATE PROBE=probe)
  target_link_libraries(layer_probe PRIVATE tickwire_net_internals)
endif()
