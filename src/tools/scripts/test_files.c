#include "tools/scripts/test_files.h"

#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "platform/files.h"
#include "tools/host/file.h"

bool is_test_name(const char *name) {
    const char *extension = path_extension(name);
    if (path_has_extension(name, ".test")) return true;
    return path_is_module(name) && extension - name >= 5 &&
           (!strncasecmp(name, "test_", 5) || !strncasecmp(extension - 5, "_test", 5));
}

static void search(Diags *diags, const char *folder, TestFiles *found) {
    Strings names;
    int error = folder_list(diags->arena, folder, &names);
    if (error)
        diag_add_file(diags, DIAG_FILE_ACCESS, folder, "cannot look for tests: %s", strerror(error))
            ->is_access_failure = true;
    ARRAY_FOR (name, &names) {
        if (**name == '.') continue;
        const char *path = strcmp(folder, ".") ? path_join(diags->arena, folder, *name) : *name;
        FileFacts facts;
        if (!platform_file_facts(path, &facts) && facts.kind == FILE_FOLDER && !facts.is_link)
            search(diags, path, found);
        else if (is_test_name(*name))
            ARRAY_PUSH(diags->arena, found, path);
    }
}

void test_files_find(Diags *diags, const char *path, TestFiles *found) {
    FileFacts facts;
    if (platform_file_facts(path, &facts) || facts.kind == FILE_FOLDER)
        search(diags, path, found);
    else
        ARRAY_PUSH(diags->arena, found, path);
}
