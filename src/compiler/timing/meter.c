#include "compiler/timing/meter.h"

#include <string.h>

static uint32_t word_at(const uint8_t *bytes) { return bytes[0] | (uint32_t)bytes[1] << 8; }

uint32_t meter_cycles(const IrObject *meter) { return word_at(meter->data); }

bool meter_raise(const Image *image, uint32_t spare_cycles) {
    IrObject *meter = NULL;
    ARRAY_FOR (fragment, &image->fragments)
        if ((*fragment)->code && (*fragment)->code->routine->meter) meter = (*fragment)->code->routine->meter;
    ARRAY_FOR (fragment, &image->fragments) {
        if (!meter || (*fragment)->table != meter) continue;
        uint32_t cycles = MIN(meter_cycles(meter) + spare_cycles, word_at(meter->data + 2));
        uint8_t *data = arena_copy(image->program->arena, meter->data, meter->size, 1);
        data[0] = (uint8_t)cycles;
        data[1] = (uint8_t)(cycles >> 8);
        meter->data = data;
        memcpy(image->prg + fragment_prg_offset(*fragment), data, meter->size);
        image_repeat_end(image);
        return true;
    }
    return false;
}
