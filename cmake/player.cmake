# The player that `--emit html` puts in a page: our console as WebAssembly, with its script and style.
find_program(WASM_COMPILER clang REQUIRED HINTS ${WASM_LLVM}/bin)
find_program(ESBUILD esbuild REQUIRED)
set(WASI_SYSROOT /usr CACHE PATH "Where wasi-libc is installed")
set(PLAYER ${PROJECT_BINARY_DIR}/player)
file(MAKE_DIRECTORY ${PLAYER})

file(GLOB_RECURSE console CONFIGURE_DEPENDS src/console/*.c)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS src/base/*.h src/console/*.h src/console/*.def src/hardware/*.def)
set(sources src/tools/web/player.c src/platform/browser/memory.c src/base/arena.c src/base/array.c src/base/text.c
    src/base/diagnostics/diag.c src/assets/color/master.c src/hardware/opcodes.c ${console})
# For the headers of utlist and utf8proc. It is searched last, since the system's C library is there too.
find_path(LIST_HEADERS utlist.h REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS /usr/include)
add_custom_command(OUTPUT ${PLAYER}/console.wasm.gz DEPENDS ${sources} ${headers}
  COMMAND ${WASM_COMPILER} --target=wasm32-wasi --sysroot=${WASI_SYSROOT} -std=c17 -O2 -ffp-contract=off
          ${STRICT_WARNINGS} -Isrc -Isrc/platform/browser/include -idirafter ${LIST_HEADERS}
          -nostartfiles -Wl,--no-entry,--strip-all,--stack-first,-z,stack-size=262144 ${sources} -o ${PLAYER}/console.wasm
  COMMAND gzip -9nf ${PLAYER}/console.wasm
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)

file(GLOB page CONFIGURE_DEPENDS web/player/*)
add_custom_command(OUTPUT ${PLAYER}/page.js ${PLAYER}/page.css ${PLAYER}/page.html DEPENDS ${page}
  COMMAND ${ESBUILD} web/player/page.ts --bundle --minify --target=es2020 --log-level=warning --outdir=${PLAYER}
  COMMAND ${CMAKE_COMMAND} -E copy web/player/page.html ${PLAYER}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)

embed(tools player_files ${PLAYER} ${PLAYER}/console.wasm.gz ${PLAYER}/page.js ${PLAYER}/page.css ${PLAYER}/page.html)
