/* The rules about calls of lib/nes. Attributes say which rule a routine is under.
 *
 * Once the user's code is checked, nes_settle sorts its calls by context, numbers the sprites, and generates the
 * tables of the library. Only then may a library body be checked, since it asks what the program uses. */
#pragma once

#include "assets/catalog/catalog.h"
#include "assets/catalog/tables.h"
#include "compiler/check/checker.h"
#include "compiler/nes/assets/kinds.h"
#include "compiler/nes/nes.h"

typedef struct SaveLayout SaveLayout;

/* An asset that the source names by more than a constant's name, as in Audio.Title. */
typedef struct {
    const Type *type;
    int64_t number;
    Span span;
} AssetValue;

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

struct LibraryRules {
    NesGame game;
    const AssetOptions *options;
    Catalog *catalog;
    ARRAY(AssetArray) arrays;
    void *asset_states[ASSET_KIND_COUNT];
    struct ObjectTexts *object_texts;
    Assets assets;
    bool assets_are_sound, has_unknown_import;
    Module *unit;       /* NULL if the program never names `nes`. */
    Table stand_ins;    /* By name: what the parts mark [generated]. */
    Scope *generated;   /* The generated names that have no stand-in. Every part sees them. */
    NesCalls calls;     /* In source order. */
    const NesCall *run; /* The first that stands where it may. */
    ARRAY(NesHook) hooks;
    Span *imports;          /* By sheet: where it is imported, or nowhere. */
    uint64_t named_sprites; /* A bit for each sprite number in the source. */
    bool computes_sprites;  /* A cast makes a sprite of a number that is not known. */
    bool names_sample_register;
    MetaspriteInstances instances;
    uint64_t free_slots;   /* A bit for each hardware sprite that neither a handle nor the splits' clock has. */
    uint8_t *handle_slots; /* By handle, if the handles were moved together; otherwise NULL. */
    Symbols saved;
    ARRAY(AssetValue) asset_values;
    SaveLayout *save_layout;
};
typedef LibraryRules NesRules;

/* settle.c */
void nes_begin(Checker *checker, const char *source_path, const void *options);
void nes_settle(Checker *checker);

/* parts.c */
/* Once, before the next two. */
void nes_find_stand_ins(Checker *checker);
/* `text` is a unit. Each of its declarations takes the place of the one in lib/nes that is marked [generated]. */
void nes_generate(Checker *checker, Bytes text);
/* One of those, resolved. */
Symbol *nes_find_generated(Checker *checker, const char *spelling);
/* What an attribute of `asker` names: a symbol of its own part, or an export of any. */
Symbol *nes_find_in_parts(const Symbol *asker, const Name *name);
Routine *nes_reach_marked(Checker *checker, const char *attribute);

/* calls/arguments.c */
/* Checks an argument of a library routine, where its attributes ask for more than a value. NULL where they do not. */
Expr *nes_check_argument(Checker *checker, Symbol *callee, const Symbol *parameter, const ExprNode *node);
/* For a call that stands as a statement. True after reporting that it is of a function of `nes`. */
bool nes_drops_result(Checker *checker, const Symbol *callee, Span span);

/* assets/flags.c */
/* `hero.walk` and `hero.walk_0`. NULL if the node does not start with the name of an asset. */
Expr *nes_check_imported_member(Checker *checker, const ExprNode *node, DiagKind if_unknown);
Symbols nes_list_imported_members(Checker *checker, const Name *name);
/* The library's type with the attribute names(what). */
Type *nes_member_type(Checker *checker, const char *what, Span span);
void nes_import(Checker *checker, const ExprNode *name);
void nes_match_assets(Checker *checker);

/* assets/catalog.c */
/* Adds the tiles of the catalog to the program's. */
void nes_build_catalog(Checker *checker);

/* board.c */
void nes_choose_board(Checker *checker);
/* Tiles past the end are blank too. */
bool nes_tile_is_blank(Bytes chr, uint32_t tile);
/* The text of a unit. The tiles must be final. */
Bytes nes_board_tables(Checker *checker);

/* saves/ */
void nes_note_saved(Checker *checker, Symbol *symbol, Span span);
/* For the attribute `was`. */
void nes_check_former_names(Checker *checker, const Symbol *symbol, const Attribute *attribute);
/* Whether its values are numbers that the compiler gives to maps, tunes, frames or the like. */
bool nes_is_asset_number(const Type *type);
void nes_note_asset_value(Checker *checker, const Expr *value);
void nes_plan_saves(Checker *checker);
/* The text of a unit, for a program that has a save area. */
Bytes nes_save_tables(Checker *checker);

/* calls/contexts.c */
void nes_sort_calls(Checker *checker);
/* By routine: whether it is the user's, and is `root` or is called from it by name. */
const bool *nes_routines_reached(Checker *checker, Routine *root);
/* Those that a loop makes, through the user's routines too. None if a call through a variable may hide some. */
NesCalls nes_calls_in_loop(Checker *checker, const ClosedLoop *loop);

/* calls/loops.c */
void nes_check_loops(Checker *checker);

/* splits/find.c */
void nes_find_splits(Checker *checker);

/* splits/plan.c */
/* After the sprites are shared out and the cartridge is described. */
void nes_plan_splits(Checker *checker);
/* What lib/nes/splits/recording.inc needs to know of the plan, as a unit in Pascal. */
Bytes nes_split_declarations(Checker *checker);

/* calls/setup.c */
void nes_check_setup(Checker *checker);

/* calls/shared_strings.c */
void nes_mark_shared(Checker *checker);

/* sprites/oam.c */
/* Every value that is stored, passed or cast comes here. */
void nes_note_sprite_number(Checker *checker, const Expr *value);
void nes_share_oam(Checker *checker);
/* The text of a unit, once the splits have taken their sprites. */
Bytes nes_oam_tables(Checker *checker);

/* sprites/unused_frames.c */
/* Marks, in the catalog's sheets, the frames that the program cannot draw. */
void nes_find_unused_frames(Checker *checker);

/* sprites/frames.c */
/* Once the catalog is built: gives the calls that draw a single piece their quicker routine. */
void nes_choose_drawing(Checker *checker);

/* facts.c */
Expr *nes_check_fact(Checker *checker, Symbol *fact, const ExprNodes *routines, Span span);

/* assets/own_samples.c */
void nes_note_sample_register(Checker *checker, const Expr *value);
bool nes_may_start_own_samples(const Checker *checker);
