target_sources(tickwire_net PRIVATE clamp_finite.cpp limits.cpp sanitize.cpp spelling.cpp)

if(TICKWIRE_TESTS)
  target_sources(net-tests PRIVATE tests/parse_double_test.cpp tests/random_test.cpp
                                   tests/spelling_test.cpp)
endif()
