skylume_test(skylume::render
  file_test.cpp
  geometry_test.cpp
  material_test.cpp
)
