find_package(glfw3 REQUIRED GLOBAL)
skylume_import(imgui imgui.h)
target_link_libraries(skylume_app PRIVATE glfw skylume::imgui $<$<PLATFORM_ID:Windows>:imm32>)
# Only Debian ships stb as a library, and its Dear ImGui links against it.
find_library(SKYLUME_STB_LIBRARY stb)
if(SKYLUME_STB_LIBRARY)
  target_link_libraries(skylume_app PRIVATE ${SKYLUME_STB_LIBRARY})
endif()
target_include_directories(skylume_app SYSTEM PRIVATE ${SKYLUME_VULKAN_INCLUDE})
skylume_shaders(skylume_app viewer/gui.vert viewer/gui.frag viewer/blit.frag)
skylume_sources(skylume_app
  camera_motion.cpp
  playback.cpp
  sky_edits.cpp
  viewer.cpp
  viewer_state.cpp
  session/file_watcher.cpp
  session/session.cpp
  session/sky_file.cpp
  ui/gui.cpp
  ui/keyboard.cpp
  ui/panel.cpp
  ui/panel_clouds.cpp
  ui/panel_file.cpp
  ui/panel_light.cpp
  ui/panel_pitfalls.cpp
  ui/panel_planet.cpp
  ui/panel_readout.cpp
  ui/panel_sky.cpp
  ui/panel_view.cpp
  ui/theme.cpp
  ui/viewport_overlay.cpp
  ui/widgets.cpp
  viewport/compositor.cpp
  viewport/dynamic_resolution.cpp
  viewport/viewport.cpp
  viewport/viewport_layer.cpp
)
# Excluded from the unity build, because it includes windows.h.
target_sources(skylume_app PRIVATE window.cpp)
