/* What the Windows build leaves out of SDL, whose own configuration turns everything on. */
#define HAVE_LIBC 1
#include "SDL_config_windows.h"

/* It is linked in: it exports nothing, and does not look for another SDL to load. */
#define DECLSPEC
#define SDL_dynapi_h_
#define SDL_DYNAMIC_API 0

/* Debian's mingw-w64 lacks these headers. Direct3D draws, and XInput, DirectInput and HID read the pads. */
#undef HAVE_WINDOWS_GAMING_INPUT_H
#undef SDL_JOYSTICK_WGI
#undef SDL_VIDEO_OPENGL
#undef SDL_VIDEO_OPENGL_EGL
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_OPENGL_WGL
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_RENDER_OGL
#undef SDL_VIDEO_RENDER_OGL_ES2
#undef SDL_VIDEO_VULKAN

/* Parsing the intrinsics' header would take most of the build. */
#define SDL_DISABLE_IMMINTRIN_H
