# What `cmake --install` writes. All paths in it are relative, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/skylume)
set(shader_directory ${CMAKE_INSTALL_DATADIR}/skylume/shaders)

configure_package_config_file(cmake/skylumeConfig.cmake.in skylumeConfig.cmake
  INSTALL_DESTINATION ${package_directory} PATH_VARS shader_directory)
write_basic_package_version_file(skylumeConfigVersion.cmake COMPATIBILITY SameMinorVersion)

# skylume_install_libraries(EXPORT_SET COMPONENT NAME...) installs the targets skylume_NAME as skylume::NAME.
function(skylume_install_libraries export_set component)
  foreach(name IN LISTS ARGN)
    set_target_properties(skylume_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS skylume_${name} EXPORT ${export_set} COMPONENT ${component}
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
  install(EXPORT ${export_set} NAMESPACE skylume:: DESTINATION ${package_directory} COMPONENT ${component})
  install(FILES ${PROJECT_BINARY_DIR}/skylumeConfig.cmake ${PROJECT_BINARY_DIR}/skylumeConfigVersion.cmake
    cmake/EmbedDxbc.cmake cmake/Hlsl.cmake DESTINATION ${package_directory} COMPONENT ${component})
endfunction()

function(skylume_install_shaders component)
  install(DIRECTORY shaders/skylume/ DESTINATION ${shader_directory} COMPONENT ${component})
  install(FILES ${SKYLUME_ALL_GLSL} DESTINATION ${shader_directory} COMPONENT ${component})
endfunction()

# Installs the licences of statically linked dependencies: those of the vcpkg PORTS (a glob) in a vcpkg build, and
# otherwise those of the Debian PACKAGES. OPTIONS go to install().
function(skylume_install_licences)
  cmake_parse_arguments(arg "" PORTS "PACKAGES;OPTIONS" ${ARGN})
  if(VCPKG_TARGET_TRIPLET)
    file(GLOB licences ${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET}/share/${arg_PORTS}/copyright)
  else()
    list(TRANSFORM arg_PACKAGES REPLACE ".+" "/usr/share/doc/\\0/copyright" OUTPUT_VARIABLE licences)
  endif()
  foreach(licence IN LISTS licences)
    string(REGEX REPLACE ".*/([^/]+)/copyright" "\\1.txt" name ${licence})
    install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${name} OPTIONAL ${arg_OPTIONS})
  endforeach()
endfunction()

function(skylume_install_pkg_config)
  set(directory ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${directory} OUTPUT_VARIABLE relative_prefix)
  file(RELATIVE_PATH relative_library_directory ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH relative_include_directory ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(RELATIVE_PATH relative_shader_directory ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_DATADIR}/skylume/shaders)
  get_property(private_libraries TARGET skylume_runtime PROPERTY SKYLUME_CXX_RUNTIME)
  list(TRANSFORM private_libraries PREPEND -l)
  list(JOIN private_libraries " " private_libraries)
  configure_file(cmake/skylume_runtime.pc.in skylume_runtime.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/skylume_runtime.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
    COMPONENT runtime)
endfunction()

# The component `runtime` is complete by itself, so it repeats some files of `library` and `program`.
if(TARGET skylume_runtime)
  skylume_install_libraries(runtime runtime runtime runtime_shared)
  skylume_install_shaders(runtime)
  skylume_install_pkg_config()
  install(DIRECTORY include/skylume TYPE INCLUDE COMPONENT runtime FILES_MATCHING PATTERN "runtime*.h")
  if(WIN32)
    install(FILES ${PROJECT_BINARY_DIR}/src/runtime/skylume_runtime.def TYPE LIB COMPONENT runtime)
  endif()
  install(DIRECTORY examples/game DESTINATION ${CMAKE_INSTALL_DATADIR}/skylume/examples COMPONENT runtime)
  install(FILES docs/embedding.md docs/runtime.md docs/shaders.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/docs
    COMPONENT runtime)
  install(FILES LICENSE NOTICE TYPE DOC COMPONENT runtime)
endif()
if(SKYLUME_RUNTIME_ONLY)
  return()
endif()

skylume_install_libraries(core library core)
if(SKYLUME_RENDER)
  skylume_install_libraries(render library render)
endif()
install(DIRECTORY include/skylume TYPE INCLUDE COMPONENT library FILES_MATCHING PATTERN "*.hpp")
install(FILES LICENSE NOTICE TYPE DOC COMPONENT library)
install(FILES cmake/Dependencies.cmake DESTINATION ${package_directory} COMPONENT library)

if(SKYLUME_PROGRAM)
  install(TARGETS skylume COMPONENT program)
  # ./run builds only the program, after which everything must be installable.
  add_dependencies(skylume skylume_runtime_shared)
endif()
if(TARGET d3d11_sky)
  install(TARGETS d3d11_sky COMPONENT program OPTIONAL)
endif()
if(SKYLUME_PROGRAM AND NOT WIN32)
  install(FILES app/completion/skylume DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
    COMPONENT program)
  # Under /usr, Debian's zsh looks only in the second of these.
  foreach(directory site-functions vendor-completions)
    install(FILES app/completion/_skylume DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${directory} COMPONENT program)
  endforeach()
endif()
skylume_install_shaders(program)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/skylume COMPONENT program
  REGEX "/examples/CMakeLists\\.txt$" EXCLUDE)
install(DIRECTORY docs TYPE DOC COMPONENT program)
install(FILES CHANGELOG.md LICENSE NOTICE README.md TYPE DOC COMPONENT program OPTIONAL)
