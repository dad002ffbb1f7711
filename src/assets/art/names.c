#include "assets/art/names.h"

#include <string.h>
#include <strings.h>
#include <utf8proc.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

static const char *spelling_of(Arena *arena, const char *title) {
    Text name = {.arena = arena};
    if (is_digit(*title)) text_append(&name, "_", 1);
    for (; *title; title++) text_append(&name, is_letter(*title) || is_digit(*title) ? title : "_", 1);
    return text_string(&name);
}

static const char *key_of(Arena *arena, const char *title) {
    /* Room for the worst case of folding, which turns one character into three. */
    size_t room = 4 * strlen(title) + 1;
    utf8proc_int32_t *codes = ARENA_ARRAY(arena, utf8proc_int32_t, room);
    const utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD;
    utf8proc_ssize_t count = utf8proc_decompose((const uint8_t *)title, 0, codes, (utf8proc_ssize_t)room - 1, options);
    if (count < 0 || (size_t)count >= room) return title;
    utf8proc_reencode(codes, count, options);
    for (char *at = (char *)codes; (at = strpbrk(at, " -."));) *at = '_';
    return (const char *)codes;
}

ArtName art_name(Arena *arena, const char *title) {
    title = string_printable(arena, title, strlen(title));
    const char *spelling = spelling_of(arena, title);
    return (ArtName){title, spelling, key_of(arena, title)};
}

const char *art_name_as_written(Arena *arena, ArtName name) {
    for (const char *at = name.title; *at; at++)
        if (*at & 0x80) return string_format(arena, "['%s']", name.title);
    return name.spelling;
}

bool art_name_equals(ArtName first, ArtName second) { return !strcmp(first.key, second.key); }

bool art_names_have(const ArtNames *names, ArtName wanted) {
    ARRAY_FOR (name, names)
        if (art_name_equals(*name, wanted)) return true;
    return false;
}

const ArtName *art_names_find(Diags *diags, const ArtNames *names, const char *written, Span span, bool *is_ambiguous) {
    ArtName wanted = art_name(diags->arena, written);
    const ArtName *found = NULL;
    *is_ambiguous = false;
    ARRAY_FOR (name, names)
        if (art_name_equals(*name, wanted)) return name;
    ARRAY_FOR (name, names) {
        if (strcasecmp(name->spelling, written) != 0) continue;
        if (found && !art_name_equals(*found, *name)) {
            diag_remedy(diag_add(diags, DIAG_AMBIGUOUS_TITLE, span, "'%s' is how Pascal spells both '%s' and '%s'",
                                 written, found->title, name->title),
                        "write ['%s'] in place of .%s", found->title, written);
            *is_ambiguous = true;
            return NULL;
        }
        found = name;
    }
    return found;
}
