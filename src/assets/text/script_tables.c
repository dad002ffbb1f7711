#include "assets/text/script_tables.h"

#include "assets/catalog/table_text.h"
#include "assets/text/packing.h"

enum {
    MOST_PIECE_LETTERS = 2048,
    CHUNK_BYTES = 2048,
    MOST_PIECES = 8192, /* Their pointers fill a bank. */
    FIRST_OTHER_CODE = 0x80,
    PAST_OTHER_CODES = 0x10000,
};

typedef ARRAY(Ids) Pieces;

typedef struct {
    Text *text;
    Chunks chunks;
    Ids letter_counts, first_lengths, first_letters, first_pairs, first_pieces;
    Ids length_letters, length_pairs, letters, firsts, seconds;
    uint32_t depth;
    bool has_long_passages;
} Books;

static void push_raw(Arena *arena, Ids *piece, uint32_t byte) {
    ARRAY_PUSH(arena, piece, PACK_RAW + (byte & UINT8_MAX));
}

static uint32_t letter_of(const Alphabet *alphabet, uint32_t code) {
    return code < MARK_NEW_LINE      ? alphabet_letter(alphabet, code)
           : code < MARK_FIRST_PLACE ? LETTER_NEW_LINE + (code - MARK_NEW_LINE)
                                     : LETTER_PLACE;
}

/* The passage's first piece has its number. A long one goes on in pieces that are added at the end. */
static void add_passage(Arena *arena, const Alphabet *alphabet, Marks marks, Pieces *pieces, uint32_t number) {
    Ids piece = {0};
    ARRAY_FOR (mark, &marks) {
        if (piece.count >= MOST_PIECE_LETTERS) {
            ARRAY_PUSH(arena, &piece, LETTER_CONTINUE);
            push_raw(arena, &piece, pieces->count);
            push_raw(arena, &piece, pieces->count >> 8);
            pieces->items[number] = piece;
            number = pieces->count;
            piece = (Ids){0};
            ARRAY_PUSH(arena, pieces, piece);
        }
        ARRAY_PUSH(arena, &piece, letter_of(alphabet, mark->code));
        if (mark->code >= MARK_FIRST_PLACE) push_raw(arena, &piece, mark->code - MARK_FIRST_PLACE);
    }
    ARRAY_PUSH(arena, &piece, LETTER_END);
    pieces->items[number] = piece;
}

static void append(Arena *arena, Ids *table, Ids more) {
    ARRAY_FOR (value, &more) ARRAY_PUSH(arena, table, *value);
}

static void add_book(Books *books, const TextSet *set, const Alphabet *alphabet, unsigned language) {
    Arena *arena = books->text->arena;
    Pieces pieces = {ARENA_ARRAY(arena, Ids, set->texts.count), set->texts.count, set->texts.count};
    for (uint32_t i = 0; i < set->texts.count; i++)
        add_passage(arena, alphabet, set->texts.items[i].marks[language], &pieces, i);
    books->has_long_passages |= pieces.count > set->texts.count;
    Book book = book_pack(arena, pieces.items, pieces.count);
    ARRAY_PUSH(arena, &books->letter_counts, book.letters.count);
    ARRAY_PUSH(arena, &books->first_lengths, books->length_letters.count);
    ARRAY_PUSH(arena, &books->first_letters, books->letters.count);
    ARRAY_PUSH(arena, &books->first_pairs, books->firsts.count);
    ARRAY_PUSH(arena, &books->first_pieces, books->chunks.run_count);
    append(arena, &books->length_letters, book.letter_counts);
    append(arena, &books->length_pairs, book.pair_counts);
    append(arena, &books->letters, book.letters);
    append(arena, &books->firsts, book.firsts);
    append(arena, &books->seconds, book.seconds);
    books->depth = MAX(books->depth, book.depth);
    for (uint32_t i = 0; i < pieces.count; i++) chunks_add(&books->chunks, book.texts[i]);
}

static bool write_books(Text *text, const TextSet *set, const Alphabet *alphabet, unsigned languages) {
    Books books = {.text = text, .chunks = chunks_start(text, "Passages", CHUNK_BYTES), .depth = 1};
    Ids language_books = {0};
    for (unsigned language = 0; language < MOST_LANGUAGES; language++) {
        ARRAY_PUSH(text->arena, &language_books, languages >> language & 1 ? books.letter_counts.count : 0);
        if (languages >> language & 1) add_book(&books, set, alphabet, language);
    }
    if (books.chunks.run_count > MOST_PIECES) {
        diag_remedy(diag_add(set->files->diags, DIAG_SCRIPT_TOO_LARGE, alphabet->art.span,
                             "the program has %u passages in all its languages, and the limit is %d",
                             books.chunks.run_count, MOST_PIECES),
                    "join passages that are always said together, or build one ROM for each language");
        return false;
    }
    chunks_finish(&books.chunks, "PassagePieces");
    text_printf(text, "  BookCount = %u;\n  MostWaitingSymbols = %u;\n", books.letter_counts.count, books.depth);
    write_flag(text, "HasLongPassages", books.has_long_passages);
    write_index_type(text, "TBookPlace", books.length_letters.count);
    const struct {
        const char *name;
        const Ids *values;
    } tables[] = {{"LanguageBooks", &language_books},
                  {"BookLetterCounts", &books.letter_counts},
                  {"BookFirstLengths", &books.first_lengths},
                  {"BookFirstLetters", &books.first_letters},
                  {"BookFirstPairs", &books.first_pairs},
                  {"BookFirstPieces", &books.first_pieces},
                  {"LengthLetters", &books.length_letters},
                  {"LengthPairs", &books.length_pairs},
                  {"SymbolLetters", &books.letters},
                  {"PairFirsts", &books.firsts},
                  {"PairSeconds", &books.seconds}};
    for (size_t i = 0; i < COUNT_OF(tables); i++) write_numbers(text, tables[i].name, tables[i].values);
    return true;
}

