find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

add_library(
  tickwire_lab STATIC
  checker/fields.cpp
  checker/game_checker.cpp
  checker/physics_checker.cpp
  checker/wire_check.cpp
  lab_client.cpp
  page/chart.cpp
  page/html.cpp
  page/report_page.cpp
  real_run.cpp
  report/check.cpp
  report/figures.cpp
  report/group_meter.cpp
  report/histogram.cpp
  report/metrics_table.cpp
  report/plots.cpp
  report/recorder.cpp
  report/report.cpp
  report/report_json.cpp
  scenario/capture.cpp
  scenario/events.cpp
  scenario/scenario_file.cpp
  shared_sockets.cpp
  simulated_client.cpp
  simulation.cpp
  $<TARGET_OBJECTS:tickwire_toml>)
add_library(tickwire::lab ALIAS tickwire_lab)
target_compile_options(tickwire_lab PRIVATE ${TICKWIRE_LIBRARY_OPTIONS})
target_link_libraries(
  tickwire_lab
  PUBLIC tickwire::net
  PRIVATE $<BUILD_INTERFACE:tickwire_net_internals> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          fmt::fmt tomlplusplus::tomlplusplus)
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(tickwire_lab PROPERTIES EXCLUDE_FROM_ALL TRUE)
endif()

# These run once, before or after a run, and would take far longer to optimise than to run.
set_source_files_properties(
  page/chart.cpp page/html.cpp page/report_page.cpp report/check.cpp report/report.cpp
  report/report_json.cpp scenario/capture.cpp scenario/events.cpp scenario/scenario_file.cpp
  PROPERTIES COMPILE_OPTIONS -O0)

if(TICKWIRE_TESTS)
  add_subdirectory(tests)
endif()
