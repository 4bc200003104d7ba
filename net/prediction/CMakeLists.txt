target_sources(tickwire_net PRIVATE body_timeline.cpp body_view.cpp interpolation_clock.cpp
                                    interpolator.cpp predictor.cpp shared_predictor.cpp)

if(TICKWIRE_TESTS)
  target_sources(net-tests PRIVATE tests/prediction_test.cpp tests/shared_physics_test.cpp)
endif()
