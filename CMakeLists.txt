cmake_minimum_required(VERSION 3.25)
project(nespas VERSION 1.0.0 LANGUAGES C)

option(NESPAS_TESTS "Build the tests" OFF)
option(NESPAS_SANITIZE "Build with ASan and UBSan" OFF)
option(NESPAS_FUZZ "Build the fuzzers, which need Clang" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NESPAS_FUZZ)
  # Clang does not define GCC's macro, which makes arenas guard each allocation.
  add_compile_options(-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
                      -fno-sanitize-coverage=stack-depth -D__SANITIZE_ADDRESS__)
  add_link_options(-fsanitize=address,undefined)
elseif(NESPAS_SANITIZE)
  add_compile_options(-Og -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
elseif(NOT CMAKE_BUILD_TYPE)
  # Assertions stay on: stopping is better than writing a wrong ROM.
  add_compile_options(-O2 -g1)
endif()

find_package(PkgConfig REQUIRED)
find_package(GIF REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET expat jansson libpng libutf8proc liburiparser libzstd zlib)
set(STRICT_WARNINGS -Wall -Wextra -Wconversion -Werror)
if(NESPAS_FUZZ)
  list(REMOVE_ITEM STRICT_WARNINGS -Werror)
endif()

file(GLOB_RECURSE SOURCES CONFIGURE_DEPENDS src/*.c)
list(FILTER SOURCES EXCLUDE REGEX "/src/cli/main\\.c$")
add_library(core STATIC ${SOURCES})
if(NESPAS_FUZZ)
  # Tracing comparisons finds a format's magic numbers. Outside the readers it only takes most of the time.
  set(untraced ${SOURCES})
  list(FILTER untraced INCLUDE REGEX "/src/(base|syntax|check|lower|ir|opt|gen|link|timing|emit|console|art)/")
  set_source_files_properties(${untraced} PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
endif()
function(embed name folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  add_custom_command(OUTPUT ${name}.c DEPENDS ${files} cmake/embed.cmake
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  target_sources(core PRIVATE ${name}.c)
endfunction()
embed(library_files lib)
embed(template_files template)
embed(explanation_files explanations)
target_include_directories(core PUBLIC src)
target_compile_definitions(core PUBLIC _POSIX_C_SOURCE=200809L NESPAS_VERSION="${PROJECT_VERSION}")
target_compile_options(core PRIVATE ${STRICT_WARNINGS})
target_link_libraries(core PUBLIC PkgConfig::LIBRARIES GIF::GIF m resolv ${CMAKE_DL_LIBS})

add_executable(nespas src/tools/cli/main.c)
target_compile_options(nespas PRIVATE ${STRICT_WARNINGS})
target_link_libraries(nespas PRIVATE core)

include(cmake/install.cmake)

if(NESPAS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NESPAS_TESTS OR NESPAS_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
