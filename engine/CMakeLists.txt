census_library(core FOLDER core
  SOURCES context.cpp count.cpp family.cpp hardware.cpp job.cpp listing.cpp machine.cpp parameter.cpp
          parse.cpp pool.cpp runtime.cpp solution.cpp symmetry.cpp text_file.cpp text_reader.cpp
          value.cpp version.cpp words.cpp
  INSTALL *.hpp
  PUBLIC PkgConfig::GMP fmt::fmt
  PRIVATE ICU::uc TBB::tbb)
set_source_files_properties(core/version.cpp PROPERTIES
  COMPILE_DEFINITIONS CENSUS_VERSION="${PROJECT_VERSION}")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # The one instruction assumed beyond the baseline: bit sets are everywhere in a search.
  target_compile_options(census_core PUBLIC -mpopcnt)
endif()

# Highway's headers alone: loading its shared library would add 4 ms to every start.
census_library(search FOLDER search
  SOURCES collected.cpp estimate.cpp kernels.cpp meter.cpp ordered.cpp probe.cpp sample.cpp sampling.cpp
          scheduler.cpp search.cpp tree.cpp units.cpp
  INSTALL *.hpp
  PUBLIC census::core
  PRIVATE TBB::tbb)
set_source_files_properties(search/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(census_search SYSTEM PRIVATE
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)

census_library(layers FOLDER layers
  SOURCES breadth.cpp breadth_paths.cpp dp.cpp frontier.cpp layer.cpp replay.cpp shard.cpp shortest.cpp
  INSTALL *.hpp
  PUBLIC census::core)

census_library(scan FOLDER scan
  SOURCES grid.cpp row_method.cpp scan.cpp
  PUBLIC census::core
  PRIVATE TBB::tbb)

census_library(io FOLDER io
  SOURCES bfile.cpp chart.cpp html.cpp json.cpp output.cpp toml.cpp
  PUBLIC census::core $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(census_io SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)

census_library(tables FOLDER tables
  SOURCES column_source.cpp confirm.cpp coverage.cpp line_source.cpp row_block.cpp row_sweep.cpp
          row_text.cpp table_format.cpp table_run.cpp
  PUBLIC census::scan census::io)

census_library(claims FOLDER claims
  SOURCES claim.cpp claim_file.cpp claimed_terms.cpp formula.cpp formula_parser.cpp report.cpp
          report_html.cpp settings.cpp statements.cpp verify.cpp
  PUBLIC census::search census::layers census::tables)

census_library(jobs FOLDER jobs
  SOURCES audit.cpp checkpoint.cpp checkpoint_file.cpp codec.cpp crew.cpp merge.cpp runner.cpp
  PUBLIC census::search
  PRIVATE SQLiteCpp)

census_library(bench FOLDER bench
  SOURCES comparison.cpp measure.cpp report.cpp report_html.cpp suite.cpp
  PUBLIC census::claims)

add_library(census_engine INTERFACE)
add_library(census::engine ALIAS census_engine)
target_link_libraries(census_engine INTERFACE census::bench census::claims census::jobs)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/engine/census)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/census.hpp
  ${PROJECT_BINARY_DIR}/include/engine/census/census.hpp SYMBOLIC)
target_include_directories(census_engine INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/engine>)
census_export(engine)
install(FILES census.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/census)
