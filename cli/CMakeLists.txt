find_package(CLI11 CONFIG REQUIRED)

set(system_files platform/tcp_listener.cpp)
if(WIN32)
  list(APPEND system_files platform/windows/files.cpp platform/windows/process.cpp
       platform/windows/streams.cpp)
else()
  list(APPEND system_files platform/posix/files.cpp platform/posix/process.cpp
       platform/posix/streams.cpp)
  if(TICKWIRE_LINUX)
    list(APPEND system_files platform/linux/extensions.cpp)
  else()
    list(APPEND system_files platform/posix/plain.cpp)
  endif()
endif()

add_library(tickwire_cli STATIC async_log.cpp command_line.cpp config_folder.cpp encryption.cpp
                                line_reader.cpp link_help.cpp program.cpp ${system_files})
tickwire_includes_windows_headers(tickwire_cli ${system_files})
target_include_directories(tickwire_cli PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(tickwire_cli PUBLIC tickwire::net fmt::fmt
                                   PRIVATE CLI11::CLI11 tickwire_net_internals Threads::Threads)
target_compile_definitions(tickwire_cli PRIVATE TICKWIRE_VERSION="${PROJECT_VERSION}")
# This code runs once, and optimising CLI11 takes longer than compiling any other file.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

tickwire_add_tests(cli SOURCES tests/files_test.cpp LIBRARIES tickwire_cli tickwire_net_internals)
