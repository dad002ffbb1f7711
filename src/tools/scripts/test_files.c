#include "tools/scripts/test_files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/path.h"

bool is_test_name(const char *name) {
    const char *extension = path_extension(name);
    if (path_has_extension(name, ".test")) return true;
    return path_is_module(name) && extension - name >= 5 &&
           (!strncasecmp(name, "test_", 5) || !strncasecmp(extension - 5, "_test", 5));
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

static void search(Diags *diags, const char *folder, TestFiles *found) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) {
        diag_add_file(diags, DIAG_FILE_ACCESS, folder, "cannot look for tests: %s", strerror(errno))
            ->is_access_failure = true;
        return;
    }
    const char *prefix = !strcmp(folder, ".")                ? ""
                         : folder[strlen(folder) - 1] == '/' ? folder
                                                             : string_format(diags->arena, "%s/", folder);
    for (int i = 0; i < count; i++) {
        const char *path = string_format(diags->arena, "%s%s", prefix, entries[i]->d_name);
        struct stat status;
        if (!lstat(path, &status) && S_ISDIR(status.st_mode))
            search(diags, path, found);
        else if (is_test_name(entries[i]->d_name))
            ARRAY_PUSH(diags->arena, found, path);
        free(entries[i]);
    }
    free(entries);
}

void test_files_find(Diags *diags, const char *path, TestFiles *found) {
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
        search(diags, path, found);
    else
        ARRAY_PUSH(diags->arena, found, path);
}
