# The scene and glTF readers belong to skylume::render but use nothing of the renderer. Here they are the whole library,
# so that the sanitizers can run every reader without compiling the rest.
skylume_find_render_dependencies()
skylume_library(render)
target_link_libraries(skylume_render PUBLIC skylume::core)
target_include_directories(skylume_render PRIVATE ${skylume_BINARY_DIR}/generated)
add_subdirectory(src/io/gltf)
add_subdirectory(src/io/scene)

enable_testing()
add_subdirectory(tests)
