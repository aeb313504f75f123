# The tests run these same functions on the corpus, with any compiler.
add_library(census_fuzz_targets STATIC targets.cpp)
census_target_defaults(census_fuzz_targets COLD)
target_include_directories(census_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/fuzz)
target_link_libraries(census_fuzz_targets PUBLIC census::engine census::enumerators)

file(GLOB targets RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/corpus corpus/*)
add_custom_target(census_fuzzers)
foreach(target ${targets})
  add_executable(fuzz_${target} EXCLUDE_FROM_ALL main.cpp)
  target_compile_definitions(fuzz_${target} PRIVATE CENSUS_FUZZ_TARGET="${target}")
  target_link_libraries(fuzz_${target} PRIVATE census_fuzz_targets -fsanitize=fuzzer)
  add_dependencies(census_fuzzers fuzz_${target})
endforeach()
