target_sources(
  tickwire_net
  PRIVATE jitter.cpp
          link_queue.cpp
          link_text.cpp
          loss_model.cpp
          match_network.cpp
          netem_parser.cpp
          netem_words.cpp
          shaped_socket.cpp
          trace.cpp
          virtual_network.cpp)

if(TICKWIRE_TESTS)
  target_sources(
    net-tests
    PRIVATE tests/link_queue_test.cpp
            tests/parsing_test.cpp
            tests/virtual_network_test.cpp)
endif()
