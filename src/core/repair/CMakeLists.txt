skylume_sources(skylume_core
  arrangement_search.cpp
  arrangement_solver.cpp
  check.cpp
  check_image.cpp
  line_detection.cpp
  thumbnail.cpp
)
