find_package(Vulkan QUIET)
if(NOT Vulkan_FOUND OR NOT TARGET Vulkan::glslc)
  message(STATUS "game_vulkan is skipped: it needs the Vulkan loader, its headers and glslc")
  return()
endif()

add_executable(game_vulkan device.c main.c scene_pass.c swapchain.c)
target_link_libraries(game_vulkan PRIVATE game_window Vulkan::Vulkan)
target_include_directories(game_vulkan PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Each stage becomes a list of SPIR-V words, which scene_pass.c includes.
file(GLOB includes ${PROJECT_SOURCE_DIR}/shaders/* ${SKYLUME_SHADER_DIR}/*.hlsli)
foreach(stage vert frag)
  add_custom_command(OUTPUT scene_${stage}.inc
    COMMAND Vulkan::glslc -O --target-env=vulkan1.1 -mfmt=num -fshader-stage=${stage}
      -D$<IF:$<STREQUAL:${stage},vert>,VERTEX_SHADER,FRAGMENT_SHADER> -I ${SKYLUME_SHADER_DIR}
      -o scene_${stage}.inc ${CMAKE_CURRENT_SOURCE_DIR}/scene.glsl
    DEPENDS scene.glsl ${includes}
    VERBATIM)
  target_sources(game_vulkan PRIVATE scene_${stage}.inc)
endforeach()
