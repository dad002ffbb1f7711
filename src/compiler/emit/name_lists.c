/* FCEUX's .nl files: lines of `$Address[/Size]#Label#Comment`, at most one for an address. Its reader's buffers take
 * 511 bytes. */
#include "compiler/emit/emit.h"
#include "compiler/emit/symbols.h"

typedef struct {
    const Image *image;
    const Sources *sources;
    Text *banks;
    Arena scratch;
} Lists;

static void add_entry(const Lists *lists, const Fragment *fragment, uint32_t offset, const char *label,
                      const char *comment) {
    text_printf(&lists->banks[(fragment_prg_offset(fragment) + offset) / BANK_BYTES], "$%04X#%s#%s\n",
                fragment->address + offset, offset ? "" : label, comment);
}

/* The first instruction of each of the user's lines has that line as its comment. */
static void add_code(const Lists *lists, const Fragment *fragment, const char *label) {
    uint32_t last_file = 0, last_line = 0;
    for (uint32_t i = 0; i < fragment->code->lines.count; i++) {
        const IrAsmLine *each = &fragment->code->lines.items[i];
        if (each->kind == IR_ASM_LABEL) continue;
        Span span = symbols_user_span(lists->image, lists->sources, each->origin);
        uint32_t line = span.file ? sources_position(lists->sources, span).line : 0;
        bool is_new = line && (span.file != last_file || line != last_line);
        Arena scratch = lists->scratch;
        if (is_new || !fragment->line_offsets[i])
            add_entry(lists, fragment, fragment->line_offsets[i], label,
                      is_new ? symbols_quote(lists->sources, span, &scratch) : "");
        last_file = span.file;
        last_line = line;
    }
}

void emit_name_lists(Text *ram, Text *banks, const Image *image, const Sources *sources, Arena scratch) {
    Symbols symbols = symbols_make(image, FOR_DEBUGGER, &scratch);
    ARRAY_FOR (each, &symbols.in_ram) {
        const IrObject *object = *each;
        if (object->storage != IR_GLOBAL || !object->size) continue;
        text_printf(ram, "$%04X", object->address);
        if (object->size > 1) text_printf(ram, "/%X", object->size);
        text_printf(ram, "#%s#", symbols.of_object[object->id]);
        text_printf(ram, object->size > 1 ? "%u bytes\n" : "\n", object->size);
    }
    Lists lists = {image, sources, banks, scratch};
    ARRAY_FOR (each, &image->fragments) {
        const char *label = symbols_of_fragment(&symbols, image, *each);
        if ((*each)->code)
            add_code(&lists, *each, label);
        else if ((*each)->size)
            add_entry(&lists, *each, 0, label, "");
    }
}
