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

# The MiniZinc solver. MiniZinc takes the paths of a configuration as relative to its folder.
census_program(fzn-census main_fzn.cpp census::cli)
target_link_libraries(fzn-census PRIVATE CLI11::CLI11)
set(executable ../fzn-census)
set(library ${PROJECT_SOURCE_DIR}/enumerators/solvers/model/minizinc/library)
configure_file(census.msc.in ${PROJECT_BINARY_DIR}/solvers/census.msc @ONLY)
install(DIRECTORY ${library}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc/census)
file(RELATIVE_PATH executable ${CMAKE_INSTALL_FULL_DATADIR}/minizinc/solvers
  ${CMAKE_INSTALL_FULL_BINDIR}/fzn-census)
set(library ../census)
configure_file(census.msc.in census.msc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/census.msc DESTINATION ${CMAKE_INSTALL_DATADIR}/minizinc/solvers)
