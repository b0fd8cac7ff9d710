function(skylume_library name)
  add_library(skylume_${name} STATIC)
  add_library(skylume::${name} ALIAS skylume_${name})
  skylume_target(skylume_${name})
  target_include_directories(skylume_${name} PUBLIC $<BUILD_INTERFACE:${skylume_SOURCE_DIR}/include>)
  target_link_libraries(skylume_${name} PRIVATE glm::glm TBB::tbb)
  if(SKYLUME_PRECOMPILE_HEADERS)
    skylume_use_pch(skylume_${name} library)
  endif()
endfunction()

if(SKYLUME_RENDER OR SKYLUME_RUNTIME_ONLY)
  add_subdirectory(runtime)
endif()
if(SKYLUME_RUNTIME_ONLY)
  return()
endif()

skylume_library(core)
target_link_libraries(skylume_core PRIVATE hwy::hwy Imath::Imath)
foreach(directory
    base
    core/image core/color core/cubemap core/ibl core/repair core/diagnose
    io/files io/codecs io/containers io/sky io/export)
  add_subdirectory(${directory})
endforeach()

if(SKYLUME_RENDER)
  skylume_library(render)
  target_link_libraries(skylume_render PUBLIC skylume::core skylume::runtime)
  foreach(directory io/gltf io/scene render/gpu render render/sky render/export verify lab)
    add_subdirectory(${directory})
  endforeach()
endif()
