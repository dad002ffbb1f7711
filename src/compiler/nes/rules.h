/* The rules about calls of lib/nes/nes.pas. Attributes say which rule a routine is under.
 *
 * Once the user's code is checked, nes_settle sorts its calls by context, numbers the sprites, and declares the asset
 * tables in the library. Only then may a library body be checked, since it asks what the program uses. */
#pragma once

#include "assets/catalog/catalog.h"
#include "assets/catalog/tables.h"
#include "assets/maps/map_set.h"
#include "compiler/check/checker.h"

/* When a call can run. */
typedef enum {
    WHEN_IN_SETUP = 1,   /* It stands in the main block before nes.run. */
    WHEN_LIVE = 2,       /* It stands anywhere else. */
    WHEN_BEFORE_RUN = 4, /* The setup may reach it. */
    WHEN_IN_VBLANK = 8,  /* The VBlank callback may reach it. */
} When;

/* A place where the user's code names a routine of the library. */
typedef struct {
    const CallSite *site;
    Symbol *callee;
    unsigned when;
} NesCall;
typedef ARRAY(NesCall) NesCalls;

typedef struct {
    Symbol *registrar;
    Routine *callback;
    Span span;
} NesHook;

enum { NO_ENTRY = UINT32_MAX };

/* The value of nes.images, nes.sprites or nes.binary. Every constant that names it shares its data. */
typedef struct {
    const Data *data;
    uint32_t entry; /* In the catalog. */
} AssetArray;

typedef struct NesSound NesSound;

typedef struct NesRules {
    NesSound *sound; /* NULL until it is needed. */
    Catalog *catalog;
    ARRAY(AssetArray) arrays;
    MapSet maps;
    Symbol *object_lists[CATALOG_MOST_OF_A_KIND]; /* By map, once the program has named one. */
    Assets assets;
    bool assets_are_sound, has_unknown_import;
    Module *unit;       /* NULL if the program never names `nes`. */
    NesCalls calls;     /* In source order. */
    const NesCall *run; /* The first that stands where it may. */
    ARRAY(NesHook) hooks;
    Span *imports;          /* By sheet: where it is imported, or nowhere. */
    uint64_t named_sprites; /* A bit for each sprite number in the source. */
    bool computes_sprites;  /* A cast makes a sprite of a number that is not known. */
    MetaspriteInstances instances;
    Symbols saved; /* By name, once the saves are planned. */
    uint32_t saved_bytes, saved_hash;
} NesRules;

/* nes_settle.c */
void nes_begin(Checker *checker, const char *source_path);
void nes_settle(Checker *checker);

/* nes_arguments.c */
/* Checks an argument of a library routine, where its attributes ask for more than a value. NULL where they do not. */
Expr *nes_check_argument(Checker *checker, Symbol *callee, const Symbol *parameter, const ExprNode *node);
/* For a call that stands as a statement. True after reporting that it is of a function of `nes`. */
bool nes_drops_result(Checker *checker, const Symbol *callee, Span span);

/* nes_assets.c */
/* `hero.walk` and `hero.walk_0`. NULL if the node does not start with the name of an asset. */
Expr *nes_check_asset_member(Checker *checker, const ExprNode *node, DiagKind if_unknown);
/* The library's type with the attribute names(what). */
Type *nes_member_type(Checker *checker, const char *what, Span span);
void nes_import(Checker *checker, const ExprNode *name);
void nes_match_assets(Checker *checker);

/* nes_constants.c */
/* What stands in place of a sound call of a routine with the attribute `asset`. */
Expr *nes_make_constant(Checker *checker, const Expr *call);
/* Makes the constant an array, if the value is an asset that is one. */
bool nes_name_array(const Checker *checker, Symbol *constant, const Expr *value);
/* `Hero[3]` and `Hero.Walk` as constants. NULL for anything else. */
Expr *nes_array_element(Checker *checker, const Expr *array, const Expr *index, Span span);
Expr *nes_sheet_member(Checker *checker, const Expr *sheet, Identifier name, Span span);

/* nes_catalog.c */
/* Adds the tiles of the catalog to the program's. */
void nes_build_catalog(Checker *checker);

/* nes_board.c */
void nes_choose_board(Checker *checker);
/* Tiles past the end are blank too. */
bool nes_tile_is_blank(Bytes chr, uint32_t tile);
/* The text of a unit. The tiles must be final. */
Bytes nes_board_tables(Checker *checker);

/* nes_sound.c */
Expr *nes_make_audio(Checker *checker, const Expr *call, const char *path);
Expr *nes_make_tone(Checker *checker, const Expr *call);
/* `Audio.Title`. NULL for anything else. */
Expr *nes_audio_member(Checker *checker, const Expr *audio, Identifier name, Span span);
void nes_list_tracks(Checker *checker, const Expr *audio, Symbols *members);
bool nes_sound_tables(Checker *checker, Bytes *text);
/* Once those are declared: gives them the addresses and the banks that Pascal cannot write. */
void nes_link_albums(Checker *checker);

/* nes_saves.c */
void nes_note_saved(Checker *checker, Symbol *symbol, Span span);
void nes_plan_saves(Checker *checker);
/* The text of a unit, for a program that has a save area. */
Bytes nes_save_tables(Checker *checker);

/* nes_maps.c */
Expr *nes_make_map(Checker *checker, const Expr *call, const char *path);
/* `World.Width` and its kin. NULL if the owner is no map. */
Expr *nes_map_member(Checker *checker, const Expr *owner, Identifier name, Span span);
void nes_list_map_members(Checker *checker, const Expr *owner, Symbols *members);
/* Finds the status bar, and chooses the mirroring. */
void nes_arrange_maps(Checker *checker);

/* nes_contexts.c */
void nes_sort_calls(Checker *checker);
/* By routine: whether it is the user's, and is `root` or is called from it by name. */
const bool *nes_routines_reached(Checker *checker, Routine *root);
/* Those that a loop makes, through the user's routines too. None if a call through a variable may hide some. */
NesCalls nes_calls_in_loop(Checker *checker, const ClosedLoop *loop);

/* nes_loops.c */
void nes_check_loops(Checker *checker);

/* nes_splits.c */
void nes_find_splits(Checker *checker);

/* nes_split_plan.c */
/* After the sprites are shared out and the cartridge is described. */
void nes_plan_splits(Checker *checker);
/* What lib/nes/splits/splits.inc needs to know of the plan, as a unit in Pascal. */
Bytes nes_split_declarations(Checker *checker);

/* nes_setup.c */
void nes_check_setup(Checker *checker);

/* nes_oam.c */
/* Every value that is stored, passed or cast goes through here, unchanged. */
Expr *nes_note_value(Checker *checker, Expr *value);
void nes_share_oam(Checker *checker);

/* nes_facts.c */
Expr *nes_check_fact(Checker *checker, Symbol *fact, const ExprNodes *routines, Span span);

/* query.c */
/* Adds to the names that an editor offers after an asset and a dot. */
void query_add_member(Checker *checker, Symbols *members, const char *name, Type *type);
