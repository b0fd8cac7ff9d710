# Compiles SKYLUME_ALL_GLSL as OpenGL GLSL with GLSLC: without bindings as versions 330 and 450, and with all of them
# as version 450. Each time it must define the functions that SKYLUME_SHADER_DIR has for that case.
file(READ ${SKYLUME_ALL_GLSL} library)
if(library MATCHES "# *(include|version)")
  message(FATAL_ERROR "${SKYLUME_ALL_GLSL} contains ${CMAKE_MATCH_0}")
endif()

# check_shader(VERSION DEFINES INCLUDE_PATTERN)
function(check_shader version defines include_pattern)
  set(main "void main() {}\n")
  file(WRITE single_file.frag "#version ${version} core\n${defines}${library}${main}")
  execute_process(COMMAND ${GLSLC} --target-env=opengl -Werror -o single_file.spv single_file.frag
    COMMAND_ERROR_IS_FATAL ANY)

  # The compiler's own include processing is the reference for the expansion.
  file(GLOB includes ${SKYLUME_SHADER_DIR}/*.hlsli)
  list(FILTER includes INCLUDE REGEX ${include_pattern})
  list(TRANSFORM includes REPLACE ".+" "#include \"\\0\"\n")
  file(WRITE included.frag "#version ${version} core\n${defines}" ${includes} "${main}")
  foreach(name single_file included)
    execute_process(COMMAND ${GLSLC} --target-env=opengl -E ${name}.frag OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE "#line[^\n]*" "" text "${text}")
    string(REGEX MATCHALL "skylume[A-Z][A-Za-z0-9]*" ${name}_identifiers "${text}")
  endforeach()
  list(REMOVE_ITEM included_identifiers ${single_file_identifiers})
  if(included_identifiers OR NOT single_file_identifiers)
    message(FATAL_ERROR "${SKYLUME_ALL_GLSL} as version ${version} lacks: ${included_identifiers}")
  endif()
endfunction()

check_shader(330 "" "/skylume\\.hlsli$")
check_shader(450 "" "/skylume\\.hlsli$")

string(REGEX MATCHALL "SKYLUME_[A-Z_]+_BINDING" macros "${library}")
list(REMOVE_DUPLICATES macros)
list(FILTER macros EXCLUDE REGEX "_FIRST_BINDING$")
set(defines "")
foreach(macro IN LISTS macros)
  list(FIND macros ${macro} binding)
  string(APPEND defines "#define ${macro} binding = ${binding}\n")
endforeach()
check_shader(450 "${defines}" "/(skylume|sky|lights)\\.hlsli$")
