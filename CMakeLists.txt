cmake_minimum_required(VERSION 3.25)
project(census VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A parallel exhaustive enumeration engine")

option(CENSUS_TESTS "Build the tests and the benchmarks" OFF)
option(CENSUS_FUZZ "Build the libFuzzer targets; needs the preset fuzz" OFF)
option(CENSUS_WERROR "Treat compiler warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/library.cmake)

add_subdirectory(engine)
add_subdirectory(cli)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(enumerators)
  add_subdirectory(packaging)
endif()
include(cmake/install.cmake)

if(CENSUS_TESTS OR CENSUS_FUZZ)
  add_subdirectory(fuzz)
endif()
if(CENSUS_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  add_subdirectory(examples EXCLUDE_FROM_ALL)
endif()
