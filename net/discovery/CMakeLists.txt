target_sources(tickwire_net PRIVATE datagrams.cpp lan_search.cpp responder.cpp)

if(TICKWIRE_TESTS)
  target_sources(net-tests PRIVATE tests/discovery_test.cpp)
endif()
