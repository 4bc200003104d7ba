target_sources(tickwire_net PRIVATE interpolation_clock.cpp interpolator.cpp predictor.cpp)

if(TICKWIRE_TESTS)
  target_sources(net-tests PRIVATE tests/prediction_test.cpp)
endif()
