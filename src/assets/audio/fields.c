#include "assets/audio/fields.h"

static const char RESTORE[] = "save it from the tracker again, or restore an earlier copy";

static void report(FieldReader *reader, const char *remedy, const char *start, const char *format, va_list arguments) {
    if (!reader->failed)
        diag_remedy(diag_add_file(reader->diags, DIAG_AUDIO_FORMAT, reader->path, "%s%s", start,
                                  string_vformat(reader->diags->arena, format, arguments)),
                    "%s", remedy);
    reader->failed = reader->cursor.is_cut = true;
}

void fields_refuse(FieldReader *reader, const char *remedy, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(reader, remedy, "", format, arguments);
    va_end(arguments);
}

void fields_damaged(FieldReader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(reader, RESTORE, "the file is damaged: ", format, arguments);
    va_end(arguments);
}

bool fields_ok(FieldReader *reader) {
    if (reader->failed || !reader->cursor.is_cut) return !reader->failed;
    if (reader->part)
        fields_damaged(reader, "its %s ends too soon", reader->part);
    else
        fields_refuse(reader, RESTORE, "the file is cut short");
    return false;
}

static int held_to(FieldReader *reader, int value, int low, int high, const char *what) {
    if (!fields_ok(reader)) return low;
    if (value >= low && value <= high) return value;
    fields_damaged(reader, "%s is %d, which is not from %d to %d", what, value, low, high);
    return low;
}

int field_byte(FieldReader *reader, int low, int high, const char *what) {
    return held_to(reader, cursor_byte(&reader->cursor), low, high, what);
}

int field_long(FieldReader *reader, int low, int high, const char *what) {
    return held_to(reader, (int32_t)cursor_long(&reader->cursor), low, high, what);
}
