/* The two DMA units. They read on odd cycles and write on even ones, and the halted CPU repeats its read on
 * every cycle that neither uses. */
#include "console/bus.h"

enum { OAM_DATA = 0x2004, LONGEST_OAM_DMA_CYCLES = 514, DMC_SETUP_CYCLES = 2 };

/* When nothing could see the single cycles, the page is copied at once. */
static bool copy_oam_at_once(Console *console, uint16_t cpu_address) {
    unsigned source = (unsigned)console->oam_dma_page << 8;
    int32_t page = console->read_pages[source >> CPU_PAGE_BITS];
    int64_t last_cycle = console->cycle + LONGEST_OAM_DMA_CYCLES;
    if (console->is_reference || console->observer.sees_every_access || page == NO_CELL ||
        console->read_pages[cpu_address >> CPU_PAGE_BITS] == NO_CELL || last_cycle >= console->apu.next_event ||
        last_cycle >= console->apu.dmc.halt_at || last_cycle >= console->ppu.next_event)
        return false;
    ppu_catch_up(console, PHASE_END);
    const uint8_t *bytes = console->memory + page + (source & (CPU_PAGE_BYTES - 1));
    if (!ppu_fill_oam(console, bytes, LONGEST_OAM_DMA_CYCLES)) return false;
    console->data_bus = console->internal_bus = bytes[OAM_BYTES - 1];
    console->cycle = last_cycle & ~(int64_t)1;
    bus_end_cycle(console);
    bus_end_cycle(console);
    return true;
}

void dma_run(Console *console, uint16_t address) {
    Dmc *dmc = &console->apu.dmc;
    bool copies_oam = console->oam_dma_wanted;
    console->oam_dma_wanted = false;
    if (copies_oam && copy_oam_at_once(console, address)) return;

    unsigned oam_cycles_left = copies_oam ? 2 * OAM_BYTES : 0, dmc_waited = 0;
    uint8_t oam_byte = 0;
    for (bool is_halted = false;; is_halted = true) {
        int64_t next = console->cycle + 1;
        if (dmc->is_aborted && dmc->halt_at < next) apu_cancel_dmc_fetch(console);
        bool dmc_wants = dmc->halt_at <= next, is_read_cycle = next & 1;
        if (!dmc_wants && !oam_cycles_left) break;
        if (dmc_wants && dmc_waited++ >= DMC_SETUP_CYCLES && is_read_cycle) {
            dmc->halt_at = NEVER;
            dmc->is_fetching = true;
            apu_deliver_dmc_byte(console, bus_read_unhalted(console, dmc->address, address, BUS_DMA_READ));
            dmc_waited = 0;
        } else if (is_halted && is_read_cycle && oam_cycles_left && oam_cycles_left % 2 == 0) {
            unsigned source = (unsigned)console->oam_dma_page << 8 | (OAM_BYTES - oam_cycles_left-- / 2);
            oam_byte = bus_read_unhalted(console, (uint16_t)source, address, BUS_DMA_READ);
        } else if (oam_cycles_left % 2) {
            oam_cycles_left--;
            bus_write(console, OAM_DATA, oam_byte, BUS_DMA_WRITE);
        } else {
            bus_read_unhalted(console, address, address, BUS_DUMMY_READ);
        }
    }
}
