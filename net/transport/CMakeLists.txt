set(enet_files encryption.cpp enet_peers.cpp enet_transport.cpp enet_validation.cpp
               enet_workarounds.cpp incoming_datagrams.cpp)
target_sources(tickwire_net PRIVATE connect_limits.cpp ${enet_files})
tickwire_includes_windows_headers(tickwire_net ${enet_files})

if(TICKWIRE_TESTS)
  target_sources(net-tests PRIVATE tests/enet_faults_test.cpp tests/enet_test.cpp
                                   tests/input_batch_test.cpp)
  # A static archive cannot serve both tickwire and a host with its own sockets.
  if(NOT TICKWIRE_ENET_KIND STREQUAL "static")
    target_sources(net-tests PRIVATE tests/stock_enet_test.cpp)
  endif()
  tickwire_includes_windows_headers(net-tests tests/enet_faults_test.cpp tests/stock_enet_test.cpp)
endif()
