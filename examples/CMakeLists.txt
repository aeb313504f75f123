# A project of its own: copy this folder anywhere.
cmake_minimum_required(VERSION 3.25)
project(census_examples LANGUAGES CXX)

if(CENSUS_GIT)
  include(FetchContent)
  FetchContent_Declare(census GIT_REPOSITORY ${CENSUS_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(census)
elseif(NOT TARGET census::cli)
  find_package(census REQUIRED)
endif()

foreach(example derangements langford tiles walks)
  add_executable(${example} ${example}.cpp)
endforeach()
target_link_libraries(derangements PRIVATE census::cli)
target_link_libraries(langford PRIVATE census::cli)
target_link_libraries(tiles PRIVATE census::cli)
target_link_libraries(walks PRIVATE census::engine)
