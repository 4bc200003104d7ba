cmake_minimum_required(VERSION 3.25)
project(football LANGUAGES CXX)

if(NOT TARGET tickwire::net)
  find_package(tickwire REQUIRED)
endif()

tickwire_add_schema(football_schema football.capnp)

add_executable(football-test football_test.cpp)
target_link_libraries(football-test PRIVATE football_schema tickwire::lab)
