file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
census_library(enumerators FOLDER .
  SOURCES ${sources}
  PUBLIC census::search census::layers census::scan census::io)
