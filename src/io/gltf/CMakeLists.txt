if(TARGET TinyGLTF::TinyGLTF)
  target_link_libraries(skylume_render PRIVATE TinyGLTF::TinyGLTF)
else()
  # Outside Debian, as in vcpkg, tinygltf is header-only and must be compiled here.
  find_path(SKYLUME_TINYGLTF_INCLUDE tiny_gltf.h REQUIRED)
  file(CONFIGURE OUTPUT tiny_gltf.cpp CONTENT "#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
  target_sources(skylume_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tiny_gltf.cpp)
  target_include_directories(skylume_render SYSTEM PRIVATE ${SKYLUME_TINYGLTF_INCLUDE})
  target_compile_definitions(skylume_render PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
endif()
skylume_sources(skylume_render
  accessors.cpp
  document.cpp
  load_model.cpp
  materials.cpp
  nodes.cpp
  preparser.cpp
  primitives.cpp
  punctual_lights.cpp
  tangent_space.cpp
  uri_resolver.cpp
)
