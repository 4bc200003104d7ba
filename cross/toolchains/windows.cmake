# Windows on x86-64, with mingw-w64. The programs need no DLL but the system's.
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(TICKWIRE_TRIPLE x86_64-w64-mingw32)
set(CMAKE_C_COMPILER ${TICKWIRE_TRIPLE}-gcc-posix)
set(CMAKE_CXX_COMPILER ${TICKWIRE_TRIPLE}-g++-posix)
set(CMAKE_RC_COMPILER ${TICKWIRE_TRIPLE}-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

# No section per function, because this linker is slow with many sections. -mbig-obj, because a
# unity batch has more sections than the default object format allows.
set(CMAKE_C_FLAGS_INIT "")
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
# Before the compiler's own headers, one of which ../dependencies corrects.
string(APPEND CMAKE_CXX_FLAGS_INIT " -isystem \"${TICKWIRE_DEPENDENCIES}/include\"")
