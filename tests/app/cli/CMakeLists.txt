skylume_test(skylume_app
  bake_command_test.cpp
  cubemap_commands_test.cpp
  diagnose_command_test.cpp
  limits_test.cpp
  manual_test.cpp
  option_audit_test.cpp
  program_test.cpp
  render_command_test.cpp
)
target_link_libraries(${test_target} PRIVATE skylume_test_engine)

if(NOT WIN32)
  add_test(NAME shell COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shell_test $<TARGET_FILE:skylume>)
  add_test(NAME no_driver COMMAND skylume render debug --frames 1)
  set_tests_properties(no_driver PROPERTIES
    ENVIRONMENT VK_DRIVER_FILES=missing.json PASS_REGULAR_EXPRESSION "packages libvulkan1 and mesa-vulkan-drivers")
endif()

# A sanitizer needs terabytes of address space.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  add_test(NAME memory_cap COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/memory_cap_test $<TARGET_FILE:skylume>)
endif()
