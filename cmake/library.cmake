# The language level and warnings of every target in this project. A COLD one is optimised lightly.
function(census_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Position-independent, so that the libraries can go into a shared library or a plug-in.
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -fPIC -fno-semantic-interposition
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${CENSUS_WERROR}>:-Werror>
    # GCC 12 sees overlaps and overflows that are not there in std::string (GCC bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict$<SEMICOLON>-Wno-stringop-overflow$<SEMICOLON>-Wno-array-bounds>)
  # Kernels that are not optimised are of no use, even to a project that sets no build type.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
  if("COLD" IN_LIST ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${CENSUS_COLD_FLAGS}>)
  endif()
  # Parsing the common headers is most of the build, so it is done once, for the first module.
  if(target STREQUAL census_base)
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <fstream> <mutex> <numeric>
      <set> <sstream> <unordered_map> <census/base/error.hpp> <census/problem/job.hpp>)
  elseif(NOT target MATCHES "tests|baselines|mpi|gecode|python")
    target_precompile_headers(${target} REUSE_FROM census_base)
  endif()
endfunction()

# Clang cannot share a precompiled header between levels of optimisation.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(CENSUS_COLD_FLAGS -O1 CACHE STRING "Flags for code that is not run for each node")
  set(CENSUS_HOT_FLAGS -O3 CACHE STRING "Flags for the exceptions among such code")
endif()

function(census_export name)
  set_target_properties(census_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS census_${name} EXPORT census INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

# Gives a target the headers of a library that it does not link.
function(census_headers_of target library)
  target_include_directories(${target} SYSTEM PRIVATE
    $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()

function(census_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE;DEFAULTS")
  add_library(census_${name} STATIC ${arg_SOURCES})
  add_library(census::${name} ALIAS census_${name})
  target_link_libraries(census_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  census_target_defaults(census_${name} ${arg_DEFAULTS})
  census_export(${name})
endfunction()

# Makes the folder census/NAME the library census::NAME, which links the module before it.
function(census_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg COLD "" "EXCEPT;HOT;PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS census/${name}/*.cpp)
  foreach(exception ${arg_EXCEPT})
    list(FILTER sources EXCLUDE REGEX /census/${name}/${exception})
  endforeach()
  if(arg_COLD)
    set(defaults COLD)
  endif()
  census_library(${name} SOURCES ${sources} DEFAULTS ${defaults}
    PUBLIC ${last_module} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  foreach(file ${arg_HOT})
    set_source_files_properties(census/${name}/${file} PROPERTIES
      COMPILE_OPTIONS "$<$<CONFIG:Release>:${CENSUS_HOT_FLAGS}>")
  endforeach()
  set(last_module census::${name} PARENT_SCOPE)
endfunction()

# Installs these public headers of the engine, and the ones that they include.
function(census_install_headers)
  set(waiting ${ARGN})
  while(waiting)
    list(POP_FRONT waiting header)
    if(NOT header IN_LIST installed)
      list(APPEND installed ${header})
      get_filename_component(folder ${header} DIRECTORY)
      install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
      file(STRINGS ${header} lines REGEX "^#include <census/")
      list(TRANSFORM lines REPLACE "^#include <(.*)>.*" "\\1")
      list(APPEND waiting ${lines})
    endif()
  endwhile()
endfunction()
