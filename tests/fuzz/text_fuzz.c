// Scripts and their translations: reading, spelling, measuring and packing them.
#include "assets/text/alphabet.h"
#include "assets/text/measures.h"
#include "assets/text/packing.h"
#include "assets/text/text_set.h"
#include "fuzz.h"

typedef struct {
    const Book *book;
    Bytes bytes;
    size_t bit;
    const uint32_t *expected;
} Unpacking;

static uint32_t next_bit(Unpacking *unpacking) {
    size_t at = unpacking->bit++;
    assert(at / 8 < unpacking->bytes.size);
    return unpacking->bytes.data[at / 8] >> (7 - at % 8) & 1;
}

/* As ReadSymbol in lib/nes/text/reading.pas, whose sums are bytes. */
static uint32_t next_symbol(Unpacking *unpacking) {
    const Book *book = unpacking->book;
    for (uint32_t length = 0, rank = 0, letter = 0, pair = book->letters.count;; length++) {
        rank = 2 * rank + next_bit(unpacking);
        assert(length < book->letter_counts.count && rank <= UINT8_MAX);
        uint32_t letters = book->letter_counts.items[length], pairs = book->pair_counts.items[length];
        if (rank < letters + pairs) return rank < letters ? letter + rank : pair + rank - letters;
        rank -= letters + pairs;
        letter += letters;
        pair += pairs;
    }
}

static void spell_out(Unpacking *unpacking, uint32_t symbol, uint32_t waiting) {
    const Book *book = unpacking->book;
    assert(waiting <= book->depth);
    if (symbol < book->letters.count) {
        assert(book->letters.items[symbol] == *unpacking->expected);
        unpacking->expected++;
        return;
    }
    spell_out(unpacking, book->firsts.items[symbol - book->letters.count], waiting + 1);
    spell_out(unpacking, book->seconds.items[symbol - book->letters.count], waiting);
}

static void check_packing(Arena *arena, const Ids *texts, uint32_t count) {
    Book book = book_pack(arena, texts, count);
    assert(book.letters.count + book.firsts.count <= PACK_MOST_SYMBOLS);
    for (uint32_t i = 0; i < count; i++) {
        Unpacking unpacking = {&book, book.texts[i], 0, texts[i].items};
        while (unpacking.expected < texts[i].items + texts[i].count) {
            if (*unpacking.expected < PACK_RAW) {
                spell_out(&unpacking, next_symbol(&unpacking), 0);
                continue;
            }
            uint32_t raw = 1;
            while (raw < PACK_RAW) raw = 2 * raw + next_bit(&unpacking);
            assert(raw == *unpacking.expected);
            unpacking.expected++;
        }
    }
}

void fuzz_one(const Fuzz *fuzz) {
    Catalog *catalog = catalog_create(fuzz->arena, fuzz->diags, fuzz->reader);
    TextSet set = {.files = &catalog->files};
    Strings paths = {0};
    ARRAY_PUSH(fuzz->arena, &paths, fuzz->path);
    if (art_file_exists(set.files, "other.txt")) ARRAY_PUSH(fuzz->arena, &paths, "other.txt");
    if (text_set_add(&set, paths, (Span){0}) == NO_TEXT) {
        assert(fuzz->diags->error_count);
        return;
    }
    ScriptGroup *group = set.groups.items[0];
    Alphabet *alphabet = alphabet_create(catalog);
    Showing showing = showing_create(fuzz->arena);
    bitset_add(showing.fonts, 0);
    ARRAY(Ids) texts = {0};
    ARRAY_FOR (passage, &group->files->passages) {
        uint32_t number = text_set_name(&set, group, passage);
        Marks marks = set.texts.items[number].marks[paths.count - 1];
        alphabet_spell(alphabet, marks, showing.fonts);
        assert(measure_longest_word(marks).width <= measure_lines(marks, set.places.items).longest.width);
        Ids letters = {0};
        ARRAY_FOR (mark, &marks) {
            assert(mark->code < MARK_FIRST_PLACE + set.places.count);
            ARRAY_PUSH(fuzz->arena, &letters, mark->code % PACK_MOST_SYMBOLS);
            if (mark->code >= MARK_FIRST_PLACE)
                ARRAY_PUSH(fuzz->arena, &letters, PACK_RAW + mark->code - MARK_FIRST_PLACE);
        }
        ARRAY_PUSH(fuzz->arena, &letters, LETTER_END);
        ARRAY_PUSH(fuzz->arena, &texts, letters);
    }
    check_packing(fuzz->arena, texts.items, texts.count);
}
