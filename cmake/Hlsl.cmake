# HLSL to DXBC, with the compiler that SKYLUME_HLSL_COMPILER names: fxc or vkd3d-compiler.
# This file is also part of the installed package.

macro(skylume_find_hlsl_compiler)
  find_program(SKYLUME_HLSL_COMPILER NAMES fxc vkd3d-compiler REQUIRED)
endmacro()

# Sets RESULT to the command line for one entry point. Both compilers look for includes in the working directory.
function(skylume_hlsl_command result)
  cmake_parse_arguments(arg "" "PROFILE;ENTRY;SOURCE;OUTPUT" "" ${ARGN})
  if(SKYLUME_HLSL_COMPILER MATCHES "vkd3d-compiler[^/]*$")
    set(options -x hlsl -b dxbc-tpf -p ${arg_PROFILE} -e ${arg_ENTRY} -o ${arg_OUTPUT})
  else()
    set(options /nologo /O3 /I . /T ${arg_PROFILE} /E ${arg_ENTRY} /Fo ${arg_OUTPUT})
    cmake_path(NATIVE_PATH arg_SOURCE arg_SOURCE)
  endif()
  set(${result} ${SKYLUME_HLSL_COMPILER} ${options} ${arg_SOURCE} PARENT_SCOPE)
endfunction()

# skylume_compile_hlsl(TARGET FILE PROFILE ENTRY...) lets FILE include "skylume.hlsli", and gives TARGET
# one header for each entry point: ENTRY.h, which holds the bytecode as an array named ENTRY.
function(skylume_compile_hlsl target source profile)
  skylume_find_hlsl_compiler()
  cmake_path(ABSOLUTE_PATH source)
  file(GLOB library ${SKYLUME_SHADER_DIR}/*.hlsli)
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${target}_hlsl)
  file(MAKE_DIRECTORY ${directory})
  foreach(entry IN LISTS ARGN)
    set(stem ${directory}/${entry})
    skylume_hlsl_command(command PROFILE ${profile} ENTRY ${entry} SOURCE ${source} OUTPUT ${stem}.dxbc)
    add_custom_command(OUTPUT ${stem}.h
      COMMAND ${command}
      COMMAND ${CMAKE_COMMAND} -DSTEM=${stem} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedDxbc.cmake
      WORKING_DIRECTORY ${SKYLUME_SHADER_DIR}
      DEPENDS ${source} ${library}
      COMMENT "Compiling shader ${entry}"
      VERBATIM)
    target_sources(${target} PRIVATE ${stem}.h)
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${directory})
endfunction()
