skylume_sources(skylume_runtime_objects
  gl_functions.cpp
  gl_state_guard.cpp
  opengl_backend.cpp
  opengl_exports.cpp
)
