# Helpers that build or install the dependencies whose own build files cannot be used as they are.
include(ExternalProject)

# install_pkg_config(NAME VERSION LIBRARIES [COMPILE_FLAG...])
function(install_pkg_config name version libraries)
  list(JOIN ARGN " " flags)
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/${name}.pc"
       "prefix=${CMAKE_INSTALL_PREFIX}\nincludedir=\${prefix}/include\n"
       "Name: ${name}\nDescription: ${name}\nVersion: ${version}\n"
       "Libs: -L\${prefix}/lib ${libraries}\nCflags: -I\${includedir} ${flags}\n")
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}.pc" DESTINATION lib/pkgconfig)
endfunction()

# install_cmake_package(TARGET [NAMESPACE PREFIX])
function(install_cmake_package target)
  install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION include)
  install(EXPORT ${target} FILE ${target}Config.cmake DESTINATION lib/cmake/${target} ${ARGN})
endfunction()

# add_autotools_library(NAME SOURCE FOLDERS [CONFIGURE_OPTION...])
#
# Builds FOLDERS alone, which leaves out the tests.
function(add_autotools_library name source folders)
  set(commands "")
  foreach(folder IN LISTS folders)
    list(APPEND commands COMMAND make --silent -C ${folder} install)
  endforeach()
  ExternalProject_Add(
    ${name}
    SOURCE_DIR "${source}"
    CONFIGURE_COMMAND
      <SOURCE_DIR>/configure --quiet "--prefix=${CMAKE_INSTALL_PREFIX}" --host=${TICKWIRE_TRIPLE}
      --disable-shared --with-pic --disable-dependency-tracking ${ARGN}
      "CC=${CMAKE_C_COMPILER} ${CMAKE_C_COMPILER_ARG1}" "CFLAGS=${CMAKE_C_FLAGS} -O2 -w"
      "AR=${CMAKE_AR}" "NM=${CMAKE_NM}" "RANLIB=${CMAKE_RANLIB}"
    BUILD_COMMAND ""
    INSTALL_COMMAND make --silent install-pkgconfigDATA ${commands})
endfunction()

# A library that is only headers is the same for every target, so Debian's binary package serves.
function(install_debian_headers)
  execute_process(COMMAND dpkg-query --listfiles ${ARGN} OUTPUT_VARIABLE paths
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" paths "${paths}")
  foreach(path IN LISTS paths)
    if(path MATCHES "^/usr/(include|(lib|share)/cmake)/[^/]+$")
      install(DIRECTORY "${path}" DESTINATION "${CMAKE_MATCH_1}")
    endif()
  endforeach()
endfunction()

# For the packages: each source's notices, and a file that names its exact version.
function(install_licences)
  file(GLOB sources "${SOURCES}/*")
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    file(GLOB notices "${source}/LICENSE*" "${source}/COPYING*" "${source}/debian/copyright")
    if(EXISTS "${source}/debian/changelog")
      file(STRINGS "${source}/debian/changelog" newest LIMIT_COUNT 1)
      string(REGEX REPLACE " \\((.*)\\).*" "=\\1" version "${newest}")
      file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/versions/${name}/version" "${version}")
      list(APPEND notices "${CMAKE_CURRENT_BINARY_DIR}/versions/${name}/version")
    endif()
    install(FILES ${notices} DESTINATION "share/licenses/${name}")
  endforeach()
endfunction()
