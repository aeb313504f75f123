file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
census_library(enumerators FOLDER .
  SOURCES ${sources}
  PUBLIC census::search census::layers census::scan census::io)
target_include_directories(census_enumerators SYSTEM PRIVATE
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
