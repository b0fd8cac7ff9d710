# A separate executable, because it replaces operator new.
skylume_test(skylume::runtime
  arguments_test.cpp
  dispatch_contract.cpp
  dispatches_test.cpp
  lights_test.cpp
  memory_test.cpp
  mock_backend.cpp
)

add_library(runtime_headers_as_c OBJECT headers.c)
target_link_libraries(runtime_headers_as_c PRIVATE skylume::runtime)
target_include_directories(runtime_headers_as_c SYSTEM PRIVATE ${SKYLUME_VULKAN_INCLUDE})
set_target_properties(runtime_headers_as_c PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ON)
if(NOT MSVC)
  target_compile_options(runtime_headers_as_c PRIVATE -Wall -Wextra -pedantic -Wstrict-prototypes)
endif()
add_dependencies(${test_target} runtime_headers_as_c)
