option(TICKWIRE_FUZZER "Link the fuzz targets with libFuzzer; the preset 'sanitize' does" OFF)
if(NOT TICKWIRE_TESTS)
  return()
endif()

add_library(tickwire_fuzz_targets STATIC discovery.cpp encryption.cpp harness.cpp proofs.cpp
                                         replay.cpp script.cpp sessions.cpp text_formats.cpp)
target_link_libraries(tickwire_fuzz_targets PUBLIC tickwire_sim_game tickwire_net_internals)

# Compiled even without libFuzzer, so that an ordinary build notices when it breaks.
if(NOT WIN32)
  add_library(tickwire_fuzz_main OBJECT main.cpp)
  target_link_libraries(tickwire_fuzz_main PUBLIC tickwire_fuzz_targets)
endif()

tickwire_add_tests(fuzz SOURCES tests/seeds_test.cpp LIBRARIES tickwire_fuzz_targets)

if(TICKWIRE_FUZZER)
  add_executable(tickwire-fuzz $<TARGET_OBJECTS:tickwire_fuzz_main>)
  target_link_libraries(tickwire-fuzz PRIVATE tickwire_fuzz_targets)
  target_link_options(tickwire-fuzz PRIVATE -fsanitize=fuzzer)

  foreach(target IN ITEMS server client encryption proofs discovery link trace scenario replay)
    add_test(NAME "fuzzer: ${target}" COMMAND tickwire-fuzz --target=${target} -seed=1 -runs=500)
    set_tests_properties("fuzzer: ${target}" PROPERTIES TIMEOUT 300)
  endforeach()
endif()
