# The target `sdk` archives the install component `runtime`, as a .zip for Windows and a .tar.gz elsewhere.
block()
  string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} platform)
  string(REGEX REPLACE "x86_64|amd64" x64 platform ${platform})
  set(name skylume-sdk-${PROJECT_VERSION}-${platform})
  set(staging_directory ${PROJECT_BINARY_DIR}/sdk_staging)
  set(linked_packages libglm-dev libstdc++6)
  if(WIN32)
    set(tar_arguments cf ${PROJECT_BINARY_DIR}/${name}.zip --format=zip)
    list(APPEND linked_packages mingw-w64-common)
  else()
    set(tar_arguments czf ${PROJECT_BINARY_DIR}/${name}.tar.gz)
  endif()
  skylume_install_licences(PACKAGES ${linked_packages} PORTS glm OPTIONS COMPONENT runtime EXCLUDE_FROM_ALL)

  add_custom_target(sdk
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${staging_directory}
    COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --config $<CONFIG> --component runtime --strip
      --prefix ${staging_directory}/${name}
    COMMAND ${CMAKE_COMMAND} -E chdir ${staging_directory} ${CMAKE_COMMAND} -E tar ${tar_arguments} ${name}
    COMMENT "Archiving ${name}"
    VERBATIM)
  add_dependencies(sdk skylume_runtime skylume_runtime_shared)
endblock()
