add_library(skylume_test_support STATIC)
skylume_target(skylume_test_support)
skylume_sources(skylume_test_support
  files.cpp
)
target_include_directories(skylume_test_support PUBLIC ..)
target_link_libraries(skylume_test_support PUBLIC skylume::core glm::glm GTest::gtest_main)
target_compile_definitions(skylume_test_support PRIVATE SKYLUME_SOURCE_DIR="${skylume_SOURCE_DIR}")

# A second reader and writer of images. Outside Debian, stb is headers whose user compiles them.
find_library(SKYLUME_STB_LIBRARY stb)
if(SKYLUME_STB_LIBRARY)
  skylume_import(stb stb_image.h)
else()
  find_path(SKYLUME_STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)
  file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
  add_library(skylume_stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
  target_include_directories(skylume_stb SYSTEM PUBLIC ${SKYLUME_STB_INCLUDE})
  add_library(skylume::stb ALIAS skylume_stb)
endif()
