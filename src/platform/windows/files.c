#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "platform/windows/wide.h"

/* Without it, an editor could not save over a file while we look at it. */
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

enum { REPLACE_ATTEMPTS = 10, REPLACE_PAUSE_MS = 50 };

/* The flag is what lets a folder be opened. */
static HANDLE open_existing(const char *path, DWORD access) {
    return CreateFileW(wide_path(path).chars, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static uint64_t joined(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

int platform_file_facts(const char *path, FileFacts *facts) {
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) return last_error();
    *facts = (FileFacts){.kind = FILE_SPECIAL};
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about))
        *facts =
            (FileFacts){.kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_PLAIN,
                        .volume = about.dwVolumeSerialNumber,
                        .number = joined(about.nFileIndexHigh, about.nFileIndexLow),
                        .size = joined(about.nFileSizeHigh, about.nFileSizeLow),
                        .modified = joined(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime)};
    CloseHandle(file);
    /* OneDrive's folders are reparse points too, but only a link stands for another name. */
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide_path(path).chars, &entry);
    if (search == INVALID_HANDLE_VALUE) return 0;
    facts->is_link =
        entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(entry.dwReserved0);
    FindClose(search);
    return 0;
}

FILE *platform_open(const char *path, bool for_writing) {
    HANDLE file = CreateFileW(wide_path(path).chars, for_writing ? GENERIC_WRITE : GENERIC_READ, SHARE_ALL, NULL,
                              for_writing ? CREATE_ALWAYS : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file != INVALID_HANDLE_VALUE)
        return _fdopen(_open_osfhandle((intptr_t)file, _O_BINARY), for_writing ? "wb" : "rb");
    int error = last_error();
    FileFacts facts;
    errno = !platform_file_facts(path, &facts) && facts.kind == FILE_FOLDER ? EISDIR : error;
    return NULL;
}

void platform_remove(const char *path) { DeleteFileW(wide_path(path).chars); }

/* A file that is open cannot be replaced, and a virus scanner opens each new one for a moment. */
int platform_replace(const char *target, const char *replacement) {
    for (int attempt = 1;
         !MoveFileExW(wide_path(replacement).chars, wide_path(target).chars, MOVEFILE_REPLACE_EXISTING); attempt++) {
        int error = last_error();
        if (attempt == REPLACE_ATTEMPTS || (error != EACCES && error != EBUSY)) return error;
        Sleep(REPLACE_PAUSE_MS);
    }
    return 0;
}

void platform_make_read_only(const char *path) { SetFileAttributesW(wide_path(path).chars, FILE_ATTRIBUTE_READONLY); }

void platform_make_folder(const char *path) { CreateDirectoryW(wide_path(path).chars, NULL); }

int platform_check_folder(const char *path) {
    HANDLE folder = open_existing(path, FILE_ADD_FILE);
    if (folder == INVALID_HANDLE_VALUE) return last_error();
    CloseHandle(folder);
    return 0;
}

int platform_list(const char *folder, void (*found)(void *context, const char *name), void *context) {
    char text[PLATFORM_PATH_BYTES];
    if (snprintf(text, sizeof text, "%s\\*", folder) >= PLATFORM_PATH_BYTES) return ENAMETOOLONG;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide_path(text).chars, &entry);
    if (search == INVALID_HANDLE_VALUE) return last_error();
    do {
        if (narrow_path(entry.cFileName, text) && strcmp(text, ".") != 0 && strcmp(text, "..") != 0)
            found(context, text);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return 0;
}

bool platform_follow_links(const char *path, char *resolved) {
    FileFacts facts;
    HANDLE file = platform_file_facts(path, &facts) || !facts.is_link ? INVALID_HANDLE_VALUE : open_existing(path, 0);
    if (file == INVALID_HANDLE_VALUE) return false;
    WidePath wide;
    DWORD length = GetFinalPathNameByHandleW(file, wide.chars, PLATFORM_PATH_BYTES, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    return length && length < PLATFORM_PATH_BYTES && narrow_path(wide.chars, resolved);
}

bool platform_working_folder(char *folder) {
    WidePath wide;
    DWORD length = GetCurrentDirectoryW(PLATFORM_PATH_BYTES, wide.chars);
    return length && length < PLATFORM_PATH_BYTES && narrow_path(wide.chars, folder);
}

bool platform_cache_folder(char *folder) {
    const wchar_t *wide = _wgetenv(L"LOCALAPPDATA");
    return wide && narrow_path(wide, folder);
}
