skylume_test(skylume::render
  backends_test.cpp
)
# Vulkan's validation layers are unavailable under Wine.
set_tests_properties(backends PROPERTIES ENVIRONMENT "")
