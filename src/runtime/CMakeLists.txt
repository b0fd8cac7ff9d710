# The static and the shared library are made from the same objects.
add_library(skylume_runtime_objects OBJECT)
skylume_target(skylume_runtime_objects)
target_include_directories(skylume_runtime_objects PRIVATE ${skylume_SOURCE_DIR}/include)
target_link_libraries(skylume_runtime_objects PRIVATE glm::glm)
set_target_properties(skylume_runtime_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

skylume_sources(skylume_runtime_objects
  context.cpp
  failure.cpp
  host_allocator.cpp
  gpu/callback_backend.cpp
  gpu/dispatch_list.cpp
)
add_subdirectory(gpu/vulkan)
add_subdirectory(gpu/opengl)
add_subdirectory(gpu/d3d11)
add_subdirectory(ibl)
add_subdirectory(lights)
add_subdirectory(sky)

add_library(skylume_runtime STATIC $<TARGET_OBJECTS:skylume_runtime_objects>)
add_library(skylume::runtime ALIAS skylume_runtime)
target_include_directories(skylume_runtime PUBLIC $<BUILD_INTERFACE:${skylume_SOURCE_DIR}/include>)
# A project that enables only C links with the C driver, which omits the C++ runtime.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES cxx_runtime)
set_target_properties(skylume_runtime PROPERTIES SKYLUME_CXX_RUNTIME "${cxx_runtime}")
list(TRANSFORM cxx_runtime REPLACE ".+" "$<$<LINK_LANGUAGE:C>:\\0>")
target_link_libraries(skylume_runtime INTERFACE ${cxx_runtime})
if(MSVC)
  # skylume_runtime.lib is the DLL's import library.
  set_target_properties(skylume_runtime PROPERTIES OUTPUT_NAME skylume_runtime_static)
endif()

add_library(skylume_runtime_shared SHARED $<TARGET_OBJECTS:skylume_runtime_objects>)
add_library(skylume::runtime_shared ALIAS skylume_runtime_shared)
target_include_directories(skylume_runtime_shared PUBLIC $<BUILD_INTERFACE:${skylume_SOURCE_DIR}/include>)
set_target_properties(skylume_runtime_shared PROPERTIES OUTPUT_NAME skylume_runtime
  VERSION ${skylume_VERSION} SOVERSION ${skylume_VERSION_MAJOR}.${skylume_VERSION_MINOR})
if(NOT PROJECT_IS_TOP_LEVEL AND NOT SKYLUME_INSTALL)
  set_target_properties(skylume_runtime_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # The user's system may have an older C++ runtime, or none. No exception or C++ object crosses the C API.
  target_link_options(skylume_runtime_shared PRIVATE -static-libstdc++ -static-libgcc $<$<BOOL:${MINGW}>:-static>
    LINKER:--gc-sections,--no-undefined)
endif()

if(WIN32)
  # With __declspec(dllexport) in the objects, every program that links the static library would export the API too.
  file(GLOB headers CONFIGURE_DEPENDS ${skylume_SOURCE_DIR}/include/skylume/runtime*.h)
  if(NOT SKYLUME_VULKAN_INCLUDE)
    list(FILTER headers EXCLUDE REGEX "_vulkan\\.h$")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(exports "LIBRARY skylume_runtime.dll\nEXPORTS\n")
  foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "\nSKYLUME_API[^(]*" functions "${text}")
    list(TRANSFORM functions REPLACE ".*[ *\n](skylume[A-Za-z0-9]+)$" "  \\1\n")
    string(APPEND exports ${functions})
  endforeach()
  file(CONFIGURE OUTPUT skylume_runtime.def CONTENT "${exports}")
  target_sources(skylume_runtime_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/skylume_runtime.def)
  set_target_properties(skylume_runtime_shared PROPERTIES PREFIX "")
elseif(NOT APPLE)
  target_link_options(skylume_runtime_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(skylume_runtime_shared PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
