skylume_sources(skylume_core
  bytes.cpp
  memory.cpp
  parallel.cpp
  rotation.cpp
  text.cpp
  tone_map_simd.cpp
  utf8.cpp
)
# GCC does not vectorize a conditional expression that may raise a floating-point exception.
set_source_files_properties(tone_map_simd.cpp TARGET_DIRECTORY skylume_core
  PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math>)
