skylume_test(skylume::runtime
  d3d11_backend_test.cpp
  scenarios_test.cpp
)
target_link_libraries(${test_target} PRIVATE skylume_runtime_scenarios d3d11)
# Wine reports a GeForce GTX 1080, so that the runtime runs the passes that it would on a GPU. Without csmt, Wine has no
# thread that spins while llvmpipe works.
set_property(TEST runtime/d3d11 APPEND PROPERTY ENVIRONMENT
  "WINE_D3D_CONFIG=csmt=0,VideoPciVendorID=0x10de,VideoPciDeviceID=0x1b80")

# The OpenGL game needs a header that only MinGW has.
if(MINGW)
  find_package(Python3 REQUIRED)
  # With the target Python3::Interpreter, CMake would run Python under Wine.
  add_test(NAME game/d3d11 COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/game_d3d11_test.py
    $<TARGET_FILE:game_d3d11> $<TARGET_FILE:game_opengl> ${CMAKE_CROSSCOMPILING_EMULATOR})
  set_tests_properties(game/d3d11 PROPERTIES ENVIRONMENT WINE_D3D_CONFIG=csmt=0)
endif()
