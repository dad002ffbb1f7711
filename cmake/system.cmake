# What differs between systems: the folder of src/platform, and where the libraries come from.
# Passes recurse deeply, so the program has a larger stack than usual.
set(STACK_BYTES 67108864)
add_library(libraries INTERFACE)

file(GLOB PLATFORM_SOURCES CONFIGURE_DEPENDS src/platform/posix/*.c)
find_package(PkgConfig REQUIRED)
find_package(GIF REQUIRED)
pkg_check_modules(FOUND REQUIRED IMPORTED_TARGET expat jansson libpng libutf8proc libzstd sndfile zlib)
find_path(B64_HEADERS b64/cdecode.h REQUIRED)
find_library(B64_LIBRARY b64 REQUIRED)
find_path(STB_HEADERS stb/stb_image.h REQUIRED)
target_include_directories(libraries SYSTEM INTERFACE ${B64_HEADERS} ${STB_HEADERS})
target_link_libraries(libraries INTERFACE PkgConfig::FOUND GIF::GIF ${B64_LIBRARY} m ${CMAKE_DL_LIBS})
if(APPLE)
  # The loader does not search Homebrew's folders, and the main thread's stack cannot grow once it runs.
  find_library(SDL_LIBRARY SDL2 REQUIRED)
  target_link_options(libraries INTERFACE -Wl,-stack_size,0x4000000)
  target_compile_definitions(libraries INTERFACE _DARWIN_C_SOURCE)
else()
  set(SDL_LIBRARY libSDL2-2.0.so.0)
endif()
set(PLATFORM_DEFINITIONS NESPAS_STACK_BYTES=${STACK_BYTES} NESPAS_SDL_LIBRARY="${SDL_LIBRARY}")
