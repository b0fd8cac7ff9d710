skylume_test(skylume::render
  prefilter_test.cpp
)
