file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
census_library(enumerators SOURCES ${sources} PUBLIC census::layers
  PRIVATE OpenSSL::Crypto census_imported_nauty PkgConfig::CENSUS_UTF8PROC)
target_include_directories(census_enumerators PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
install(DIRECTORY include/census DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
# The files of a folder are compiled together, apart from Highway's, which include themselves.
set_target_properties(census_enumerators PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  if(source MATCHES / AND NOT source MATCHES _kernel)
    get_filename_component(folder ${source} DIRECTORY)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endif()
endforeach()
# Some folders do nothing for each node or state, and are optimised lightly.
foreach(folder solvers/model solvers/model/minizinc)
  set_source_files_properties(
    ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/census_enumerators.dir/Unity/unity_${folder}_cxx.cxx
    PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:${CENSUS_COLD_FLAGS}>")
endforeach()
census_headers_of(census_enumerators hwy::hwy)

# The suite of `bench` is one claim file, with its cover problems and models written in.
foreach(problem cover_langford_12 cover_langford_15 cover_skolem_13 cover_queens_15
    model_queens_13 model_queens_14 model_queens_17)
  string(REPLACE "_" ";" arguments ${problem})
  list(POP_FRONT arguments kind)
  set(generator ${PROJECT_SOURCE_DIR}/scripts/${kind}-workload)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${generator})
  execute_process(COMMAND ${generator} ${arguments} OUTPUT_VARIABLE ${problem} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
configure_file(suite.toml.in suite.toml @ONLY)
file(READ ${CMAKE_CURRENT_BINARY_DIR}/suite.toml suite)
file(CONFIGURE OUTPUT suite.inc CONTENT "R\"suite(@suite@)suite\"\n" @ONLY)
target_include_directories(census_enumerators PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/suite.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/census)

# MiniZinc's library for census is built in, so that the program needs no file beside it.
file(GLOB library CONFIGURE_DEPENDS solvers/model/minizinc/library/*.mzn)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${library})
foreach(file ${library})
  get_filename_component(name ${file} NAME)
  file(READ ${file} text)
  string(APPEND library_files "{\"${name}\", R\"mzn(${text})mzn\"},\n")
endforeach()
file(CONFIGURE OUTPUT minizinc_library.inc CONTENT "@library_files@" @ONLY)
