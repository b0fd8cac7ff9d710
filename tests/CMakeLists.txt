find_package(GTest REQUIRED)

# skylume_test(LIBRARY files...) builds the current directory as one test program and sets test_target to its name:
# tests/io/sky becomes the target test_io_sky and the test io/sky.
function(skylume_test library)
  file(RELATIVE_PATH name ${skylume_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
  string(MAKE_C_IDENTIFIER test_${name} test_target)
  add_executable(${test_target})
  skylume_target(${test_target})
  skylume_sources(${test_target} ${ARGN})
  target_link_libraries(${test_target} PRIVATE ${library} skylume_test_support)
  if(NOT MSVC)
    # Compiling the tests takes longer than running them.
    target_compile_options(${test_target} PRIVATE -O1)
  endif()
  add_test(NAME ${name} COMMAND ${test_target} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "SKYLUME_VALIDATE=1")
  return(PROPAGATE test_target)
endfunction()

foreach(directory
    support fuzz base
    core/image core/cubemap core/ibl core/repair core/diagnose
    io/files io/codecs io/containers io/sky io/export io/gltf io/scene
    runtime/api runtime/ibl runtime/scenarios runtime/sky render/gpu render render/sky verify lab app/cli app/viewer
    examples golden compatibility)
  add_subdirectory(${directory})
endforeach()
add_subdirectory(packaging)
if(WIN32)
  add_subdirectory(backends)
  add_subdirectory(runtime/d3d11)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_subdirectory(faults)
  add_subdirectory(game)
  add_subdirectory(runtime/opengl)
  add_subdirectory(runtime/vulkan)
endif()

# Two types with one name in different directories would link and violate the ODR. In one unit they fail to compile.
if(NOT WIN32)
  file(GLOB_RECURSE headers RELATIVE ${skylume_SOURCE_DIR}/src ${skylume_SOURCE_DIR}/src/*.hpp)
  list(FILTER headers EXCLUDE REGEX "-inl\\.hpp$|/d3d11/")
  list(TRANSFORM headers REPLACE ".+" "#if __has_include(<\\0>)\n#include <\\0>\n#endif\n")
  string(JOIN "" includes ${headers})
  file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
  add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
  target_compile_features(all_headers PRIVATE cxx_std_23)
  target_compile_options(all_headers PRIVATE -O0)
  target_include_directories(all_headers PRIVATE $<TARGET_PROPERTY:skylume_core,INCLUDE_DIRECTORIES>
    $<TARGET_PROPERTY:skylume_render,INCLUDE_DIRECTORIES> $<TARGET_PROPERTY:skylume_runtime_objects,INCLUDE_DIRECTORIES>)
  add_dependencies(all_headers skylume_render)
endif()

# Scripts compile these files. They are listed so that clang-tidy reads them too.
add_library(scripted OBJECT EXCLUDE_FROM_ALL packaging/core_user.cpp packaging/runtime_user.c)
skylume_target(scripted)
target_link_libraries(scripted PRIVATE skylume::core)
find_path(SKYLUME_FILAMENT_INCLUDE filament/Engine.h PATH_SUFFIXES filament-1.9)
if(SKYLUME_FILAMENT_INCLUDE)
  file(CONFIGURE OUTPUT loading_code.inc CONTENT "")
  target_sources(scripted PRIVATE clients/filament.cpp)
  target_include_directories(scripted SYSTEM PRIVATE ${SKYLUME_FILAMENT_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR})
endif()
