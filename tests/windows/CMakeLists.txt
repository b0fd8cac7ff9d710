find_package(Python3 QUIET)
if(Python3_FOUND)
  # With the target Python3::Interpreter, CMake would run Python under Wine.
  add_test(NAME windows COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/program_test.py
    ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:skylume>)
endif()
