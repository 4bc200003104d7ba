add_library(
  tickwire_bots STATIC
  cube_bot.cpp
  cube_crew.cpp
  lab_options.cpp
  light_crew.cpp
  metrics/ball_log.cpp
  metrics/ball_metrics.cpp
  metrics/chat_metrics.cpp
  metrics/effect_metrics.cpp
  metrics/gate_metrics.cpp
  metrics/ground_metrics.cpp
  metrics/match_metrics.cpp
  metrics/mission_metrics.cpp
  metrics/pickup_metrics.cpp
  metrics/shot_metrics.cpp
  report_file.cpp
  spectator_crew.cpp)
target_link_libraries(tickwire_bots PUBLIC tickwire_tactics tickwire::lab tickwire_cli)

add_executable(tickwire-bots main.cpp options.cpp run_bots.cpp)
target_link_libraries(tickwire-bots PRIVATE tickwire_bots)

tickwire_add_tests(
  bots
  SOURCES tests/behaviours_test.cpp tests/metrics_test.cpp
  LIBRARIES tickwire_bots)
