# Builds the libraries that tickwire links, as static archives for any target, and installs them
# where its ordinary build finds them. SOURCES holds the source packages, and TOOLS is ../tools.
cmake_minimum_required(VERSION 3.25)
project(tickwire_dependencies LANGUAGES C CXX)

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_LIBDIR lib)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(BUILD_SHARED_LIBS OFF)
set(BUILD_TESTING OFF)
add_compile_options(-w)
include(GNUInstallDirs)
include(recipes.cmake)

# Cap'n Proto's own install would also build its RPC and HTTP libraries, which take longest.
set(WITH_OPENSSL OFF CACHE STRING "")
set(WITH_ZLIB OFF CACHE STRING "")
set(WITH_FIBERS OFF CACHE STRING "")
add_subdirectory("${SOURCES}/capnproto" capnproto EXCLUDE_FROM_ALL)
set_target_properties(kj capnp PROPERTIES EXCLUDE_FROM_ALL FALSE)
get_target_property(version capnp VERSION)
install(TARGETS kj capnp)
install(DIRECTORY "${SOURCES}/capnproto/src/" TYPE INCLUDE FILES_MATCHING REGEX "\\.(h|capnp)$")
install(PROGRAMS "${TOOLS}/bin/capnp" "${TOOLS}/bin/capnpc-c++" TYPE BIN)
install_pkg_config(capnp ${version} "-lcapnp -lkj -pthread")

set(FMT_INSTALL ON)
add_subdirectory("${SOURCES}/fmtlib" fmt)

add_library(tomlplusplus INTERFACE)
install_cmake_package(tomlplusplus NAMESPACE tomlplusplus::)
install(DIRECTORY "${SOURCES}/tomlplusplus/include/toml++" TYPE INCLUDE)

set(ENABLE_PULL OFF)
set(ENABLE_PUSH OFF)
set(ENABLE_TESTING OFF)
set(GENERATE_PKGCONFIG ON)
set(USE_THIRDPARTY_LIBRARIES OFF)
add_subdirectory("${SOURCES}/prometheus-cpp" prometheus-cpp)

set(UTF8PROC_INSTALL OFF)
add_subdirectory("${SOURCES}/utf8proc" utf8proc)
get_directory_property(version DIRECTORY "${SOURCES}/utf8proc" DEFINITION PROJECT_VERSION)
install(TARGETS utf8proc)
install(FILES "${SOURCES}/utf8proc/utf8proc.h" TYPE INCLUDE)
install_pkg_config(libutf8proc ${version} -lutf8proc -DUTF8PROC_STATIC)

add_library(sqlite3 "${TOOLS}/src/sqlite3/sqlite3.c")
target_include_directories(sqlite3 INTERFACE "$<BUILD_INTERFACE:${TOOLS}/src/sqlite3>")
# Saving waits for the disk, not for SQLite, which takes twice as long to compile with -O2.
target_compile_options(sqlite3 PRIVATE -O1)
target_compile_definitions(sqlite3 PRIVATE SQLITE_OMIT_LOAD_EXTENSION HAVE_USLEEP)
install(TARGETS sqlite3)
install(FILES "${TOOLS}/src/sqlite3/sqlite3.h" TYPE INCLUDE)

file(GLOB files "${SOURCES}/sqlitecpp/src/*.cpp")
add_library(SQLiteCpp ${files})
target_compile_features(SQLiteCpp PRIVATE cxx_std_17)
target_compile_definitions(SQLiteCpp PRIVATE SQLITE_OMIT_LOAD_EXTENSION)
target_include_directories(SQLiteCpp PRIVATE "${SOURCES}/sqlitecpp/include")
target_link_libraries(SQLiteCpp PRIVATE "$<BUILD_INTERFACE:sqlite3>")
install_cmake_package(SQLiteCpp)
install(DIRECTORY "${SOURCES}/sqlitecpp/include/" TYPE INCLUDE)

