find_package(benchmark REQUIRED)

# The baselines get every advantage: they are compiled for this very processor.
add_library(census_baselines STATIC baselines.cpp baselines_cover.cpp baselines_frogs.cpp
  baselines_paths.cpp)
census_target_defaults(census_baselines)
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag("-march=native -mprefer-vector-width=512" CENSUS_HAS_WIDE_NATIVE)
if(CENSUS_HAS_WIDE_NATIVE)
  target_compile_options(census_baselines PRIVATE -march=native -mprefer-vector-width=512)
endif()

add_executable(census_benchmarks choices.cpp compare.cpp cover.cpp graphs.cpp growth.cpp jobs.cpp
  models.cpp peers.cpp python.cpp queens.cpp recount.cpp suite.cpp sweeps.cpp tables.cpp uts.cpp
  workloads.cpp)
target_compile_definitions(census_benchmarks PRIVATE
  CENSUS_BUILD_DIR="${PROJECT_BINARY_DIR}" CENSUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
census_target_defaults(census_benchmarks)
set_target_properties(census_baselines census_benchmarks PROPERTIES UNITY_BUILD OFF)
target_link_libraries(census_benchmarks PRIVATE
  census::cli census::enumerators census_baselines benchmark::benchmark_main OpenSSL::Crypto)
add_dependencies(census_benchmarks census_product)

find_path(GECODE_INCLUDE_DIR gecode/minimodel.hh)
if(GECODE_INCLUDE_DIR)
  add_executable(census_gecode peers/gecode.cpp)
  census_target_defaults(census_gecode)
  target_link_libraries(census_gecode PRIVATE gecodesearch gecodeminimodel gecodeint gecodekernel gecodesupport)
  add_executable(census_gecode_flatzinc peers/gecode_flatzinc.cpp)
  census_target_defaults(census_gecode_flatzinc)
  target_link_libraries(census_gecode_flatzinc PRIVATE
    gecodeflatzinc gecodedriver gecodesearch gecodeint gecodekernel gecodesupport)
  add_dependencies(census_benchmarks census_gecode census_gecode_flatzinc)
endif()

foreach(workload pentominoes langford-12 queens-14 dominoes-8 dominoes-22 dominoes-24)
  string(REPLACE "-" ";" arguments ${workload})
  add_custom_command(OUTPUT ${workload}.dlx
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/cover-workload ${arguments} > ${workload}.dlx
    DEPENDS ${PROJECT_SOURCE_DIR}/scripts/cover-workload)
  target_sources(census_benchmarks PRIVATE ${workload}.dlx)
endforeach()

add_custom_command(OUTPUT josephus.txt COMMAND census table josephus --n 1..1e7 --output josephus.txt)
add_custom_command(OUTPUT josephus-rows.csv
  COMMAND census table josephus --n 1..1e7 --format csv --output josephus-rows.csv)
add_custom_command(OUTPUT josephus-grid.csv
  COMMAND census table josephus --n 1..1e5 --step 1..100 --layout grid --format csv --output josephus-grid.csv)
target_sources(census_benchmarks PRIVATE josephus.txt josephus-rows.csv josephus-grid.csv)
