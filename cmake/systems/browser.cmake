# The compiler, the tools and the language server as WebAssembly, by Emscripten, for the playground's workers.
file(GLOB PLATFORM_SOURCES CONFIGURE_DEPENDS src/platform/browser/*.c)
# Emscripten keeps files in memory, behind the calls of POSIX.
list(APPEND PLATFORM_SOURCES src/platform/posix/files.c src/platform/posix/paths.c src/platform/posix/process.c)
set(PLATFORM_DEFINITIONS NESPAS_STACK_BYTES=${STACK_BYTES})
set(PROGRAM_SOURCES src/tools/cli/browser.c)
set(LEFT_OUT_OF_PARTS "/src/tools/(cli/browser\\.c$|host/window)")

# emcc takes longer to start than Clang takes over most files, so it only links, and Clang is called with its flags.
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE emcc_flags OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^[0-9]+" clang_version ${CMAKE_C_COMPILER_VERSION})
find_program(EMSCRIPTEN_CLANG clang-${clang_version} REQUIRED HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin)
set(CMAKE_C_COMPILE_OBJECT "${EMSCRIPTEN_CLANG} ${emcc_flags} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")

# The module is most of what the playground downloads.
add_compile_options(-Os)

include(cmake/systems/from_source.cmake)

# The browser's own stack ends long before this one.
target_link_options(libraries INTERFACE -O2 -g0 --no-entry -sTOTAL_STACK=8388608 -sINITIAL_MEMORY=33554432
  -sALLOW_MEMORY_GROWTH -sMODULARIZE -sENVIRONMENT=worker -sEXPORT_NAME=createNespas -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,allocateUTF8)
