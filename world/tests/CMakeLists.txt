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
