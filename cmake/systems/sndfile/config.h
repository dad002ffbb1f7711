/* What libsndfile's configuration would find, for both mingw-w64 and Emscripten. It reads from memory, so its plain
 * POSIX file layer is never used and serves on both. */
#pragma once

#define PACKAGE_NAME "libsndfile"
#define PACKAGE_VERSION "1"
#define COMPILER_IS_GCC 1
#define CPU_IS_LITTLE_ENDIAN 1
#define CPU_IS_BIG_ENDIAN 0
#define CPU_CLIPS_NEGATIVE 0
#define CPU_CLIPS_POSITIVE 0
#define ENABLE_EXPERIMENTAL_CODE 0
#define HAVE_EXTERNAL_XIPH_LIBS 0
#define HAVE_MPEG 0
#define HAVE_FTRUNCATE 1
#define HAVE_GETTIMEOFDAY 1
#define HAVE_GMTIME 1
#define HAVE_INTTYPES_H 1
#define HAVE_SSIZE_T 1
#define HAVE_STDBOOL_H 1
#define HAVE_SYS_TIME_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_UNISTD_H 1
#define OS_IS_WIN32 0
#define USE_WINDOWS_API 0

#ifdef _WIN32
#define S_ISSOCK(mode) 0
#endif
