cmake_minimum_required(VERSION 4.4)
project(d3d11_sky CXX)

if(NOT TARGET skylume::core)
  find_package(skylume REQUIRED COMPONENTS core)
endif()

add_executable(d3d11_sky engine.cpp main.cpp)
target_link_libraries(d3d11_sky PRIVATE skylume::core d3d11)
target_link_options(d3d11_sky PRIVATE $<$<BOOL:${MINGW}>:-municode>)

# Each entry point becomes a header that defines a byte array of the same name.
skylume_compile_hlsl(d3d11_sky sky.hlsl vs_5_0 skyVertex sphereVertex)
skylume_compile_hlsl(d3d11_sky sky.hlsl ps_5_0 skyPixel spherePixel)
