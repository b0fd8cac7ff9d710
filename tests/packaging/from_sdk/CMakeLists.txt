# An outside project in C alone that links the static runtime of an installed package. tests/packaging/sdk builds it.
cmake_minimum_required(VERSION 4.4)
project(from_sdk C)

find_package(skylume REQUIRED)
add_executable(runtime_user ../runtime_user.c)
target_link_libraries(runtime_user PRIVATE skylume::runtime)
