# Any Linux on x86-64: conda-forge's GCC, which compiles against glibc 2.28.
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(TICKWIRE_TRIPLE x86_64-conda-linux-gnu)
set(CMAKE_C_COMPILER "${TICKWIRE_TOOLCHAIN}/bin/${TICKWIRE_TRIPLE}-gcc")
set(CMAKE_CXX_COMPILER "${TICKWIRE_TOOLCHAIN}/bin/${TICKWIRE_TRIPLE}-g++")
list(APPEND CMAKE_FIND_ROOT_PATH "${TICKWIRE_TOOLCHAIN}/${TICKWIRE_TRIPLE}/sysroot")

# GLFW loads X11 and Wayland at run time, and needs only their headers.
set(ENV{PKG_CONFIG_LIBDIR} "$ENV{PKG_CONFIG_LIBDIR}:${TICKWIRE_TOOLCHAIN}/lib/pkgconfig")
set(WAYLAND_SCANNER_EXECUTABLE "${TICKWIRE_TOOLCHAIN}/bin/wayland-scanner")

# A graphics driver loads the system's C++ runtime into the window, and must not find ours instead.
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-pthread -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL,--gc-sections,-z,relro,-z,now")

# SDL would find the toolchain's iconv.h, which needs a library that other systems do not have.
set(SDL_SYSTEM_ICONV OFF CACHE BOOL "")
