# Cross-compiles static 64-bit Windows programs with the MinGW in $SKYLUME_MINGW, which tools/mingw/get-compiler prints.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER $ENV{SKYLUME_MINGW}/bin/x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER $ENV{SKYLUME_MINGW}/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER $ENV{SKYLUME_MINGW}/bin/x86_64-w64-mingw32-windres)

# GCC spills AVX registers with aligned moves to a Windows stack that is only 16-byte aligned (GCC bug 54412).
set(CMAKE_C_FLAGS_INIT -Wa,-muse-unaligned-vector-move)
set(CMAKE_CXX_FLAGS_INIT -Wa,-muse-unaligned-vector-move)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

set(CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH} $ENV{SKYLUME_MINGW}/x86_64-w64-mingw32/sysroot)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ZLIB_USE_STATIC_LIBS ON)
