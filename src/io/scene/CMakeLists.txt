target_link_libraries(skylume_render PRIVATE tomlplusplus::tomlplusplus)

skylume_sources(skylume_render
  asset_resolver.cpp
  default_scene.cpp
  known_keys.cpp
  load_scene.cpp
  overrides.cpp
  presets.cpp
  scene_description.cpp
  scene_reader.cpp
  scene_writer.cpp
  table_reader.cpp
  toml_chunks.cpp
  toml_values.cpp
  validation.cpp
)

set(rows)
foreach(preset clear-noon fair-clouds golden-hour sunset overcast night storm mackerel-sky foggy-morning
    above-the-clouds ocean-sunset blue-hour moonlit-night mars)
  set(file ${skylume_SOURCE_DIR}/examples/scenes/${preset}.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(APPEND rows "{\"${preset}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${skylume_BINARY_DIR}/generated/presets.inc CONTENT "@rows@" @ONLY)
