skylume_test(skylume::core
  engine_export_test.cpp
)
