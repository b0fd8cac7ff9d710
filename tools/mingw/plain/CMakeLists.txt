# The dependencies that are a few files, or whose own build files cannot make a static MinGW library.
# SOURCES holds Debian's unpacked source packages; single-header libraries come from /usr/include.
cmake_minimum_required(VERSION 4.4)
project(plain_libraries C CXX)

set(host /usr/include)
set(include ${CMAKE_INSTALL_PREFIX}/include)
file(GLOB deflate ${SOURCES}/libdeflate-*)
file(GLOB imgui ${SOURCES}/imgui-*)
file(GLOB lcms ${SOURCES}/lcms2-*)
file(GLOB pugixml ${SOURCES}/pugixml-*)
file(GLOB zlib ${SOURCES}/zlib-*)

file(COPY ${host}/CLI ${host}/glm ${host}/imgui ${host}/nlohmann ${host}/stb ${host}/toml++ ${host}/vk_video
          ${host}/vulkan ${host}/tiny_gltf.h ${deflate}/libdeflate.h ${zlib}/zconf.h ${zlib}/zlib.h
          ${lcms}/include/lcms2.h ${pugixml}/src/pugiconfig.hpp ${pugixml}/src/pugixml.hpp
     DESTINATION ${include} FOLLOW_SYMLINK_CHAIN)
file(COPY ${host}/hwy/contrib DESTINATION ${include}/hwy FILES_MATCHING PATTERN *-inl.h)
include_directories(${include} ${include}/stb)

# Compiles the implementation that a single-header library keeps behind a macro.
function(single_header target header macro)
  file(WRITE ${CMAKE_BINARY_DIR}/${macro}.cpp "#define ${macro}\n#include <${header}>\n")
  if(NOT TARGET ${target})
    add_library(${target})
  endif()
  target_sources(${target} PRIVATE ${CMAKE_BINARY_DIR}/${macro}.cpp)
endfunction()

single_header(stb stb_image.h STB_IMAGE_IMPLEMENTATION)
single_header(stb stb_image_write.h STB_IMAGE_WRITE_IMPLEMENTATION)
# At -O2, GCC 15.2 drops all rows but the first in stb's loop over flat Radiance scanlines. Only tests use stb.
target_compile_options(stb PRIVATE -O0)
single_header(tomlplusplus toml++/toml.h TOML_IMPLEMENTATION)
target_compile_definitions(tomlplusplus PUBLIC TOML_HEADER_ONLY=0)
target_compile_features(tomlplusplus PUBLIC cxx_std_23)

file(GLOB deflate_sources ${deflate}/lib/*.c ${deflate}/lib/x86/*.c)
add_library(deflate ${deflate_sources})

file(GLOB lcms_sources ${lcms}/src/*.c)
add_library(lcms2 ${lcms_sources})
target_include_directories(lcms2 PRIVATE ${lcms}/include)
target_compile_definitions(lcms2 PRIVATE WIN32_LEAN_AND_MEAN)
target_precompile_headers(lcms2 PRIVATE <windows.h>)

add_library(pugixml ${pugixml}/src/pugixml.cpp)

file(GLOB zlib_sources ${zlib}/*.c)
add_library(z ${zlib_sources})

add_library(imgui ${imgui}/imgui.cpp ${imgui}/imgui_draw.cpp ${imgui}/imgui_tables.cpp ${imgui}/imgui_widgets.cpp
                  ${imgui}/misc/cpp/imgui_stdlib.cpp)
target_include_directories(imgui PRIVATE ${imgui})

install(TARGETS deflate imgui lcms2 stb z)

# CMake packages, under the names that the libraries' own builds give them.
foreach(name CLI11 glm nlohmann_json pugixml tomlplusplus)
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE)
  endif()
  install(TARGETS ${name} EXPORT ${name} INCLUDES DESTINATION include)
  install(EXPORT ${name} FILE ${name}Config.cmake NAMESPACE ${name}:: DESTINATION lib/cmake/${name})
endforeach()
