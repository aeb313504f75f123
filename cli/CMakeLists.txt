census_library(cli FOLDER .
  SOURCES arguments.cpp help.cpp invocation.cpp options.cpp report.cpp run.cpp session.cpp verb.cpp
          verbs/count.cpp verbs/families.cpp verbs/list.cpp verbs/solve.cpp verbs/table.cpp
          verbs/verify.cpp
  PUBLIC census::engine
  PRIVATE CLI11::CLI11)

add_executable(census main.cpp)
target_link_libraries(census PRIVATE census::cli census::enumerators)
set_target_properties(census PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
census_target_defaults(census)
