add_executable(game_d3d11 device.c main.c win32_window.c)
target_link_libraries(game_d3d11 PRIVATE game_common d3d11 dxguid)
target_compile_definitions(game_d3d11 PRIVATE COBJMACROS)
# clang-tidy needs a compile command for each file.
set_target_properties(game_d3d11 PROPERTIES UNITY_BUILD OFF)

# vkd3d-compiler has one include directory, which is Skylume's, so the game's own includes are expanded here.
file(READ scene.hlsl source)
foreach(name scene_constants.h common.hlsli landscape.hlsli town.hlsli scene.hlsli)
  set(include ../shaders/${name})
  file(READ ${include} text)
  string(REPLACE "#include \"${include}\"" "${text}" source "${source}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scene.hlsl ${include})
endforeach()
file(CONFIGURE OUTPUT scene.hlsl CONTENT "@source@" @ONLY)

# Each entry point becomes a header that defines a byte array of the same name.
skylume_compile_hlsl(game_d3d11 ${CMAKE_CURRENT_BINARY_DIR}/scene.hlsl vs_5_0 runVertexShader)
skylume_compile_hlsl(game_d3d11 ${CMAKE_CURRENT_BINARY_DIR}/scene.hlsl ps_5_0 runPixelShader)
