# The language level, warnings and private include path that all of our targets share.
function(skylume_target target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_include_directories(${target} PRIVATE ${skylume_SOURCE_DIR}/src ${skylume_SOURCE_DIR}/shaders)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP COMPILE_WARNING_AS_ERROR ${SKYLUME_WERROR})
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN UNICODE _UNICODE)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /permissive- /utf-8)
  else()
    # Descriptor structs are meant to be named in part, so missing initialisers are no fault.
    target_compile_options(${target} PRIVATE -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion
      -Wno-sign-conversion "$<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast;-Wnon-virtual-dtor>" -Wno-missing-field-initializers)
    # In a unity build GCC takes each source file for a header, and so objects to its file-local types.
    target_compile_options(${target} PRIVATE $<$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<BOOL:${CMAKE_UNITY_BUILD}>>:-Wno-subobject-linkage>)
  endif()
endfunction()

# Gives TARGET the header cmake/pch/NAME.hpp, which is precompiled once for each value of the further arguments.
# Those are compile options, and TARGET gets them too.
function(skylume_use_pch target name)
  string(MAKE_C_IDENTIFIER "skylume_pch_${name}${ARGN}" pch_target)
  if(NOT TARGET ${pch_target})
    file(CONFIGURE OUTPUT ${skylume_BINARY_DIR}/empty.cpp CONTENT "")
    add_library(${pch_target} OBJECT EXCLUDE_FROM_ALL ${skylume_BINARY_DIR}/empty.cpp)
    skylume_target(${pch_target})
    target_compile_options(${pch_target} PRIVATE ${ARGN})
    target_link_libraries(${pch_target} PRIVATE glm::glm $<$<STREQUAL:${name},tests>:GTest::gtest>)
    target_precompile_headers(${pch_target} PRIVATE ${skylume_SOURCE_DIR}/cmake/pch/${name}.hpp)
  endif()
  target_compile_options(${target} PRIVATE ${ARGN})
  target_precompile_headers(${target} REUSE_FROM ${pch_target})
  # By default ccache stores nothing that uses a precompiled header.
  set_target_properties(${target} ${pch_target} PROPERTIES CXX_COMPILER_LAUNCHER "")
endfunction()

# Sets RESULT to an identifier for the current source directory, such as src_io_sky.
function(skylume_get_directory_id result)
  file(RELATIVE_PATH directory ${skylume_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(MAKE_C_IDENTIFIER ${directory} ${result})
  return(PROPAGATE ${result})
endfunction()

# Adds source files. A unity build joins those of one CMakeLists.txt, which parses each heavy header once.
# Highway kernels (*_simd.cpp) include themselves once per instruction set and so stay apart.
function(skylume_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  set(joined ${ARGN})
  list(FILTER joined EXCLUDE REGEX "_simd\\.cpp$")
  skylume_get_directory_id(group)
  set_source_files_properties(${joined} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
  if(SKYLUME_PRECOMPILE_HEADERS)
    # The kernels compile quickly, and would take most of the tests' time if they were not optimized.
    list(FILTER ARGN INCLUDE REGEX "_simd\\.cpp$")
    foreach(kernel IN LISTS ARGN)
      set_source_files_properties(${kernel} TARGET_DIRECTORY ${target}
        PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
    endforeach()
  endif()
endfunction()
