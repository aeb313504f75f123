file(GLOB verbs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} verbs/*.cpp)
census_library(cli FOLDER .
  SOURCES arguments.cpp bookmark.cpp help.cpp invocation.cpp options.cpp progress.cpp report.cpp
          run.cpp session.cpp verb.cpp ${verbs}
  INSTALL run.hpp
  PUBLIC census::engine
  PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)

# A project that takes this one in gets the libraries alone.
function(census_program name source library)
  if(NOT PROJECT_IS_TOP_LEVEL)
    return()
  endif()
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library} census::enumerators)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    INSTALL_RPATH_USE_LINK_PATH ON)
  census_target_defaults(${name})
  install(TARGETS ${name})
endfunction()

census_program(census main.cpp census::cli)

if(MPI_FOUND)
  add_library(census_mpi STATIC run_mpi.cpp ../engine/jobs/mpi_crew.cpp)
  add_library(census::mpi ALIAS census_mpi)
  target_link_libraries(census_mpi PUBLIC census::cli PRIVATE MPI::MPI_CXX)
  census_target_defaults(census_mpi)
  census_export(mpi)
  census_program(census-mpi main_mpi.cpp census::mpi)
endif()
