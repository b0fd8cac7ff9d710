skylume_test(skylume::render
  enum_names_test.cpp
  read_test.cpp
  save_test.cpp
)
