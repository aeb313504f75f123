file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
census_library(enumerators SOURCES ${sources} PUBLIC census::layers PRIVATE OpenSSL::Crypto)
target_include_directories(census_enumerators PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
install(DIRECTORY include/census DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
# Families give their own functions the same plain names.
set_target_properties(census_enumerators PROPERTIES UNITY_BUILD OFF)
census_headers_of(census_enumerators hwy::hwy)

# The suite of `bench` is one claim file, with its cover problems written in.
set(generator ${PROJECT_SOURCE_DIR}/scripts/cover-workload)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${generator})
foreach(problem langford_12 langford_15 pentominoes)
  string(REPLACE "_" ";" arguments ${problem})
  execute_process(COMMAND ${generator} ${arguments} OUTPUT_VARIABLE ${problem} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
configure_file(suite.toml.in suite.toml @ONLY)
file(READ ${CMAKE_CURRENT_BINARY_DIR}/suite.toml suite)
file(CONFIGURE OUTPUT suite.inc CONTENT "R\"suite(@suite@)suite\"\n" @ONLY)
target_include_directories(census_enumerators PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/suite.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/census)
