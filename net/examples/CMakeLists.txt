# Builds the examples inside this project. Each one is a standalone project, like any
# game's, so the settings for this build go here.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples")
if(NOT DEFINED CACHE{TANKS_WINDOW})
  set(TANKS_WINDOW ${TICKWIRE_CLIENT})
endif()
add_subdirectory(tanks)
add_subdirectory(tanks/tests)
add_subdirectory(football)
add_subdirectory(football/tests)
