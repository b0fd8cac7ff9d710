# A simulated engine with injectable skybox faults. The program's tests and bench_diagnose use it too.
add_library(skylume_test_engine STATIC)
skylume_target(skylume_test_engine)
skylume_sources(skylume_test_engine
  seeded_cases.cpp
  simulated_engine.cpp
)
target_include_directories(skylume_test_engine PUBLIC ${skylume_SOURCE_DIR}/tests)
target_link_libraries(skylume_test_engine PUBLIC skylume::core glm::glm)

skylume_test(skylume_test_engine
  findings_test.cpp
  probe_test.cpp
  screenshots_test.cpp
)
