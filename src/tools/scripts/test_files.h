/* Finds a project's tests. */
#pragma once

#include "base/diagnostics/diag.h"

typedef ARRAY(const char *) TestFiles;

/* Adds a file as it is. From a folder and those below it, adds in order of name each NAME.test, and each source file
 * called NAME_test or test_NAME. Hidden folders and links to folders are skipped. A failure adds a diagnostic. */
void test_files_find(Diags *diags, const char *path, TestFiles *found);
/* Whether a file of this name, with no folder, is one of those. */
bool is_test_name(const char *name);
