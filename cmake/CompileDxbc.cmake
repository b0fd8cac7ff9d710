# Writes STEM.dxbc from STEM.spv: SPIRV-Cross makes HLSL, and fxc or vkd3d-compiler compiles it.
include(${CMAKE_CURRENT_LIST_DIR}/Hlsl.cmake)

function(translate)
  execute_process(COMMAND ${SPIRV_CROSS} --hlsl --shader-model 50 ${ARGN} ${STEM}.spv
    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\r" "" text "${text}")
  set(hlsl "${text}" PARENT_SCOPE)
endfunction()

if(SKYLUME_HLSL_COMPILER MATCHES "vkd3d-compiler[^/]*$")
  # Version 2.1 merges conversions of one value even if their result types differ, so that float(x) beside uint(x)
  # gives wrong numbers. Here each conversion becomes a statement of its own, and each result type gets an operand
  # that is equal in value but that the compiler does not know to be the same.
  translate(--force-temporary)
  string(REGEX REPLACE " = (float[234]?)\\(([^,;]*)\\);" " = \\1(max(\\2, \\2));" hlsl "${hlsl}")
  string(REGEX REPLACE " = (uint[234]?)\\(([^,;]*)\\);" " = \\1(min(\\2, \\2));" hlsl "${hlsl}")
  # It would also spend minutes trying to unroll loops.
  string(REGEX REPLACE "(\n +)(for \\(|while \\(|do\n)" "\\1[loop] \\2" hlsl "${hlsl}")
else()
  translate()
  # fxc rejects a barrier in a loop if a divergent inner loop precedes it. Those that run N times or not at all are unrolled.
  string(REGEX MATCHALL "uint _[0-9]+ = _[0-9]+ \\? [0-9]u : 0u" counts "${hlsl}")
  foreach(count IN LISTS counts)
    string(REGEX MATCH "(_[0-9]+) .* ([0-9])u : 0u" count "${count}")
    string(REGEX REPLACE "for \\([^;]*; _[0-9]+ < ${CMAKE_MATCH_1};" "[unroll(${CMAKE_MATCH_2})] \\0" hlsl "${hlsl}")
  endforeach()
endif()

# Direct3D links stages by register, not by name, and hands registers out in order of declaration. So that any
# fragment shader fits a vertex shader as it does in Vulkan, the position comes first and each location fills one
# whole register after it, used or not.
function(align_varyings direction)
  string(TOLOWER stage_${direction} variable)
  if(NOT hlsl MATCHES "struct SPIRV_Cross_${direction}\n{\n([^}]*)}")
    return()
  endif()
  set(original "${CMAKE_MATCH_0}")
  set(rest "${CMAKE_MATCH_1}")
  set(members "    float4 unusedPosition : SV_Position;\n")
  if(rest MATCHES "[^\n]* : SV_Position;\n")
    set(members "${CMAKE_MATCH_0}")
    string(REPLACE "${members}" "" rest "${rest}")
  endif()
  foreach(location RANGE 30)
    if(NOT rest MATCHES "TEXCOORD")
      break()
    elseif(rest MATCHES "([^\n]* )(float|int|uint)([234]?) ([A-Za-z0-9_]+) : TEXCOORD${location};\n")
      set(name ${CMAKE_MATCH_4})
      set(width ${CMAKE_MATCH_3} 1)
      list(GET width 0 width)
      string(SUBSTRING xyzw 0 ${width} swizzle)
      string(APPEND members "${CMAKE_MATCH_1}${CMAKE_MATCH_2}4 ${name} : TEXCOORD${location};\n")
      string(REPLACE "${CMAKE_MATCH_0}" "" rest "${rest}")
      string(REGEX REPLACE "(${variable}\\.${name})([ ;])" "\\1.${swizzle}\\2" hlsl "${hlsl}")
    else()
      string(APPEND members "    float4 unused${location} : TEXCOORD${location};\n")
    endif()
  endforeach()
  if(rest MATCHES "TEXCOORD")
    message(FATAL_ERROR "${STEM}: only scalars and vectors can pass between stages, not\n${rest}")
  endif()
  string(REPLACE "${original}" "struct SPIRV_Cross_${direction}\n{\n${members}${rest}}" hlsl "${hlsl}")
  string(REPLACE "SPIRV_Cross_Output ${variable};" "SPIRV_Cross_Output ${variable} = (SPIRV_Cross_Output)0;" hlsl "${hlsl}")
  set(hlsl "${hlsl}" PARENT_SCOPE)
endfunction()

if(STEM MATCHES "_vert$")
  set(profile vs_5_0)
  align_varyings(Output)
elseif(STEM MATCHES "_frag$")
  set(profile ps_5_0)
  align_varyings(Input)
else()
  set(profile cs_5_0)
endif()

# Direct3D has no specialisation constants, so `variant` comes from the register that gpu::d3d11::Binder fills.
file(WRITE ${STEM}.hlsl "cbuffer Variant : register(b13) { uint2 variantBits; };\n"
  "#define SPIRV_CROSS_CONSTANT_ID_0 variantBits.x\n#define SPIRV_CROSS_CONSTANT_ID_1 variantBits.y\n${hlsl}")

skylume_hlsl_command(command PROFILE ${profile} ENTRY main SOURCE ${STEM}.hlsl OUTPUT ${STEM}.dxbc)
# Warnings about generated code help nobody, so the compiler is heard only when it fails.
execute_process(COMMAND ${command} TIMEOUT 1200 RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "${STEM}.hlsl: ${status}\n${log}")
endif()
