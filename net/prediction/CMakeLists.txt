target_sources(
  tickwire_net
  PRIVATE interpolator.cpp
          predictor.cpp
          view_clock.cpp)
