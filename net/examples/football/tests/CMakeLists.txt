# The library's own tests also use the football game, through this target.
add_library(football_game INTERFACE)
target_include_directories(football_game INTERFACE ..)
target_link_libraries(football_game INTERFACE football_schema tickwire::net)

if(TICKWIRE_TESTS)
  target_compile_options(football-test PRIVATE -O0)
  add_test(NAME "football: the example's own test passes" COMMAND football-test)
  add_dependencies(cpp-tests football-test)
endif()
