# Only the fuzz preset can link it, but clang-tidy reads it in every build.
add_executable(fuzz_parsers EXCLUDE_FROM_ALL parsers.cpp)
skylume_target(fuzz_parsers)
target_link_libraries(fuzz_parsers PRIVATE skylume::render skylume_test_support)
target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)

add_executable(fuzz_metadata_seeds EXCLUDE_FROM_ALL metadata_seeds.cpp)
skylume_target(fuzz_metadata_seeds)
target_link_libraries(fuzz_metadata_seeds PRIVATE skylume::lcms2 skylume_test_support)
