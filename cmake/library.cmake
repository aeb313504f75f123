# The language level and warnings of every target in this project.
function(census_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${CENSUS_WERROR}>:-Werror>
    # GCC 12 sees overlaps and overflows that are not there in std::string (GCC bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict$<SEMICOLON>-Wno-stringop-overflow$<SEMICOLON>-Wno-array-bounds>)
  # Kernels that are not optimised are of no use, even to a project that sets no build type.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
  # Parsing the common headers is most of the build, so it is done once, for the core.
  if(target STREQUAL census_core)
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <fstream> <mutex> <numeric>
      <set> <sstream> <unordered_map> <census/core/error.hpp> <census/core/family.hpp>)
  elseif(NOT target MATCHES "tests|baselines|mpi|gecode")
    target_precompile_headers(${target} REUSE_FROM census_core)
  endif()
endfunction()

function(census_export name)
  set_target_properties(census_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS census_${name} EXPORT census INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

# Makes FOLDER the library census::NAME, whose headers are included as <census/NAME/...>.
# Each library has an include root of its own, so a header is found only by those who link it:
# an include against the arrows of docs/architecture.md does not compile.
# INSTALL names the headers that users get, as patterns.
function(census_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "SOURCES;PUBLIC;PRIVATE;INSTALL")
  get_filename_component(arg_FOLDER ${arg_FOLDER} ABSOLUTE)
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root}/census)
  file(CREATE_LINK ${arg_FOLDER} ${root}/census/${name} SYMBOLIC)

  list(TRANSFORM arg_SOURCES PREPEND ${arg_FOLDER}/)
  add_library(census_${name} STATIC ${arg_SOURCES})
  add_library(census::${name} ALIAS census_${name})
  target_include_directories(census_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
  target_link_libraries(census_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  census_target_defaults(census_${name})
  census_export(${name})
  foreach(pattern ${arg_INSTALL})
    file(GLOB headers CONFIGURE_DEPENDS ${arg_FOLDER}/${pattern})
    install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/census/${name})
  endforeach()
endfunction()
