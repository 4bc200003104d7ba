add_library(
  tickwire_bots STATIC
  crew.cpp
  cube_bot.cpp
  gauges/chat_book.cpp
  gauges/effect_gauge.cpp
  gauges/gate_gauge.cpp
  gauges/ground_gauge.cpp
  gauges/mission_gauge.cpp
  gauges/pickup_referee.cpp
  gauges/shot_gauge.cpp
  lab_options.cpp
  report_file.cpp
  tactics/adventurer.cpp
  tactics/diggers.cpp
  tactics/duellist.cpp
  tactics/legs.cpp
  tactics/tactic.cpp
  tactics/wanderer.cpp)
target_link_libraries(tickwire_bots PUBLIC tickwire_world tickwire::lab tickwire_cli)

add_executable(tickwire-bots main.cpp options.cpp real_run.cpp)
target_link_libraries(tickwire-bots PRIVATE tickwire_bots)

tickwire_add_tests(bots SOURCES tests/behaviours_test.cpp tests/gauges_test.cpp
                   LIBRARIES tickwire_bots)