add_autotools_library(sodium "${TOOLS}/src/libsodium" src)
# Without HTTPS its licence allows static linking.
add_autotools_library(
  microhttpd "${SOURCES}/libmicrohttpd" "src/include;src/microhttpd" --disable-https --disable-curl
  --disable-bauth --disable-dauth --disable-postprocessor --disable-httpupgrade --disable-sendfile
  --disable-doc --disable-examples --disable-tools --disable-epoll)

install_debian_headers(doctest-dev libcli11-dev libglm-dev nlohmann-json3-dev)
# Debian's CMake package for doctest has /usr/include hard-coded, so install a replacement.
add_library(doctest INTERFACE)
install_cmake_package(doctest NAMESPACE doctest::)

# g++ before 12.3 writes a std::filesystem::path as UTF-8, but reads one from a string as Latin-1
# (GCC bug 95048). The toolchain file puts this corrected header first.
if(WIN32)
  find_file(header bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} REQUIRED
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  file(READ "${header}" text)
  string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>"
                 "_UCvt : std::codecvt_utf8_utf16<wchar_t>" text "${text}")
  file(WRITE "${CMAKE_BINARY_DIR}/fs_path.h" "${text}")
  install(FILES "${CMAKE_BINARY_DIR}/fs_path.h" DESTINATION include/bits)
endif()

if(WINDOW)
  set(GLFW_BUILD_DOCS OFF)
  add_subdirectory("${SOURCES}/glfw3" glfw)

  file(GLOB files "${SOURCES}/imgui/imgui*.cpp" "${SOURCES}/imgui/misc/cpp/*.cpp")
  file(GLOB headers "${SOURCES}/imgui/*.h" "${SOURCES}/imgui/misc/cpp/*.h")
  foreach(backend IN ITEMS glfw opengl3)
    list(APPEND files "${SOURCES}/imgui/backends/imgui_impl_${backend}.cpp")
    list(APPEND headers "${SOURCES}/imgui/backends/imgui_impl_${backend}.h")
  endforeach()
  add_library(imgui ${files})
  target_compile_definitions(imgui PRIVATE GLFW_INCLUDE_NONE IMGUI_DISABLE_DEMO_WINDOWS)
  target_include_directories(imgui PRIVATE "${SOURCES}/imgui" "${SOURCES}/glfw3/include")
  target_link_libraries(imgui INTERFACE ${CMAKE_DL_LIBS})
  install_cmake_package(imgui NAMESPACE imgui::)
  install(FILES ${headers} TYPE INCLUDE)

  add_library(harfbuzz "${SOURCES}/harfbuzz/src/harfbuzz.cc")
  # The window shapes each line once, so a shorter build matters more than faster code.
  target_compile_options(harfbuzz PRIVATE -O1 -fno-exceptions -fno-rtti)
  if(UNIX)
    target_compile_definitions(harfbuzz PRIVATE HAVE_MMAP HAVE_SYS_MMAN_H HAVE_UNISTD_H)
  endif()
  file(GLOB headers "${SOURCES}/harfbuzz/src/hb*.h")
  file(STRINGS "${SOURCES}/harfbuzz/src/hb-version.h" version REGEX "define HB_VERSION_STRING")
  string(REGEX MATCH "[0-9.]+" version "${version}")
  install(TARGETS harfbuzz)
  install(FILES ${headers} TYPE INCLUDE)
  install_pkg_config(harfbuzz ${version} -lharfbuzz)
  install_debian_headers(libstb-dev)

  # Only sound and gamepads. On Linux, SDL loads PulseAudio or ALSA at run time.
  foreach(part IN ITEMS VIDEO RENDER HAPTIC POWER SENSOR LOCALE MISC FILESYSTEM ASSEMBLY DBUS IBUS
                        OSS JACK ESD ARTS NAS SNDIO PIPEWIRE LIBSAMPLERATE CCACHE SHARED TEST)
    set(SDL_${part} OFF CACHE BOOL "")
  endforeach()
  set(SDL2_DISABLE_SDL2MAIN ON CACHE BOOL "")
  set(SDL2_DISABLE_INSTALL OFF CACHE BOOL "")
  add_subdirectory("${SOURCES}/libsdl2" sdl)
endif()

install_licences()
