skylume_test(skylume::core
  face_basis_test.cpp
  layouts_test.cpp
  resample_test.cpp
  rotation_test.cpp
)
