skylume_test(skylume::core
  outputs_test.cpp
)
