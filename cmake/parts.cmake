# A library for each part of src/. Each links only the parts that it may use.
function(add_part name)
  cmake_parse_arguments(PART "" "" "USES;SOURCES" ${ARGN})
  if(NOT PART_SOURCES)
    file(GLOB_RECURSE PART_SOURCES CONFIGURE_DEPENDS src/${name}/*.c)
    list(FILTER PART_SOURCES EXCLUDE REGEX "/src/tools/(cli/main|web/player)\\.c$|${LEFT_OUT_OF_PARTS}")
  endif()
  add_library(${name} STATIC ${PART_SOURCES})
  target_compile_options(${name} PRIVATE ${STRICT_WARNINGS})
  target_link_libraries(${name} PUBLIC ${PART_USES})
endfunction()

# Puts every file under the folder into the part (see src/base/embedded.h). Those that the build makes are listed after it.
function(embed part name folder)
  set(files ${ARGN})
  if(NOT files)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  endif()
  add_custom_command(OUTPUT ${name}.c DEPENDS ${files} cmake/embed.cmake
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${folder} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  target_sources(${part} PRIVATE ${name}.c)
endfunction()

add_part(platform USES libraries SOURCES ${PLATFORM_SOURCES})
target_include_directories(platform PUBLIC src)
target_compile_definitions(platform PUBLIC _POSIX_C_SOURCE=200809L NESPAS_VERSION="${PROJECT_VERSION}"
                                    PRIVATE ${PLATFORM_DEFINITIONS})
# A fused multiply-add rounds differently, and the same source must give the same ROM on every machine.
target_compile_options(platform PUBLIC -ffp-contract=off)

add_part(base USES platform)
add_part(hardware USES base)
add_part(assets USES base)
add_part(compiler USES assets hardware)
add_part(console USES hardware)
add_part(examine USES assets console)
add_part(tools USES compiler examine)

embed(compiler library_files ${PROJECT_SOURCE_DIR}/lib)
embed(base explanation_files ${PROJECT_SOURCE_DIR}/explanations)
embed(tools template_files ${PROJECT_SOURCE_DIR}/template)

if(NESPAS_FUZZ)
  # Tracing comparisons finds a format's magic numbers. Outside the readers it only takes most of the time.
  foreach(part base compiler console)
    target_compile_options(${part} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endforeach()
  file(GLOB searches src/assets/art/background/*.c src/assets/art/palettes/*.c src/assets/art/sprites/*.c)
  set_source_files_properties(${searches} PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
endif()
