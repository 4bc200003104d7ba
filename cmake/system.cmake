# Selects which operating system's code in net/platform/ and cli/platform/ is compiled.

option(TICKWIRE_PLAIN_POSIX "On Linux, use only the plain POSIX calls that macOS uses" OFF)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TICKWIRE_PLAIN_POSIX)
  set(TICKWIRE_LINUX TRUE)
  add_compile_definitions(TICKWIRE_LINUX)
elseif(WIN32)
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX=1)
elseif(APPLE)
  # For IPV6_PKTINFO.
  add_compile_definitions(__APPLE_USE_RFC_3542)
endif()

# Keeps the given files out of unity batches. The Windows headers that they include define macros,
# such as `near`, that would break the other files of a batch.
function(tickwire_includes_windows_headers target)
  if(WIN32)
    set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target}
                                PROPERTIES SKIP_UNITY_BUILD_INCLUSION TRUE)
  endif()
endfunction()
