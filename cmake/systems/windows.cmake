# nespas.exe, by mingw-w64, with every library linked in; and the zip that holds it.
enable_language(RC)
file(GLOB PLATFORM_SOURCES CONFIGURE_DEPENDS src/platform/windows/*.c)
set(PROGRAM_SOURCES src/tools/cli/main.c src/platform/windows/nespas.rc)
set(LEFT_OUT_OF_PARTS "/src/tools/cli/browser\\.c$")

include(cmake/systems/from_source.cmake)
library_from_source(libsdl2 HEADERS include
  FILES src/*.c src/atomic/*.c src/audio/*.c src/audio/directsound/*.c src/audio/disk/*.c src/audio/dummy/*.c
        src/audio/wasapi/*.c src/audio/winmm/*.c src/core/windows/*.c src/cpuinfo/*.c src/events/*.c src/file/*.c
        src/filesystem/windows/*.c src/haptic/*.c src/haptic/windows/*.c src/hidapi/*.c src/joystick/*.c
        src/joystick/hidapi/*.c src/joystick/virtual/*.c src/joystick/windows/*.c src/libm/*.c src/loadso/windows/*.c
        src/locale/*.c src/locale/windows/*.c src/render/*.c src/render/direct3d/*.c src/render/direct3d11/*.c
        src/render/software/*.c src/sensor/*.c src/sensor/dummy/*.c src/sensor/windows/*.c src/stdlib/*.c
        src/thread/*.c src/thread/generic/SDL_syscond.c src/thread/windows/*.c src/timer/*.c src/timer/windows/*.c
        src/video/*.c src/video/dummy/*.c src/video/windows/*.c src/video/yuv2rgb/*.c
  USES imm32 ole32 oleaut32 setupapi uuid version winmm)
target_compile_options(libsdl2 PRIVATE -O1 -include ${PROJECT_SOURCE_DIR}/cmake/systems/sdl_choices.h)

# mingw-w64's isfinite and isnan name a float in a branch that is not taken.
list(APPEND STRICT_WARNINGS -Wno-float-conversion)
# Microsoft's printf lacks %zu and rounds otherwise.
target_compile_definitions(libraries INTERFACE __USE_MINGW_ANSI_STDIO=1)
target_link_options(libraries INTERFACE -static -s -Wl,--stack,${STACK_BYTES})

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME nespas-${PROJECT_VERSION}-windows)
install(PROGRAMS ${PROJECT_BINARY_DIR}/nespas.exe DESTINATION .)
install(FILES LICENSE README.md CHANGELOG.md ${NOTICES} DESTINATION .)
install(DIRECTORY docs examples editors DESTINATION .
  PATTERN "*.nes" EXCLUDE PATTERN "*.sav" EXCLUDE PATTERN node_modules EXCLUDE PATTERN out EXCLUDE)
include(CPack)
