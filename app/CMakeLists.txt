find_package(CLI11 REQUIRED)

# Everything except main(), so that tests can run commands in-process.
add_library(skylume_app STATIC)
skylume_target(skylume_app)
target_include_directories(skylume_app PUBLIC .)
target_compile_definitions(skylume_app PRIVATE SKYLUME_VERSION="${PROJECT_VERSION}")
target_link_libraries(skylume_app
  PUBLIC skylume::render glm::glm nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 TBB::tbb)
if(SKYLUME_PRECOMPILE_HEADERS)
  skylume_use_pch(skylume_app library)
endif()
add_subdirectory(cli)
add_subdirectory(viewer)

if(WIN32)
  add_executable(skylume main_windows.cpp)
  # wmain() takes UTF-16 arguments; wsetargv.obj expands wildcards in them.
  target_link_options(skylume PRIVATE $<IF:$<BOOL:${MSVC}>,wsetargv.obj,-municode>)
else()
  add_executable(skylume main.cpp memory_limits.cpp)
endif()
skylume_target(skylume)
target_link_libraries(skylume PRIVATE skylume_app ${CMAKE_DL_LIBS})
if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Debian 12's libstdc++ is older than the compiler's. The static copy is not exported, so that shared libraries
  # and GPU drivers keep binding to the system's.
  target_link_options(skylume PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
  # Likewise libgcc's arithmetic helpers. The unwinder stays shared, so that exceptions cross libraries.
  target_link_options(skylume PRIVATE LINKER:--undefined=__extendbfsf2 -lgcc)
endif()
set_target_properties(skylume PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${skylume_BINARY_DIR})
