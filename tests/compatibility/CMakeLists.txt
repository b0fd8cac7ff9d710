skylume_test(skylume::render
  stored_files_test.cpp
)
target_link_libraries(${test_target} PRIVATE nlohmann_json::nlohmann_json)
