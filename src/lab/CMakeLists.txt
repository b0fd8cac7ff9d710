find_package(nlohmann_json REQUIRED GLOBAL)
target_link_libraries(skylume_render PRIVATE nlohmann_json::nlohmann_json)

skylume_sources(skylume_render
  falloff_plot.cpp
  html_report.cpp
  lab.cpp
  light_experiments.cpp
  report.cpp
  sky_experiments.cpp
)
