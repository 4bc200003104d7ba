tickwire_add_tests(
  world
  SOURCES chat_test.cpp
          digging_test.cpp
          enemies_test.cpp
          fighting_test.cpp
          golden_test.cpp
          mission_test.cpp
          moving_test.cpp
          playground.cpp
          values_test.cpp
  LIBRARIES tickwire_world tickwire_test_support)
target_include_directories(world-tests PRIVATE ..)

option(TICKWIRE_COMPARE_COMPILERS "Check the golden world hash under g++ and clang, -O0 and -O2" OFF)
if(TICKWIRE_COMPARE_COMPILERS)
  include(compare_compilers.cmake)
endif()
