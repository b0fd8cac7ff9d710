find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
skylume_test(skylume::runtime
  context_test.cpp
  egl_context.cpp
  passes_test.cpp
  scenarios_test.cpp
)
target_link_libraries(${test_target} PRIVATE skylume_runtime_scenarios OpenGL::OpenGL OpenGL::EGL)
