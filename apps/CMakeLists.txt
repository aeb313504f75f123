function(census_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library} census::enumerators)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    INSTALL_RPATH_USE_LINK_PATH ON)
  census_target_defaults(${name} COLD)
  install(TARGETS ${name})
endfunction()

census_program(census main.cpp census::cli)
if(MPI_FOUND)
  census_program(census-mpi main_mpi.cpp census::mpi)
endif()
