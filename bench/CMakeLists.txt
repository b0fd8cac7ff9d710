# skylume_bench(NAME LIBRARY files...) makes bench_NAME, which only `ninja bench_NAME` builds.
function(skylume_bench name library)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${ARGN})
  skylume_target(bench_${name})
  target_link_libraries(bench_${name} PRIVATE ${library} glm::glm)
endfunction()

skylume_bench(bake skylume::core bake.cpp)

skylume_bench(lights skylume::render lights.cpp)

skylume_bench(prefilter skylume::render prefilter.cpp)

skylume_bench(repair skylume::core repair_rates.cpp)

skylume_bench(shadows skylume::render shadows.cpp)

skylume_bench(skies skylume::render skies.cpp)

if(TARGET skylume_vulkan_harness)
  skylume_bench(runtime skylume_vulkan_harness)
  target_link_libraries(bench_runtime PRIVATE skylume::render)
  skylume_sources(bench_runtime
    runtime.cpp
    runtime/gpu_timer.cpp
    runtime/options.cpp
    runtime/prefilter.cpp
    runtime/quality_check.cpp
    runtime/sky_timing.cpp
    runtime/trace.cpp
    runtime/workload.cpp
  )
endif()

skylume_bench(codecs skylume::core codecs.cpp)
target_link_libraries(bench_codecs PRIVATE skylume::stb skylume::webp OpenEXR::OpenEXR TBB::tbb)
skylume_bench(calls skylume::core calls.cpp)
skylume_bench(color skylume_test_support color.cpp)
target_link_libraries(bench_color PRIVATE skylume::lcms2)

find_library(SKYLUME_FILAMENT filament)
find_library(SKYLUME_FILAMENT_BACKEND filament_backend)
find_library(SKYLUME_FILAMENT_UTILS filament_utils)
find_path(SKYLUME_FILAMENT_INCLUDE filament/Engine.h PATH_SUFFIXES filament-1.9)
find_program(SKYLUME_MATC matc)
if(SKYLUME_FILAMENT AND SKYLUME_MATC)
  set(material ${CMAKE_CURRENT_BINARY_DIR}/floor.filamat)
  add_custom_command(OUTPUT ${material} DEPENDS filament_floor.mat
    COMMAND ${SKYLUME_MATC} -p desktop -a opengl -o ${material} ${CMAKE_CURRENT_SOURCE_DIR}/filament_floor.mat)
  skylume_bench(filament_lights skylume::render filament_lights.cpp ${material})
  target_include_directories(bench_filament_lights SYSTEM PRIVATE ${SKYLUME_FILAMENT_INCLUDE})
  target_compile_definitions(bench_filament_lights PRIVATE FLOOR_MATERIAL="${material}")
  target_link_libraries(bench_filament_lights
    PRIVATE ${SKYLUME_FILAMENT} ${SKYLUME_FILAMENT_BACKEND} ${SKYLUME_FILAMENT_UTILS})
endif()

skylume_bench(diagnose skylume_test_engine diagnose.cpp)
skylume_bench(scene_file skylume::render scene_file.cpp)

find_library(SKYLUME_ASSIMP assimp)
if(SKYLUME_ASSIMP)
  skylume_bench(models skylume::render models.cpp)
  target_link_libraries(bench_models PRIVATE ${SKYLUME_ASSIMP} skylume::stb)
endif()
