/* The bytes of PRG ROM. */
#include <string.h>

#include "compiler/gen/lines.h"
#include "compiler/link/steps.h"

enum { ERASED = 0xFF };

uint32_t fragment_prg_offset(const Fragment *fragment) {
    return fragment->bank * (uint32_t)BANK_BYTES + fragment->address % BANK_BYTES;
}

int32_t image_operand(const Image *image, const Fragment *fragment, const IrAsmLine *line) {
    if (line->label) return fragment->address + fragment->label_offsets[line->label] + line->number;
    return (line->routine  ? image->of_routine[line->routine->id]->address
            : line->object ? line->object->address
                           : 0) +
           line->number;
}

static void put_word(uint8_t *bytes, int32_t word) {
    bytes[0] = (uint8_t)word;
    bytes[1] = (uint8_t)((uint32_t)word >> 8);
}

static bool encode_code(const Image *image, const Fragment *fragment, uint8_t *bytes, Diags *diags) {
    for (uint32_t i = 0; i < fragment->code->lines.count; i++) {
        const IrAsmLine *line = &fragment->code->lines.items[i];
        if (line->kind == IR_ASM_LABEL) continue;
        uint8_t *at = bytes + fragment->line_offsets[i];
        int32_t operand = image_operand(image, fragment, line),
                next = fragment->address + fragment->line_offsets[i + 1];
        if (line->part != IR_ASM_WHOLE) operand = (uint8_t)((uint32_t)operand >> (line->part == IR_ASM_HIGH ? 8 : 0));
        if (line->kind == IR_ASM_INSTRUCTION) *at++ = (uint8_t)isa_encode(line->mnemonic, line->mode);
        if (line_is_branch(line)) {
            if (line->is_timed && operand >> 8 != next >> 8) {
                diag_remedy(diag_add(diags, DIAG_OPERAND_OUT_OF_REACH, link_line_span(image, line),
                                     "this timed code cannot be placed so that none of its branches crosses a page"),
                            "move some of the routine's timed code to another routine");
                return false;
            }
            operand -= next;
        }
        ptrdiff_t room = bytes + fragment->line_offsets[i + 1] - at;
        if (room == 2)
            put_word(at, operand);
        else if (room == 1)
            *at = (uint8_t)operand;
    }
    return true;
}

static void encode_table(const IrObject *table, uint8_t *bytes) {
    if (table->data)
        memcpy(bytes, table->data, table->size);
    else
        memset(bytes, 0, table->size);
    ARRAY_FOR (relocation, &table->relocations) {
        int32_t address = relocation->target->address + relocation->addend;
        if (relocation->part == IR_WHOLE_ADDRESS)
            put_word(bytes + relocation->offset, address);
        else
            bytes[relocation->offset] = (uint8_t)((uint32_t)address >> (relocation->part == IR_HIGH_HALF ? 8 : 0));
    }
}

static int32_t handler_address(const Image *image, IrContext context) {
    const IrRoutine *handler = image->program->entries[context];
    return handler ? image->of_routine[handler->id]->address
                   : image->reset->address + image->reset->label_offsets[IGNORE_LABEL];
}

void image_repeat_end(const Image *image) {
    uint32_t bytes = image_repeated_bytes(image);
    for (uint32_t end = FLAT_BYTES; end < image->prg_size; end += FLAT_BYTES)
        memcpy(image->prg + end - bytes, image->prg + image->prg_size - bytes, bytes);
}

bool link_encode(Image *image, Diags *diags) {
    image->prg = memset(ARENA_ARRAY(image->program->arena, uint8_t, image->prg_size), ERASED, image->prg_size);
    ARRAY_FOR (each, &image->fragments) {
        uint8_t *bytes = image->prg + fragment_prg_offset(*each);
        if ((*each)->table)
            encode_table((*each)->table, bytes);
        else if (!encode_code(image, *each, bytes, diags))
            return false;
    }
    uint8_t *end = image->prg + image->prg_size;
    for (uint8_t number = 0; number < image->program->board->rom->number_table_bytes; number++)
        end[NUMBER_TABLE - 0x10000 + number] = number;
    if (image->program->is_console_program)
        memcpy(end - (0x10000 - CONSOLE_MARK), (const uint8_t[]){'N', 'E', 'S', 'P', 'A', 'S', 'C', 'P'},
               VECTORS - CONSOLE_MARK);
    put_word(end - 6, handler_address(image, IR_CONTEXT_NMI));
    put_word(end - 4, image->reset->address);
    put_word(end - 2, handler_address(image, IR_CONTEXT_IRQ));
    image_repeat_end(image);
    return true;
}
