/* The name that this program was started by, which is the one portable way to start it again. */
#pragma once

extern const char *posix_program_name;
