target_link_libraries(skylume_core PRIVATE JPEG::JPEG OpenEXR::OpenEXR PNG::PNG pugixml::pugixml
  skylume::deflate skylume::webp)

skylume_sources(skylume_core
  bmp.cpp
  deflate.cpp
  exif.cpp
  exr_chunks.cpp
  exr_metadata.cpp
  exr_reader.cpp
  exr_writer.cpp
  gain_map_metadata.cpp
  image_io.cpp
  integer_pixels.cpp
  jpeg.cpp
  jpeg_metadata.cpp
  planar_simd.cpp
  png.cpp
  png_metadata.cpp
  radiance.cpp
  radiance_header.cpp
  sky_mark.cpp
  tga.cpp
  webp.cpp
  xmp.cpp
)
