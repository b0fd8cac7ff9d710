# A separate executable, because it replaces operator new and gpu::vulkan::openLoader.
skylume_test(skylume_app
  device_test.cpp
  failing_driver.cpp
  memory_test.cpp
  ../app/viewer/virtual_display.cpp
)
target_include_directories(${test_target} SYSTEM PRIVATE ${SKYLUME_VULKAN_INCLUDE})
