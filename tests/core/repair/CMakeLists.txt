skylume_test(skylume::core
  repair_test.cpp
)
