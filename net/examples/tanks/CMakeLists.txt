cmake_minimum_required(VERSION 3.25)
project(tanks LANGUAGES CXX)

option(TANKS_WINDOW "Build the window, which needs GLFW and OpenGL" ON)

if(NOT TARGET tickwire::net)
  find_package(tickwire REQUIRED)
endif()

tickwire_add_schema(tanks_schema tanks.capnp)

add_executable(tanks-server server.cpp)
target_link_libraries(tanks-server PRIVATE tanks_schema tickwire::net)

add_executable(tanks-bots bots.cpp)
target_link_libraries(tanks-bots PRIVATE tanks_schema tickwire::lab)

add_executable(tanks-loss-test loss_test.cpp)
target_link_libraries(tanks-loss-test PRIVATE tanks_schema tickwire::lab)

if(TANKS_WINDOW)
  find_package(glfw3 3.3 REQUIRED)
  find_package(OpenGL REQUIRED)
  add_executable(tanks-client client.cpp)
  target_link_libraries(tanks-client PRIVATE tanks_schema tickwire::net glfw OpenGL::GL)
endif()
