include(${CMAKE_CURRENT_LIST_DIR}/Hlsl.cmake)
set(SKYLUME_SHADER_DIR ${skylume_SOURCE_DIR}/shaders/skylume CACHE INTERNAL "The drop-in shader library")

# skylume_shaders(TARGET render/skybox.vert ...) compiles files under shaders/ and embeds them:
# <shaders/skybox_vert.hpp> then defines the gpu::Shader skylume::shaders::skyboxVert. The runtime's
# shaders are <runtime_shaders/NAME.hpp> in skylume::runtime_shaders, and are also translated to GLSL for OpenGL.
function(skylume_shaders target)
  find_program(SKYLUME_GLSLC glslc REQUIRED)
  find_program(SKYLUME_SPIRV_CROSS spirv-cross REQUIRED)
  set(namespace shaders)
  if(target MATCHES "runtime")
    set(namespace runtime_shaders)
  endif()
  set(directory ${skylume_BINARY_DIR}/generated/${namespace})
  file(MAKE_DIRECTORY ${directory})
  if(WIN32)
    skylume_find_hlsl_compiler()
    set(dxbc_script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompileDxbc.cmake)
  endif()
  # Not glslc's depfile, which breaks on a path with a space.
  file(GLOB_RECURSE includes ${skylume_SOURCE_DIR}/shaders/*.glsl ${skylume_SOURCE_DIR}/shaders/*.h
    ${skylume_SOURCE_DIR}/shaders/*.hlsli ${CMAKE_CURRENT_SOURCE_DIR}/*.hlsli)
  set(headers)
  foreach(shader IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH shader BASE_DIRECTORY ${skylume_SOURCE_DIR}/shaders OUTPUT_VARIABLE source)
    cmake_path(GET shader FILENAME name)
    string(REPLACE "." "_" name ${name})
    set(stem ${directory}/${name})
    if(WIN32)
      set(dxbc_step COMMAND ${CMAKE_COMMAND} -DSTEM=${stem} -DSPIRV_CROSS=${SKYLUME_SPIRV_CROSS}
        -DSKYLUME_HLSL_COMPILER=${SKYLUME_HLSL_COMPILER} -P ${dxbc_script})
    endif()
    if(namespace STREQUAL runtime_shaders)
      # Without initializers, Mesa sends false "used uninitialized" warnings to the application's debug callback.
      set(glsl_step COMMAND ${SKYLUME_SPIRV_CROSS} --version 450 --no-es --force-zero-initialized-variables
        --output ${stem}.glsl ${stem}.spv)
    endif()
    add_custom_command(OUTPUT ${stem}.hpp
      COMMAND ${SKYLUME_GLSLC} -O --target-env=vulkan1.1 -Werror -I ${skylume_SOURCE_DIR}/shaders
        -o ${stem}.spv ${source}
      ${dxbc_step}
      ${glsl_step}
      COMMAND ${CMAKE_COMMAND} -DSTEM=${stem} -DNAMESPACE=${namespace} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedShader.cmake
      DEPENDS ${source} ${includes} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedShader.cmake ${dxbc_script}
      COMMENT "Compiling shader ${shader}"
      VERBATIM)
    list(APPEND headers ${stem}.hpp)
  endforeach()
  skylume_get_directory_id(group)
  add_custom_target(${target}_${group}_shaders DEPENDS ${headers})
  add_dependencies(${target} ${target}_${group}_shaders)
  target_include_directories(${target} PRIVATE ${skylume_BINARY_DIR}/generated)
  if(NOT TARGET skylume_shaders)
    add_custom_target(skylume_shaders)
  endif()
  add_dependencies(skylume_shaders ${target}_${group}_shaders)
endfunction()
