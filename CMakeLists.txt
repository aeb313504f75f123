cmake_minimum_required(VERSION 3.25)
project(census VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A parallel exhaustive enumeration engine")

option(CENSUS_TESTS "Build the tests and the benchmarks" OFF)
option(CENSUS_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/dependencies.cmake)
include(cmake/library.cmake)

add_subdirectory(engine)
add_subdirectory(enumerators)
add_subdirectory(cli)

if(CENSUS_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
