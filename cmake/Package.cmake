# `cpack` makes a .zip of the program on Windows, and a .deb of the program and the library elsewhere.
set(CPACK_PACKAGE_CONTACT "The Skylume project")
set(CPACK_PACKAGE_DESCRIPTION "Converts, repairs, bakes and renders skies, as a program and as a C++ library.")
set(CPACK_STRIP_FILES ON)

file(STRINGS tools/packages.txt libraries REGEX "-dev$")
list(FILTER libraries EXCLUDE REGEX "benchmark|gmock|gtest|x11")

if(WIN32)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME skylume-${PROJECT_VERSION}-windows-x64)
  # A static library is of use only with the compiler and the dependencies that built it.
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} skylume program /)

  skylume_install_licences(PACKAGES ${libraries} libimath-dev libstdc++6 mingw-w64-common zlib1g PORTS *
    OPTIONS COMPONENT program)
else()
  set(CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The program loads Vulkan when it first draws, which dpkg-shlibdeps cannot see.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
  # Only those who link the library need these.
  list(FILTER libraries EXCLUDE REGEX "cli11|glfw|imgui|vulkan")
  list(JOIN libraries ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
endif()

include(CPack)
