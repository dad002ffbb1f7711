/* Mesen's .mlb file: a line `MemoryType:Offset[-Last]:Label` for each global, routine and table. */
#include "compiler/emit/emit.h"
#include "compiler/emit/symbols.h"

static void write_label(Text *out, const char *memory, uint32_t offset, uint32_t size, const char *label) {
    text_printf(out, "%s:%04X", memory, offset);
    if (size > 1) text_printf(out, "-%04X", offset + size - 1);
    text_printf(out, ":%s\n", label);
}

void emit_mesen_labels(Text *out, const Image *image, Arena scratch) {
    Symbols symbols = symbols_make(image, FOR_DEBUGGER, &scratch);
    const char *work_ram = ir_saves_to(image->program, SAVES_TO_BATTERY) ? "NesSaveRam" : "NesWorkRam";
    ARRAY_FOR (each, &symbols.in_ram) {
        const IrObject *object = *each;
        if (object->storage != IR_GLOBAL || !object->size) continue;
        bool is_work_ram = object->address >= WORK_RAM_START;
        write_label(out, is_work_ram ? work_ram : "NesInternalRam",
                    object->address - (is_work_ram ? WORK_RAM_START : 0u), object->size, symbols.of_object[object->id]);
    }
    ARRAY_FOR (each, &image->fragments)
        if ((*each)->size)
            write_label(out, "NesPrgRom", fragment_prg_offset(*each), (*each)->table ? (*each)->size : 1,
                        symbols_of_fragment(&symbols, image, *each));
}
