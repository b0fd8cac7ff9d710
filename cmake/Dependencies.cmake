# The libraries that skylume::core and skylume::render link. The build and the installed package both use this.

# Makes skylume::NAME for a library that has no CMake package on Debian 12.
function(skylume_import name header)
  if(TARGET skylume::${name})
    return()
  endif()
  string(TOUPPER SKYLUME_${name} variable)
  find_library(${variable}_LIBRARY NAMES ${name} lib${name} ${name}static ${name}_static REQUIRED)
  find_path(${variable}_INCLUDE ${header} PATH_SUFFIXES ${name} REQUIRED)
  add_library(skylume::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(skylume::${name} PROPERTIES
    IMPORTED_LOCATION ${${variable}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${variable}_INCLUDE})
endfunction()

macro(skylume_find_core_dependencies)
  foreach(skylume_package Threads glm hwy Imath JPEG OpenEXR PNG pugixml TBB)
    find_package(${skylume_package} REQUIRED)
  endforeach()
  skylume_import(deflate libdeflate.h)
  skylume_import(lcms2 lcms2.h)
  skylume_import(webp webp/decode.h)
  # Since version 1.3, a static libwebp's encoder needs this library too.
  find_library(SKYLUME_SHARPYUV_LIBRARY NAMES sharpyuv libsharpyuv)
  if(SKYLUME_SHARPYUV_LIBRARY)
    set_target_properties(skylume::webp PROPERTIES INTERFACE_LINK_LIBRARIES ${SKYLUME_SHARPYUV_LIBRARY})
  endif()
  skylume_import(zstd zstd.h)
endmacro()

macro(skylume_find_render_dependencies)
  find_package(nlohmann_json REQUIRED)
  find_package(TinyGLTF QUIET)
  find_package(tomlplusplus REQUIRED)
endmacro()
