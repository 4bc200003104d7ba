# Chooses how to link ENet so that it runs on tickwire's own clock and sockets. Sets
# TICKWIRE_ENET_KIND to the first of these that is possible, and links that ENet into tickwire_net:
#   source  ENet's portable source files, compiled in with a prefix on their symbols
#   shared  the system's shared library, if the dynamic linker lets tickwire replace its functions
#   static  the system's static archive, without ENet's own platform file

set(TICKWIRE_ENET_SOURCE "" CACHE PATH "Compile ENet from this folder, and link no libenet")
if(NOT TICKWIRE_ENET_SOURCE AND NOT "$ENV{TICKWIRE_ENET_SOURCE}" STREQUAL "")
  file(REAL_PATH "$ENV{TICKWIRE_ENET_SOURCE}" folder BASE_DIRECTORY "$ENV{PWD}")
  set_property(CACHE TICKWIRE_ENET_SOURCE PROPERTY VALUE "${folder}")
endif()

function(tickwire_fail_unusable_enet problem)
  # scripts/configure looks for the option's name in this message.
  message(FATAL_ERROR "${problem}\nUnpack the source of ENet 1.3.17 or 1.3.18 and configure with\n"
                      "  -DTICKWIRE_ENET_SOURCE=DIR\nOn Debian and Ubuntu, scripts/build does that.")
endfunction()

# Writes a wrapper for enet/enet.h that adds a prefix to each function's name, so that a game can
# also link its own copy of ENet.
function(tickwire_write_enet_prefix header)
  set(real "${TICKWIRE_ENET_SOURCE}/include/enet/enet.h")
  set(names "")
  foreach(part IN ITEMS enet callbacks list)
    file(READ "${TICKWIRE_ENET_SOURCE}/include/enet/${part}.h" text)
    string(REGEX MATCHALL "\n(ENET_API|extern)[^(;]+[ *]enet_[a-z0-9_]+ *\\(" found "${text}")
    list(TRANSFORM found REPLACE ".*[ *](enet_[a-z0-9_]+) *\\($" "#define \\1 tickwire_\\1\n")
    list(APPEND names ${found})
  endforeach()
  string(JOIN "" text "#pragma once\n" ${names} "#include \"${real}\"\n")
  file(CONFIGURE OUTPUT "${header}" CONTENT "${text}" @ONLY)
endfunction()

function(tickwire_compile_enet)
  set(files callbacks.c host.c list.c packet.c peer.c protocol.c)
  foreach(file IN LISTS files ITEMS include/enet/enet.h)
    if(NOT EXISTS "${TICKWIRE_ENET_SOURCE}/${file}")
      message(FATAL_ERROR "TICKWIRE_ENET_SOURCE is '${TICKWIRE_ENET_SOURCE}', which has no ${file}; "
                          "set it to the top folder of ENet's source")
    endif()
  endforeach()
  list(TRANSFORM files PREPEND "${TICKWIRE_ENET_SOURCE}/")

  set(prefixed "${CMAKE_CURRENT_BINARY_DIR}/prefixed_enet")
  tickwire_write_enet_prefix("${prefixed}/enet/enet.h")
  add_library(tickwire_enet OBJECT ${files})
  # ENet casts between its list nodes and its structures, and reads fields that are not aligned.
  target_compile_options(tickwire_enet PRIVATE ${TICKWIRE_LIBRARY_OPTIONS} -w -fno-strict-aliasing
                                               -fno-sanitize=undefined)
  set_target_properties(tickwire_enet PROPERTIES UNITY_BUILD FALSE)
  foreach(target IN ITEMS tickwire_enet tickwire_net)
    target_include_directories(${target} SYSTEM BEFORE
                               PRIVATE "${prefixed}" "${TICKWIRE_ENET_SOURCE}/include")
  endforeach()
  target_sources(tickwire_net PRIVATE $<TARGET_OBJECTS:tickwire_enet>)
endfunction()

# Sets `result` to whether a program can replace the shared ENet's functions. It cannot if ENet's
# internal calls were bound when ENet was linked. That is so on Ubuntu, which links with
# -Bsymbolic-functions, and always on macOS and Windows. The only way to tell is to run a program.
function(tickwire_probe_shared_enet result)
  set(${result} FALSE PARENT_SCOPE)
  list(GET TICKWIRE_ENET_LINK_LIBRARIES 0 library)
  if(library MATCHES "\\.(a|lib)$" OR (CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR))
    return()
  endif()

  file(TIMESTAMP "${library}" changed)
  if(NOT TICKWIRE_ENET_PROBED STREQUAL "${library} ${changed}")
    try_run(exit_code compiled SOURCES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/enet_probe.cpp" NO_CACHE
            LINK_LIBRARIES PkgConfig::TICKWIRE_ENET)
    if(NOT compiled OR NOT exit_code EQUAL 0)
      return()
    endif()
    set(TICKWIRE_ENET_PROBED "${library} ${changed}" CACHE INTERNAL "The ENet that passed the probe")
  endif()
  set(${result} TRUE PARENT_SCOPE)
endfunction()

if(TICKWIRE_ENET_SOURCE)
  set(TICKWIRE_ENET_KIND source)
  tickwire_compile_enet()
  return()
endif()

pkg_check_modules(TICKWIRE_ENET IMPORTED_TARGET GLOBAL libenet)
if(NOT TICKWIRE_ENET_FOUND)
  tickwire_fail_unusable_enet("pkg-config cannot find libenet.")
endif()

tickwire_probe_shared_enet(replaceable)
if(replaceable)
  set(TICKWIRE_ENET_KIND shared)
  target_link_libraries(tickwire_net PRIVATE PkgConfig::TICKWIRE_ENET ${CMAKE_DL_LIBS})
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/enet_archive.cmake")
if(NOT TARGET tickwire::enet_archive)
  list(GET TICKWIRE_ENET_LINK_LIBRARIES 0 library)
  string(CONCAT problem "${library} does not let tickwire replace its clock and socket functions, "
                        "probably because it was linked with -Bsymbolic-functions. There is no "
                        "libenet.a in the same folder to use instead.")
  tickwire_fail_unusable_enet("${problem}")
endif()
set(TICKWIRE_ENET_KIND static)
target_link_libraries(tickwire_net PRIVATE tickwire::enet_archive)
