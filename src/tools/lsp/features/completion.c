/* What may be typed at the cursor. The program is checked with one more letter there: that makes a name of a prefix
 * that is empty or happens to be a keyword, and keeps `nes.` from running on into the next line. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "assets/color/oklab.h"
#include "base/embedded.h"
#include "base/path.h"
#include "hardware/boards.h"
#include "tools/lsp/features/colors.h"
#include "tools/lsp/features/describe.h"
#include "tools/lsp/features/markup.h"
#include "tools/lsp/features/meaning.h"
#include "tools/lsp/request.h"

typedef enum {
    ITEM_FUNCTION = 3,
    ITEM_FIELD = 5,
    ITEM_VARIABLE = 6,
    ITEM_CLASS = 7,
    ITEM_MODULE = 9,
    ITEM_KEYWORD = 14,
    ITEM_COLOR = 16,
    ITEM_REFERENCE = 18,
    ITEM_ENUM_MEMBER = 20,
    ITEM_CONSTANT = 21,
} ItemKind;

enum { ITEM_LIMIT = 2000 };

typedef struct {
    Request *request;
    const Analysis *analysis;
    const Word *word; /* The one that is being typed. */
    const char *prefix;
    json_t *items;
    bool is_cut;
} Completion;

/* Editors match loosely, so every item is sent, unless there are very many. Then they ask again as the prefix grows. */
static json_t *offer(Completion *completion, const char *label, ItemKind kind) {
    size_t count = json_array_size(completion->items);
    completion->is_cut |= count >= ITEM_LIMIT;
    if (count >= 2 * (size_t)ITEM_LIMIT ||
        (count >= ITEM_LIMIT && strncasecmp(label, completion->prefix, strlen(completion->prefix)) != 0))
        return NULL;
    json_t *item = json_pack("{s:o, s:i, s:s}", "label", json_text(*completion->request->arena, label), "kind", kind,
                             "sortText", string_format(completion->request->arena, "%04zu", count));
    json_array_append_new(completion->items, item);
    return item;
}

static ItemKind kind_of(const Symbol *symbol) {
    switch (symbol->kind) {
    case SYMBOL_CONSTANT: return symbol->enumeration ? ITEM_ENUM_MEMBER : ITEM_CONSTANT;
    case SYMBOL_TYPE: return ITEM_CLASS;
    case SYMBOL_VARIABLE: return symbol->is_read_only && !symbol->is_parameter ? ITEM_CONSTANT : ITEM_VARIABLE;
    case SYMBOL_PROPERTY:
    case SYMBOL_FIELD: return ITEM_FIELD;
    case SYMBOL_ROUTINE:
    case SYMBOL_INTRINSIC: return ITEM_FUNCTION;
    case SYMBOL_LABEL: return ITEM_REFERENCE;
    case SYMBOL_UNIT: break;
    }
    return ITEM_MODULE;
}

static void offer_symbol(Completion *completion, Symbol *symbol) {
    const Analysis *analysis = completion->analysis;
    Arena *arena = completion->request->arena;
    query_resolve(analysis->checker, symbol);
    json_t *item = offer(completion, symbol->name->text, kind_of(symbol));
    if (!item) return;
    const char *declaration = describe_declaration(analysis, symbol);
    json_object_set_new(
        item, "detail",
        json_text(*arena, string_format(arena, "%.*s", (int)strcspn(declaration, "\r\n"), declaration)));
    Markup purpose = {{.arena = arena}, completion->request->abilities.completion_markdown};
    markup_paragraph(&purpose, describe_purpose(analysis, symbol));
    if (purpose.text.length) json_object_set_new(item, "documentation", markup_finish(&purpose));
}

static void offer_words(Completion *completion, const char *words) {
    for (size_t length; (length = strcspn(words, " ")); words += length + (words[length] != 0))
        offer(completion, string_format(completion->request->arena, "%.*s", (int)length, words), ITEM_KEYWORD);
}

/* Editors show a swatch for an item whose documentation is a colour. They do not count `$` as part of a word. */
static void offer_colors(Completion *completion) {
    Request *request = completion->request;
    Span typed = {request->file, completion->word->token->span.start, request->offset};
    for (unsigned color = 0; color < NES_COLOR_COUNT; color++) {
        if (!memchr(usable_colors, (int)color, USABLE_COLOR_COUNT)) continue;
        const char *label = string_format(request->arena, "$%02X", color);
        json_t *item = offer(completion, label, ITEM_COLOR);
        json_object_update_new(
            item, json_pack("{s:s, s:s, s:{s:o, s:s}}", "detail", color_name(request->arena, (uint8_t)color),
                            "documentation", string_format(request->arena, "#%06X", request->palette->colors[color]),
                            "textEdit", "range", analysis_range(request->analysis, typed), "newText", label));
    }
}

static void offer_unit(Completion *completion, const char *file_name) {
    if (!path_has_extension(file_name, ".pas") || !strcmp(file_name, "system.pas")) return;
    offer(completion,
          string_format(completion->request->arena, "%.*s", (int)(strlen(file_name) - strlen(".pas")), file_name),
          ITEM_MODULE);
}

