#include "assets/text/text_set.h"

#include <string.h>

/* A place is the same in every script that has its name. */
static bool number_places(TextSet *set, const TextScript *script, const TextScript *original, Ids *numbers) {
    Diags *diags = set->files->diags;
    ARRAY_FOR (name, &script->places) {
        uint32_t number = 0;
        while (number < set->places.count && !art_name_equals(set->places.items[number].name, *name)) number++;
        const Passage *namesake = text_script_find(original, *name);
        Span span = {0};
        if (namesake || number == SCRIPT_MOST_PLACES) span = text_script_first_use(script, numbers->count);
        if (namesake) {
            Diag *diag =
                diag_add(diags, DIAG_SCRIPT_FORMAT, span, "'%s' is the name of a place and of a passage", name->title);
            diag_note(diag, namesake->span, "the passage is here");
            diag_remedy(diag, "rename one; to show a passage inside another, give it to a place with nes.set_value");
        } else if (number == SCRIPT_MOST_PLACES) {
            diag_remedy(diag_add(diags, DIAG_SCRIPT_TOO_LARGE, span, "with this the scripts have over %d places",
                                 SCRIPT_MOST_PLACES),
                        "let passages share places: a place can be given a new value at any time");
        }
        if (span.file) return false;
        if (number == set->places.count) ARRAY_PUSH(set->files->arena, &set->places, (TextPlace){.name = *name});
        ARRAY_PUSH(set->files->arena, numbers, number);
    }
    return true;
}

static const Passage *translation_of(const TextScript *translation, const Passage *passage) {
    const Passage *found = text_script_find(translation, passage->name);
    return found && (found->marks.count || !passage->marks.count) ? found : NULL;
}

/* A translation may lag behind, so neither difference stops the build. */
static void compare(Diags *diags, const TextScript *original, const TextScript *translation) {
    Diag *missing = NULL, *extra = NULL;
    uint32_t missing_count = 0, extra_count = 0;
    ARRAY_FOR (passage, &original->passages)
        if (!translation_of(translation, passage) && !missing_count++)
            missing = diag_add(diags, DIAG_TRANSLATION_DIFFERS, passage->span,
                               "%s has no text for '%s', so this one shows in its place", translation->path,
                               passage->name.title);
    ARRAY_FOR (passage, &translation->passages)
        if (!text_script_find(original, passage->name) && !extra_count++)
            extra = diag_add(diags, DIAG_TRANSLATION_DIFFERS, passage->span,
                             "%s has no passage '%s', so this never shows", original->path, passage->name.title);
    if (missing_count > 1) diag_note(missing, (Span){0}, "the same goes for %u more", missing_count - 1);
    if (extra_count > 1) diag_note(extra, (Span){0}, "the same goes for %u more", extra_count - 1);
    if (missing) diag_remedy(missing, "translate it there, under the same name");
    if (extra) diag_remedy(extra, "give it the name that it has there, or remove it");
}

static bool has_paths(const ScriptGroup *group, Strings paths) {
    for (uint32_t i = 0; i < paths.count && i < group->file_count; i++)
        if (strcmp(group->files[i].path, paths.items[i]) != 0) return false;
    return group->file_count == paths.count;
}

int text_set_add(TextSet *set, Strings paths, Span span) {
    ARRAY_FOR (twin, &set->groups)
        if (has_paths(*twin, paths)) return (int)(twin - set->groups.items);
    Diags *diags = set->files->diags;
    ScriptGroup *group = ARENA_NEW(set->files->arena, ScriptGroup);
    for (; group->file_count < paths.count; group->file_count++) {
        TextScript *script = &group->files[group->file_count];
        uint32_t known_count = diags->list.count;
        if (!text_script_read(set->files, paths.items[group->file_count], script) ||
            !number_places(set, script, group->files, &group->place_numbers[group->file_count])) {
            for (uint32_t i = known_count; i < diags->list.count; i++)
                diag_note(diags->list.items[i], span, "the program names it here");
            return NO_TEXT;
        }
        if (group->file_count) compare(diags, group->files, script);
    }
    group->text_numbers = ARENA_ARRAY(set->files->arena, int32_t, group->files->passages.count);
    for (uint32_t i = 0; i < group->files->passages.count; i++) group->text_numbers[i] = NO_TEXT;
    set->language_count = MAX(set->language_count, group->file_count);
    ARRAY_PUSH(set->files->arena, &set->groups, group);
    return (int)set->groups.count - 1;
}

static Marks with_set_places(Arena *arena, Marks marks, const Ids *place_numbers) {
    const Mark *shared = marks.items;
    for (uint32_t i = 0; i < marks.count; i++) {
        if (shared[i].code < MARK_FIRST_PLACE) continue;
        if (marks.items == shared) marks.items = arena_copy(arena, shared, marks.count, sizeof(Mark));
        marks.items[i].code = MARK_FIRST_PLACE + place_numbers->items[shared[i].code - MARK_FIRST_PLACE];
    }
    return marks;
}

NumberedText text_set_translations(const TextSet *set, const ScriptGroup *group, const Passage *passage) {
    NumberedText text = {.title = passage->name.title};
    for (uint32_t i = 0; i < MOST_LANGUAGES; i++) {
        const Passage *found = i < group->file_count ? translation_of(&group->files[i], passage) : NULL;
        text.marks[i] =
            found ? with_set_places(set->files->arena, found->marks, &group->place_numbers[i]) : text.marks[0];
    }
    return text;
}

uint32_t text_set_name(TextSet *set, ScriptGroup *group, const Passage *passage) {
    int32_t *number = &group->text_numbers[passage - group->files->passages.items];
    if (*number == NO_TEXT) {
        *number = (int32_t)set->texts.count;
        ARRAY_PUSH(set->files->arena, &set->texts, text_set_translations(set, group, passage));
    }
    return (uint32_t)*number;
}
