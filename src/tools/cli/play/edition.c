#include "tools/cli/play/edition.h"

enum { EDITION_MEBIBYTES = 512 };

void edition_load(Edition *edition, const Invocation *invocation) {
    *edition = (Edition){.invocation = *invocation};
    if (option_given(invocation, "watch")) {
        edition->arena = arena_create(MEBIBYTES(EDITION_MEBIBYTES));
        edition->arena.on_full = invocation->arena->on_full;
        edition->sources.arena = edition->diags.arena = edition->invocation.arena = &edition->arena;
        edition->diags.sources = &edition->sources;
        edition->invocation.diags = &edition->diags;
    }
    edition->status = game_load(&edition->invocation, 1, &edition->game);
}

void edition_release(Edition *edition) {
    arena_destroy(&edition->arena);
    *edition = (Edition){0};
}
