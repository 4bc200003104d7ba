target_sources(
  tickwire_net
  PRIVATE address.cpp
          link_queue.cpp
          link_words.cpp
          linux_platform.cpp
          linux_socket.cpp
          shaped_socket.cpp
          trace.cpp
          virtual_network.cpp)
