# An outside project that takes Skylume from the git repository at URL. tests/packaging/run builds it.
cmake_minimum_required(VERSION 4.4)
project(from_git CXX)

include(FetchContent)
FetchContent_Declare(skylume GIT_REPOSITORY ${URL} GIT_TAG ${COMMIT}
  SOURCE_DIR ${CHECKOUT} BINARY_DIR ${CHECKOUT}/build PATCH_COMMAND ${CMAKE_COMMAND} -E make_directory build)
block()
  # From that folder the compiler sees the same relative paths as in the main build, so ccache has every object.
  set(CMAKE_CXX_COMPILER_LAUNCHER env --chdir=${CHECKOUT}/build CCACHE_BASEDIR=${CHECKOUT} ccache)
  FetchContent_MakeAvailable(skylume)
endblock()

add_executable(core_user ../core_user.cpp)
target_link_libraries(core_user PRIVATE skylume::core)
