skylume_sources(skylume_render
  save_day.cpp
)
