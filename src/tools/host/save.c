#include "tools/host/save.h"

#include "tools/host/file.h"

bool save_load(Diags *diags, const char *path, Console *console) {
    Bytes save;
    if (!save_is_kept(console) || !file_exists(path)) return true;
    return file_read(diags, path, SAVE_MOST_BYTES, &save) && save_restore(diags, path, save, console);
}