static void offer_units(Completion *completion) {
    const Request *request = completion->request;
    const LspHost *host = request->workspace->host;
    const char *folder = path_folder(request->arena, request->document->path);
    FileNames names = host->list(host->reader.context, request->arena, folder);
    ARRAY_FOR (name, &names) {
        const char *path = string_format(request->arena, "%s%s", folder, *name);
        if (strcmp(path, request->document->path) != 0 && strcmp(path, request->project->path) != 0)
            offer_unit(completion, *name);
    }
    for (const EmbeddedFile *file = library_files; file->name; file++) offer_unit(completion, path_name(file->name));
}

static bool is_in_uses(const Word *word) {
    while (word_is(word - 1, TOKEN_COMMA) && word_is(word - 2, TOKEN_NAME)) word -= 2;
    return word_is(word - 1, TOKEN_USES);
}

static void offer_names(Completion *completion, bool wants_type) {
    Symbols visible =
        query_visible(completion->analysis->checker, word_viewpoint(completion->analysis, completion->word));
    ARRAY_FOR (symbol, &visible)
        if (wants_type && (*symbol)->kind == SYMBOL_TYPE) offer_symbol(completion, *symbol);
    /* A constant may start a subrange. */
    ARRAY_FOR (symbol, &visible)
        if (!wants_type || (*symbol)->kind == SYMBOL_CONSTANT || (*symbol)->kind == SYMBOL_UNIT)
            offer_symbol(completion, *symbol);
}

static void offer_in_declarations(Completion *completion) {
    const Word *before = completion->word - 1;
    bool starts_entry =
        word_is(before, TOKEN_SEMICOLON) || word_is(before, TOKEN_INTERFACE) || word_is(before, TOKEN_IMPLEMENTATION);
    if (starts_entry)
        offer_words(completion, "begin const end forward function implementation initialization inline label overload "
                                "procedure type uses var");
    if (starts_entry || completion->word->is_declaration) return;
    offer_names(completion, word_is(before, TOKEN_COLON) || word_is(before, TOKEN_OF) || word_is(before, TOKEN_CARET));
    offer_words(completion, "absolute array function of procedure record set");
}

static void offer_all(Completion *completion) {
    const Analysis *analysis = completion->analysis;
    const Word *word = completion->word;
    if (*completion->prefix == '$') {
        if (color_is_wanted_after(analysis, word - 1)) offer_colors(completion);
    } else if (!word_is(word, TOKEN_NAME)) {
        return;
    } else if (word_is(word - 1, TOKEN_DOT)) {
        Symbols members = word_members(analysis, word - 1);
        ARRAY_FOR (member, &members) offer_symbol(completion, *member);
    } else if (is_in_uses(word)) {
        offer_units(completion);
    } else if (word_is_in_statements(analysis, word)) {
        offer_names(completion, false);
        offer_words(completion, "and asm begin case div do downto else end for goto if in mod not of or repeat shl shr "
                                "then to until while with xor");
    } else {
        offer_in_declarations(completion);
    }
}

static bool is_directive(const char *name, size_t length, const char *wanted) {
    return length == strlen(wanted) && !strncasecmp(name, wanted, length);
}

/* In "{$bo" or "{$board m", the directives or their values. NULL anywhere else. */
static json_t *complete_directive(Request *request, const char *chars) {
    const char *cursor = chars + request->offset, *name = cursor;
    while (name > chars && (isalnum((unsigned char)name[-1]) || name[-1] == '_' || name[-1] == ' ')) name--;
    if (name - chars < 2 || strncmp(name - 2, "{$", 2) != 0) return NULL;
    size_t length = 0;
    while (name + length < cursor && name[length] != ' ') length++;
    Completion completion = {.request = request, .prefix = "", .items = json_array()};
    if (name + length == cursor)
        offer_words(&completion, "assertions board bound changed_cells define else elseif endif error if ifdef ifndef "
                                 "mirroring mode pop push scopedenums sprites undef warnings window_tiles");
    else if (is_directive(name, length, "board"))
        for (const BoardSpec *const *board = board_specs; *board; board++) offer_words(&completion, (*board)->name);
    else if (is_directive(name, length, "mirroring"))
        offer_words(&completion, "horizontal vertical");
    else if (is_directive(name, length, "sprites"))
        offer_words(&completion, "8x8 8x16");
    return json_pack("{s:b, s:o}", "isIncomplete", false, "items", completion.items);
}

json_t *answer_completion(Request *request) {
    const SourceFile *source = sources_file(&request->analysis->sources, request->file);
    if (source->is_library) return NULL;
    json_t *directives = complete_directive(request, source->chars);
    if (directives) return directives;
    Text text = {.arena = request->arena};
    text_append(&text, source->chars, request->offset);
    text_append(&text, "_", 1);
    text_append(&text, source->chars + request->offset, source->length - request->offset);
    Draft draft = {request->document->path, text_bytes(&text)};
    Analysis *analysis =
        workspace_try(request->workspace, request->arena, request->project->path, (Drafts){&draft, 1, 1});
    uint32_t file = analysis_file(analysis, draft.path);
    const Word *word = analysis_word_before(analysis, file, request->offset);
    /* There is no word in a comment. */
    if (!word || word->token->span.end <= request->offset) return NULL;
    Completion completion = {request, analysis,
                             word,    analysis_text(analysis, (Span){file, word->token->span.start, request->offset}),
                             NULL,    false};
    completion.items = json_array();
    offer_all(&completion);
    return json_pack("{s:b, s:o}", "isIncomplete", completion.is_cut, "items", completion.items);
}
