/* Input scripts: lines of `FRAME PAD1 [PAD2] [reset]`, each holding until the next. Frames count from 0. */
#pragma once

#include "console/console.h"

enum { INPUT_SCRIPT_MOST_BYTES = 32 << 20 };

typedef struct {
    uint32_t frame;
    uint8_t pads[2];
    bool resets; /* The reset button is pressed before this one frame. */
} Input;

typedef ARRAY(Input) InputScript; /* By frame. */

/* Adds the file to the diagnostics' sources. A fault adds a diagnostic. */
bool input_script_parse(Diags *diags, const char *path, Bytes content, InputScript *script);
/* What holds in that frame. */
Input input_script_at(const InputScript *script, uint32_t frame);
/* Appends the input, unless the script already gives it. */
void input_script_record(Arena *arena, InputScript *script, Input input);
void input_script_format(Text *text, const InputScript *script);

/* Call before the frame is run. */
void input_apply(Console *console, Input input);
