# The libraries, compiled from Debian's sources for a system that has no packages of them. Only the files that nespas
# needs are listed, which takes seconds where each library's own configuration would take minutes.
set(SOURCES_FOLDER ${PROJECT_SOURCE_DIR}/build/sources)
set(MADE_HEADERS ${PROJECT_BINARY_DIR}/headers)
set(NOTICES ${PROJECT_BINARY_DIR}/LIBRARIES.txt)
file(WRITE ${NOTICES} "nespas holds these libraries, under these terms.\n")

function(add_notice package copyright)
  file(READ ${copyright} terms)
  file(APPEND ${NOTICES} "\n==== ${package} ====\n\n${terms}")
endfunction()

# FILES are patterns, and HEADERS folders, both inside the package's source.
function(library_from_source package)
  cmake_parse_arguments(LIBRARY "" "" "FILES;HEADERS;DEFINITIONS;USES" ${ARGN})
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/unpack-sources ${package} COMMAND_ERROR_IS_FATAL ANY)
  list(TRANSFORM LIBRARY_FILES PREPEND ${SOURCES_FOLDER}/${package}/)
  list(TRANSFORM LIBRARY_HEADERS PREPEND ${SOURCES_FOLDER}/${package}/)
  file(GLOB files ${LIBRARY_FILES})
  add_library(${package} STATIC ${files})
  set_target_properties(${package} PROPERTIES C_EXTENSIONS ON)
  target_include_directories(${package} SYSTEM PUBLIC ${LIBRARY_HEADERS} ${MADE_HEADERS})
  target_compile_definitions(${package} PRIVATE NDEBUG ${LIBRARY_DEFINITIONS})
  target_compile_options(${package} PRIVATE -w -g0)
  target_link_libraries(${package} PUBLIC ${LIBRARY_USES})
  target_link_libraries(libraries INTERFACE ${package})
  add_notice(${package} ${SOURCES_FOLDER}/${package}/debian/copyright)
endfunction()

# A library that is only headers is the same on every system, so this machine's package serves.
function(library_of_headers package)
  foreach(header ${ARGN})
    configure_file(/usr/include/${header} ${MADE_HEADERS}/${header} COPYONLY)
  endforeach()
  add_notice(${package} /usr/share/doc/${package}/copyright)
endfunction()

library_of_headers(uthash-dev uthash.h utlist.h)
library_of_headers(libstb-dev stb/stb_image.h)

library_from_source(zlib HEADERS . FILES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)
library_from_source(libzstd HEADERS lib FILES lib/common/*.c lib/decompress/*.c
  DEFINITIONS ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_TRACE=0 DYNAMIC_BMI2=0 HUF_FORCE_DECOMPRESS_X1
              ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
library_from_source(giflib HEADERS . FILES ?gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
library_from_source(libb64 HEADERS include FILES src/*.c)

library_from_source(libpng1.6 HEADERS . FILES png.c png[egmprsw]*.c pngtrans.c USES zlib)
configure_file(${SOURCES_FOLDER}/libpng1.6/scripts/pnglibconf.h.prebuilt ${MADE_HEADERS}/pnglibconf.h COPYONLY)

library_from_source(utf8proc HEADERS . FILES utf8proc.c)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

library_from_source(expat HEADERS expat/lib FILES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
  DEFINITIONS XML_DTD XML_GE=1 XML_NS XML_CONTEXT_BYTES=1024 BYTEORDER=1234 XML_DEV_URANDOM)
target_compile_definitions(expat PUBLIC XML_STATIC)
file(CONFIGURE OUTPUT ${MADE_HEADERS}/expat_config.h CONTENT "")

library_from_source(jansson HEADERS src FILES src/*.c DEFINITIONS HAVE_STDINT_H HAVE_UNISTD_H)
configure_file(${SOURCES_FOLDER}/jansson/android/jansson_config.h ${MADE_HEADERS}/jansson_config.h COPYONLY)
file(CONFIGURE OUTPUT ${MADE_HEADERS}/jansson_private_config.h CONTENT "")

library_from_source(libsndfile HEADERS include
  FILES src/[a-df-mp-su-vx]*.c src/nist.c src/nms_adpcm.c src/ogg.c src/txw.c src/w[6av]*.c src/ALAC/*.c src/G72x/g72[13]*.c
        src/G72x/g72x.c src/GSM610/*.c)
target_include_directories(libsndfile PRIVATE cmake/systems/sndfile ${SOURCES_FOLDER}/libsndfile/src)
target_compile_options(libsndfile PRIVATE -Os)
