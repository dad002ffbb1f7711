/* The memory map. */
#include "compiler/emit/emit.h"
#include "compiler/emit/symbols.h"

void emit_map(Text *out, const Image *image, Arena scratch) {
    Symbols symbols = symbols_make(image, FOR_ASSEMBLER, &scratch);
    text_printf(out, "RAM: %u bytes, of which %u are in zero page; the stack takes at most %u more\n\n",
                image->ram_bytes, image->zero_page_bytes, image->stack_bytes);
    ARRAY_FOR (each, &symbols.in_ram) {
        const IrObject *object = *each;
        text_printf(out, "  $%04X %5u  %-6s %s\n", object->address, object->size,
                    object->storage == IR_GLOBAL ? "global" : "local", symbols.of_object[object->id]);
    }
    text_printf(out, "\nROM: %u of %u bytes\n\n", image->prg_bytes, image->prg_size);
    ARRAY_FOR (each, &image->fragments) {
        if (image->program->has_banks && (each == image->fragments.items || each[-1]->bank != (*each)->bank))
            text_printf(out, "Bank %u%s\n", (*each)->bank, (*each)->bank == image->reset->bank ? ", fixed" : "");
        text_printf(out, "  $%04X %5u  %-6s %s\n", (*each)->address, (*each)->size, (*each)->code ? "code" : "table",
                    symbols_of_fragment(&symbols, image, *each));
    }
}