static void write_places(Text *text, const TextSet *set) {
    Ids starts = {0};
    ARRAY_PUSH(text->arena, &starts, 1);
    ARRAY_FOR (place, &set->places) ARRAY_PUSH(text->arena, &starts, ARRAY_LAST(&starts) + place->room + 1);
    write_numbers(text, "ValueStarts", &starts);
    text_printf(text, "  ValueBytes = %u;\n", ARRAY_LAST(&starts));
    write_flag(text, "HasPlaces", set->places.count);
}

static void write_tiles(Text *text, const Alphabet *alphabet) {
    Ids border = {0}, starts = {0}, tiles = {0};
    for (unsigned i = 0; i < BORDER_TILE_COUNT; i++)
        ARRAY_PUSH(text->arena, &border, alphabet->art.tiles.items[alphabet->border_tiles[i]].tile);
    uint32_t font_count = 0;
    for (uint32_t font = 0; font < alphabet->catalog->totals[ART_FONT]; font++) {
        ARRAY_PUSH(text->arena, &starts, bitset_has(alphabet->fonts, font) ? tiles.count : 0);
        if (!bitset_has(alphabet->fonts, font)) continue;
        font_count++;
        ARRAY_FOR (code, &alphabet->letters) ARRAY_PUSH(text->arena, &tiles, alphabet_tile(alphabet, font, *code));
    }
    write_numbers(text, "BorderTiles", &border);
    write_numbers(text, "FontStarts", &starts);
    write_numbers(text, "LetterTiles", &tiles);
    uint32_t stage_count = catalog_stage_count(alphabet->catalog);
    write_bytes(text, "PaperEntries", (Bytes){alphabet->art.paper_entries, stage_count});
    write_bytes(text, "InkEntries", (Bytes){alphabet->art.ink_entries, stage_count});
    write_index_type(text, "TStage", stage_count);
    text_printf(text, "  PaperTile = %u;\n  FontCount = %u;\n", border.items[BORDER_PAPER], font_count);
}

static int by_number(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void write_letters(Text *text, const Alphabet *alphabet) {
    Ids numerals = {0}, ascii = {0}, codes = {0}, others = {0};
    for (const char *numeral = "0123456789-"; *numeral; numeral++)
        ARRAY_PUSH(text->arena, &numerals, alphabet_letter(alphabet, (uint8_t)*numeral));
    for (uint32_t code = ' '; code < FIRST_OTHER_CODE; code++)
        ARRAY_PUSH(text->arena, &ascii, alphabet_letter(alphabet, code));
    ARRAY_FOR (code, &alphabet->letters)
        if (*code >= FIRST_OTHER_CODE && *code < PAST_OTHER_CODES) ARRAY_PUSH(text->arena, &codes, *code);
    sort_stably(codes.items, codes.count, sizeof *codes.items, by_number);
    ARRAY_FOR (code, &codes) ARRAY_PUSH(text->arena, &others, alphabet_letter(alphabet, *code));
    write_numbers(text, "NumeralLetters", &numerals);
    write_numbers(text, "AsciiLetters", &ascii);
    write_numbers(text, "OtherCodes", &codes);
    write_numbers(text, "OtherLetters", &others);
    const uint32_t *starts = alphabet->class_starts;
    text_printf(text,
                "  OtherCount = %u;\n  FirstBreakingBefore = %u;\n  FirstBreakingAround = %u;\n"
                "  FirstBreakingAfter = %u;\n  FirstTrailing = %u;\n",
                codes.count, starts[BREAKS_BEFORE], starts[BREAKS_AROUND], starts[BREAKS_AFTER],
                starts[BREAKS_TRAILING]);
}

bool script_tables_write(Text *text, const TextSet *set, const Alphabet *alphabet, unsigned languages) {
    write_places(text, set);
    write_tiles(text, alphabet);
    write_letters(text, alphabet);
    return !set->texts.count || write_books(text, set, alphabet, languages);
}
