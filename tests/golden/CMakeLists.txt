skylume_test(skylume::render
  golden_images_test.cpp
)
