find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

add_library(
  tickwire_lab STATIC
  capture.cpp
  check.cpp
  fields.cpp
  figures.cpp
  game_checker.cpp
  group_meter.cpp
  histogram.cpp
  ledger.cpp
  participant.cpp
  real_run.cpp
  recorder.cpp
  report.cpp
  report_json.cpp
  scenario_file.cpp
  simulated_client.cpp
  simulation.cpp
  toml_section.cpp
  wire_check.cpp)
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
  capture.cpp check.cpp report.cpp report_json.cpp scenario_file.cpp toml_section.cpp
  PROPERTIES COMPILE_OPTIONS -O0)

if(TICKWIRE_TESTS)
  add_subdirectory(tests)
endif()
