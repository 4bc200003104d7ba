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

tickwire_add_tests(
  transport
  SOURCES tests/link_queue_test.cpp tests/reading_test.cpp tests/socket_test.cpp
          tests/virtual_network_test.cpp
  LIBRARIES tickwire_net_internals)
