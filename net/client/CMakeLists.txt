target_sources(
  tickwire_net
  PRIVATE client_core.cpp
          client_session.cpp
          endings.cpp
          link_estimator.cpp server_trust.cpp)

if(TICKWIRE_TESTS)
  target_sources(net-tests PRIVATE tests/bad_server_test.cpp tests/reconnect_test.cpp
                                   tests/server_trust_test.cpp)
endif()
