# Each unit/NAME_test.c is a cmocka program, and each */NAME_test.py a unittest module that drives $NESPAS.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(PYTHON python3 REQUIRED)

file(GLOB UNIT_TESTS CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${UNIT_TESTS})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE tools PkgConfig::CMOCKA)
  add_test(NAME unit/${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()

target_sources(random_ir_test PRIVATE unit/support/ir_parse.c)
target_sources(cartridge_test PRIVATE unit/support/built_game.c)
target_sources(power_cut_test PRIVATE unit/support/built_game.c)

file(GLOB SCRIPT_TESTS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.py)
# Those of other systems have make targets of their own, which build for them first.
list(FILTER SCRIPT_TESTS EXCLUDE REGEX "^systems/")
foreach(source ${SCRIPT_TESTS})
  cmake_path(GET source STEM name)
  add_test(NAME ${name} COMMAND ${PYTHON} -B -m support.run_module ${source} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "NESPAS=$<TARGET_FILE:nespas>;SANITIZED=${NESPAS_SANITIZE}")
endforeach()

if(NOT NESPAS_SANITIZE)
  add_test(NAME bench_results COMMAND ${PYTHON} -B ${PROJECT_SOURCE_DIR}/bench/results.py --nespas $<TARGET_FILE:nespas>)
endif()

add_executable(film support/film.c)
target_link_libraries(film PRIVATE tools)
add_executable(compare_stops debugger/compare_stops.c)
target_link_libraries(compare_stops PRIVATE tools)

# The sanitizers slow the program about fivefold, so under them the longest suites run one test in every few.
if(NESPAS_SANITIZE)
  set_property(TEST camera_test vblank_test APPEND PROPERTY ENVIRONMENT SAMPLE=4)
  set_property(TEST art_background_test asset_constants_test assets_test examine_test examine_source_test lsp_test map_files_test splits_test test_command_test
               APPEND PROPERTY ENVIRONMENT SAMPLE=2)
  set_property(TEST unit/console_test APPEND PROPERTY ENVIRONMENT CONSOLE_SEEDS=6)
  set_property(TEST unit/random_ir_test APPEND PROPERTY ENVIRONMENT PROGRAMS=6)
endif()
