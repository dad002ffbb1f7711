/* The PPU as the CPU sees it: $2000 to $2007. */
#include "console/noise.h"
#include "console/ppu/ppu_units.h"

enum { MASK_DELAY_DOTS = 2, ADDRESS_DELAY_DOTS = 3, WRITE_DELAY_DOTS = 1, READ_DELAY_DOTS = 5, DATA_READ_DOTS = 6 };
enum { OPEN_BUS_DECAY_FRAMES = 30, UNSTORED_ATTRIBUTE_BITS = 0x1C };

/* The register bus holds each bit that was last driven on it, until the charge leaks away. */
static uint8_t drive_bus(Ppu *ppu, uint8_t value) {
    ppu->open_bus_frame = ppu->frames;
    return ppu->open_bus = value;
}

static uint8_t drive_bits(Ppu *ppu, uint8_t value, uint8_t bits) {
    bool may_decay = ppu->frames - ppu->open_bus_frame > OPEN_BUS_DECAY_FRAMES;
    for (int bit = 0; bit < 8; bit++) {
        if (bits >> bit & 1) ppu->open_bus_frames[bit] = ppu->frames;
        if (may_decay && ppu->frames - ppu->open_bus_frames[bit] > OPEN_BUS_DECAY_FRAMES)
            ppu->open_bus &= (uint8_t) ~(1 << bit);
    }
    return ppu->open_bus = (uint8_t)((ppu->open_bus & ~bits) | (value & bits));
}

static void reschedule(Console *console) { console->next_event = console->ppu.next_event = 0; }
static bool is_palette(unsigned address) { return (address & PALETTE_START) == PALETTE_START; }

static uint8_t read_status(Console *console) {
    Ppu *ppu = &console->ppu;
    int64_t quiet_until = console->is_reference ? 0 : ppu_next_status_change(console);
    if (!quiet_until) sprites_search(ppu);
    uint8_t value = drive_bits(ppu, ppu->status, 0xE0);
    ppu->toggle = false;
    /* A read on the dot before the flag rises keeps it from rising. */
    if (ppu->line == VBLANK_LINE && ppu->dot == 1) ppu->suppresses_vblank = true;
    if (value & STATUS_VBLANK) {
        ppu->status &= (uint8_t)~STATUS_VBLANK;
        console->next_event = 0;
        return value;
    }
    QuietStatus *quiet = &console->quiet_status;
    *quiet = (QuietStatus){quiet_until, quiet->skipped_reads, console->cpu.instruction_pc, value};
    return value;
}

void ppu_finish_data_access(Console *console) {
    Ppu *ppu = &console->ppu;
    ppu->data_due = NEVER;
    if (ppu->data_is_read) ppu->read_buffer = ppu_is_drawing(ppu) ? ppu->fetched : video_read(console, ppu->address);
    if (ppu_is_drawing(ppu)) {
        ppu->address = background_next_row(ppu_next_column(ppu->address));
    } else {
        ppu->address = (ppu->address + (ppu->control & CONTROL_STEP_32 ? 32 : 1)) & 0x7FFF;
        ppu_drive_bus(console, ppu->address, ppu->time);
    }
}

static void start_data_access(Console *console, bool is_read) {
    Ppu *ppu = &console->ppu;
    ppu->data_is_read = is_read;
    ppu->data_due = ppu->time + (is_read ? READ_DELAY_DOTS : WRITE_DELAY_DOTS);
    if (console->board.counter.irq_enabled) reschedule(console);
}

static uint8_t read_data(Console *console) {
    Ppu *ppu = &console->ppu;
    /* A read takes the PPU two CPU cycles, and one that comes sooner is part of the same one. */
    if (ppu->time - ppu->last_data_read_at < DATA_READ_DOTS) return drive_bits(ppu, 0, 0);
    ppu->last_data_read_at = ppu->time;
    uint8_t color = ppu->palette[ppu_palette_cell(ppu->address)] & (ppu->mask & MASK_GREYSCALE ? 0x30 : 0x3F);
    bool reads_palette = is_palette(ppu->address) && !ppu_is_drawing(ppu);
    uint8_t value = reads_palette ? drive_bits(ppu, color, 0x3F) : drive_bus(ppu, ppu->read_buffer);
    start_data_access(console, true);
    return value;
}

uint8_t ppu_read_register(Console *console, unsigned index) {
    Ppu *ppu = &console->ppu;
    console->quiet_status.until = 0;
    switch (index) {
    case PPU_STATUS: return read_status(console);
    case PPU_OAM_DATA: return drive_bus(ppu, ppu_is_drawing(ppu) ? sprites_bus(ppu) : ppu->oam[ppu->oam_address]);
    case PPU_DATA: return read_data(console);
    default: return drive_bits(ppu, 0, 0);
    }
}

void ppu_set_oam(Ppu *ppu, uint8_t index, uint8_t value) {
    ppu->oam[index] = index % 4 == 2 ? value & (uint8_t)~UNSTORED_ATTRIBUTE_BITS : value;
    ppu->line_sprites_are_current = false;
}

static void store_oam(Console *console, uint8_t value) {
    ppu_set_oam(&console->ppu, console->ppu.oam_address++, value);
    console->ppu.oam_refreshed_at = console->cycle;
}

