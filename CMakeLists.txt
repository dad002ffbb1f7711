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
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-O2;-g1>")
endif()

set(STRICT_WARNINGS -Wall -Wextra -Wconversion -Werror)
if(NESPAS_FUZZ OR NESPAS_SANITIZE)
  # The sanitizers' checks hide the ranges of values from the compiler, which then warns of sound conversions.
  list(REMOVE_ITEM STRICT_WARNINGS -Wconversion -Werror)
endif()

# Passes recurse deeply, so the program has a larger stack than usual.
set(STACK_BYTES 67108864)
# A system's file fills in this target, and chooses the sources of src/platform and of the program.
add_library(libraries INTERFACE)
if(WIN32)
  include(cmake/systems/windows.cmake)
elseif(EMSCRIPTEN)
  include(cmake/systems/browser.cmake)
else()
  include(cmake/systems/unix.cmake)
endif()
include(cmake/parts.cmake)
include(cmake/player.cmake)

add_executable(nespas ${PROGRAM_SOURCES})
target_compile_options(nespas PRIVATE $<$<COMPILE_LANGUAGE:C>:${STRICT_WARNINGS}>)
target_link_libraries(nespas PRIVATE tools)

if(NOT CMAKE_CROSSCOMPILING)
  include(cmake/install.cmake)
endif()

if(NESPAS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NESPAS_TESTS OR NESPAS_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
