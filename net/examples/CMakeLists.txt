# The tanks' own CMakeLists.txt is that of any game, and knows nothing of this project's.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples")
set(TANKS_WINDOW ${TICKWIRE_CLIENT})
add_subdirectory(tanks)
add_subdirectory(tanks/tests)