static void let_oam_decay(Console *console) {
    Ppu *ppu = &console->ppu;
    if (console->cycle - ppu->oam_refreshed_at <= ppu_oam_life_cycles(ppu)) return;
    for (uint32_t i = 0; i < OAM_BYTES; i++) ppu_set_oam(ppu, (uint8_t)i, noise_byte(console->random_seed, i));
}

bool ppu_fill_oam(Console *console, const uint8_t *bytes, unsigned cpu_cycles) {
    Ppu *ppu = &console->ppu;
    unsigned last_line = ppu->line + cpu_cycles * 16 / 5 / LINE_DOTS + 1;
    bool stays_in_vblank = ppu->line >= VBLANK_LINE && last_line < ppu->pre_render_line;
    if ((ppu->mask | ppu->active_mask) & MASK_RENDERING && !stays_in_vblank) return false;
    for (int i = 0; i < OAM_BYTES; i++) store_oam(console, bytes[i]);
    drive_bus(ppu, bytes[OAM_BYTES - 1]);
    console->quiet_status.until = 0;
    return true;
}

static void write_data(Console *console, uint8_t value) {
    Ppu *ppu = &console->ppu;
    if (ppu->data_due != NEVER) ppu_finish_data_access(console);
    unsigned address = ppu->address & 0x3FFF;
    if (ppu_is_drawing(ppu)) {
        /* The byte goes wherever the renderer is fetching from, which in a nametable is near this address. */
        if (!is_palette(address)) console->memory[video_cell(console->video_pages, ppu_name_address(address))] = value;
    } else if (is_palette(address)) {
        ppu->palette[ppu_palette_cell(address)] = value & 0x3F;
        ppu->colors_are_current = false;
    } else if (address >= 0x2000 || console->board.has_chr_ram) {
        console->memory[video_cell(console->video_pages, address)] = value;
    }
    start_data_access(console, false);
}

static void set_scroll_bits(Ppu *ppu, unsigned field, unsigned bits) {
    ppu->scroll = (uint16_t)((ppu->scroll & ~field) | (bits & field));
}

static void write_control(Console *console, uint8_t value) {
    Ppu *ppu = &console->ppu;
    if ((ppu->control ^ value) & CONTROL_TALL_SPRITES) {
        sprites_search(ppu);
        ppu->line_sprites_are_current = false;
    }
    ppu->control = value;
    set_scroll_bits(ppu, 0x0C00, (unsigned)value << 10);
    reschedule(console);
}

/* Greyscale and emphasis act on the output, at once. The other bits go through the renderer. */
static void write_mask(Console *console, uint8_t value) {
    Ppu *ppu = &console->ppu;
    unsigned changed = ppu->mask ^ value;
    if (ppu->mask & MASK_RENDERING)
        ppu->oam_refreshed_at = console->cycle;
    else if (value & MASK_RENDERING && console->random_seed)
        let_oam_decay(console);
    ppu->mask = value;
    if (changed & MASK_GREYSCALE) ppu->colors_are_current = false;
    for (int i = 0; i < 32; i++) ppu->colors[i] ^= (uint16_t)((changed & MASK_EMPHASIS) << 1);
    if (!(changed & ~(unsigned)(MASK_GREYSCALE | MASK_EMPHASIS))) return;
    ppu->mask_due = ppu->time + MASK_DELAY_DOTS;
    reschedule(console);
}

static void write_scroll(Ppu *ppu, unsigned value) {
    if (ppu->toggle) {
        set_scroll_bits(ppu, 0x73E0, value << 12 | (value & 0xF8) << 2);
    } else {
        set_scroll_bits(ppu, SCROLL_COARSE_X, value >> 3);
        ppu->fine_x = value & 7;
    }
    ppu->toggle = !ppu->toggle;
}

static void write_address(Console *console, unsigned value) {
    Ppu *ppu = &console->ppu;
    if (ppu->toggle) {
        set_scroll_bits(ppu, 0x00FF, value);
        ppu->address_due = ppu->time + ADDRESS_DELAY_DOTS;
        if (console->board.counter.irq_enabled) reschedule(console);
    } else {
        set_scroll_bits(ppu, 0x7F00, (value & 0x3F) << 8);
    }
    ppu->toggle = !ppu->toggle;
}

void ppu_write_register(Console *console, unsigned index, uint8_t value) {
    Ppu *ppu = &console->ppu;
    console->quiet_status.until = 0;
    drive_bus(ppu, value);
    if (console->cycle < ppu->ready_at && ppu_needs_warm_up(index)) return;
    switch (index) {
    case PPU_CONTROL: write_control(console, value); break;
    case PPU_MASK: write_mask(console, value); break;
    case PPU_OAM_ADDRESS:
        sprites_search(ppu);
        ppu->oam_address = value;
        break;
    case PPU_OAM_DATA:
        sprites_search(ppu);
        if (ppu_is_drawing(ppu))
            ppu->oam_address = (uint8_t)((ppu->oam_address + 4) & 0xFC);
        else
            store_oam(console, value);
        break;
    case PPU_SCROLL: write_scroll(ppu, value); break;
    case PPU_ADDRESS: write_address(console, value); break;
    case PPU_DATA: write_data(console, value); break;
    default: break;
    }
}
