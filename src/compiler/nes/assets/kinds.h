/* Assets that are constants, such as `Title = nes.screen('title.png')`. The compiler works out such a call itself: it
 * reads the file, and puts a number or an array in the call's place. docs/contributing.md shows how to add a kind. */
#pragma once

#include "assets/catalog/catalog.h"
#include "compiler/check/checker.h"

typedef enum {
#define ASSET_KIND(word) ASSET_##word,
#include "compiler/nes/assets/asset_kinds.def"
#undef ASSET_KIND
    ASSET_KIND_COUNT
} AssetKindId;

/* Only `make` is required. */
typedef struct {
    /* What stands in place of a call, whose arguments are all constants. An error after a report. */
    Expr *(*make)(Checker *checker, const Expr *call);
    /* `Owner.Name`. NULL if the owner is not of this kind. */
    Expr *(*member)(Checker *checker, const Expr *owner, Identifier name, Span span);
    /* Adds what `member` accepts, for an editor, with query_add_member. Nothing if the owner is not of this kind. */
    void (*list_members)(Checker *checker, const Expr *owner, Symbols *members);
    /* These two run for every program that has no error so far, whether or not it has an asset of the kind. */
    /* Before the catalog shares out tiles and palettes. */
    void (*arrange)(Checker *checker);
    /* After that: gives lib/nes its tables, with nes_generate. False after a report. */
    bool (*generate)(Checker *checker);
} AssetKind;

#define ASSET_KIND(word) extern const AssetKind word##_kind;
#include "compiler/nes/assets/asset_kinds.def"
#undef ASSET_KIND

enum { NO_ENTRY = UINT32_MAX };

/* An asset that is an array. Every constant that names it shares its data. */
typedef struct {
    const Data *data;
    uint32_t entry; /* In the catalog, or NO_ENTRY. */
} AssetArray;

/* kinds.c: each of these asks the kinds in turn. */
Expr *asset_make(Checker *checker, const Expr *call);
/* `nes.sprite_set(A, B)`: a type with the attribute asset(word) is made from any number of arguments, of any kind. */
Expr *asset_construct(Checker *checker, Symbol *type, const ExprNodes *arguments, Span span);
Expr *asset_member(Checker *checker, const Expr *owner, Identifier name, Span span);
Symbols asset_list_members(Checker *checker, const Symbol *constant);
void asset_arrange_all(Checker *checker);
bool asset_generate_all(Checker *checker);

/* kinds.c: for the kinds. */
/* The file that a call's first argument names. It lies beside the source that holds the call. */
const char *asset_path(Checker *checker, const Expr *call);
/* What a kind keeps for the whole compilation. It starts as zeros. */
void *asset_state(Checker *checker, AssetKindId kind, size_t size);
#define ASSET_STATE(checker, word, Type) ((Type *)asset_state(checker, ASSET_##word, sizeof(Type)))

/* arrays.c */
/* The value of `call`: an array with these bytes, and with the elements of the function's result type. */
Expr *asset_array(Checker *checker, const Expr *call, Bytes bytes, uint32_t entry);
/* NULL if the value is no such array. */
const AssetArray *asset_find_array(const Checker *checker, const Expr *expr);
/* Makes the constant an array, if the value is an asset that is one. */
bool asset_name_array(const Checker *checker, Symbol *constant, const Expr *value);
/* A byte or a word, by the size of its type. */
uint32_t asset_number_at(const Data *data, uint32_t offset, const Type *type);
/* `Hero[3]` as a constant. NULL for anything else. */
Expr *asset_array_element(Checker *checker, const Expr *array, const Expr *index, Span span);

/* art.c */
/* An argument that is a string. */
const char *asset_text(Checker *checker, const Expr *argument);
/* Literals, perhaps joined by '+', as one string that may be longer than Pascal allows. NULL for anything else. */
Expr *asset_long_literal(Checker *checker, const ExprNode *node);
/* From a call's second and third arguments, if they are strings. */
TileSources asset_tile_sources(Checker *checker, const Expr *call);
/* Adds the file of a call to the catalog. A sheet gives an array, and any other one number. */
Expr *asset_make_art(Checker *checker, const Expr *call, ArtKind kind);
