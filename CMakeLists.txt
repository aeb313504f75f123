cmake_minimum_required(VERSION 3.25)
project(census VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "A parallel exhaustive enumeration engine")

option(CENSUS_TESTS "Build the tests and the benchmarks" OFF)
option(CENSUS_FUZZ "Build the libFuzzer targets; needs the preset fuzz" OFF)
option(CENSUS_PYTHON "Require the Python module, which is otherwise built only if pybind11 is there" OFF)
option(CENSUS_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  find_program(CENSUS_CCACHE ccache)
  if(CENSUS_CCACHE)
    # Without these settings ccache declines whatever uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_DEPEND=1
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CENSUS_CCACHE})
    add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  endif()
endif()

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/library.cmake)

if(PROJECT_IS_TOP_LEVEL)
  # scripts/census builds the one program, so an installation first builds the rest.
  install(CODE "if(\"$<TARGET_FILE:census>\" IS_NEWER_THAN \"${PROJECT_BINARY_DIR}/packaging/census.1\")
    execute_process(COMMAND \"${CMAKE_COMMAND}\" --build \"${PROJECT_BINARY_DIR}\" --target census_product
      COMMAND_ERROR_IS_FATAL ANY)
  endif()")
endif()

add_subdirectory(engine)
# A project that takes this one in gets the engine alone.
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(enumerators)
  add_subdirectory(apps)
  add_subdirectory(packaging)
  add_subdirectory(python)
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
