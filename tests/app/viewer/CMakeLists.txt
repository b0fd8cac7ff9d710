skylume_test(skylume_app
  camera_motion_test.cpp
  dynamic_resolution_test.cpp
  playback_test.cpp
  session_test.cpp
  sky_edits_test.cpp
)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  find_package(X11 REQUIRED)
  skylume_sources(${test_target} virtual_display.cpp window_test.cpp)
  # Excluded from the unity build, which Xlib's macros would break.
  target_sources(${test_target} PRIVATE x11_desktop.cpp)
  target_link_libraries(${test_target} PRIVATE X11::X11)
  target_compile_definitions(${test_target} PRIVATE SKYLUME_PROGRAM="$<TARGET_FILE:skylume>")
  add_dependencies(${test_target} skylume)
endif()
