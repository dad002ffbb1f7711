#include "console/bus.h"

#include "console/slot.h"
#include "hardware/ports.h"

enum { OAM_DMA = 0x4014, APU_STATUS = 0x4015, PAD_STROBE = 0x4016, CARTRIDGE_START = 0x4020 };

static bool is_ppu_register(uint16_t address) { return (address & 0xE000) == 0x2000; }
static bool is_internal_register(uint16_t address) { return (address & 0xFFE0) == 0x4000; }

void bus_handle_events(Console *console) {
    Cpu *cpu = &console->cpu;
    Ppu *ppu = &console->ppu;
    if (console->cycle >= ppu->next_event) {
        ppu_catch_up(console, PHASE_END);
        ppu->next_event = ppu_next_event(console);
    }
    if (console->cycle >= console->apu.next_event) apu_catch_up(console);
    if (ppu->frames != console->frames) {
        console->frames = ppu->frames;
        apu_end_frame(console);
    }
    bool nmi_line = ppu->status & STATUS_VBLANK && ppu->control & CONTROL_NMI;
    cpu->nmi_pending |= nmi_line && !cpu->nmi_line;
    cpu->nmi_line = nmi_line;
    cpu->irq_line = console->board.counter.irq_raised || apu_irq_line(&console->apu);
    console->next_event = MIN(MIN(ppu->next_event, console->apu.next_event), console->apu.dmc.halt_at);
    if (console->oam_dma_wanted || console->is_reference) console->next_event = 0;
    if (console->is_reference) ppu->next_event = console->apu.next_event = 0;
}

/* A pad shifts when a read of it ends, so reads on consecutive cycles see the same button. */
static uint8_t read_pad(Console *console, int port) {
    Pads *pads = &console->pads;
    if (pads->strobe) return pads->buttons[port] & 1;
    if (pads->last_read_at[port] && pads->last_read_at[port] != console->cycle - 1)
        pads->shift[port] = pads->shift[port] >> 1 | 0x80;
    pads->last_read_at[port] = console->cycle;
    return pads->shift[port] & 1;
}

/* The strobe pin changes only once per APU cycle, so a one-cycle pulse can be lost. */
static void write_strobe(Console *console, bool strobe) {
    Pads *pads = &console->pads;
    if (strobe && !pads->strobe) pads->strobe_raised_at = console->cycle;
    bool is_lost = pads->strobe_raised_at == console->cycle - 1 && console->cycle & 1;
    if (pads->strobe && !strobe && !is_lost) {
        pads->strobes++;
        for (int port = 0; port < 2; port++) {
            pads->shift[port] = pads->buttons[port];
            pads->last_read_at[port] = 0;
        }
    }
    pads->strobe = strobe;
}

static BusAccess begin_cycle(Console *console, uint16_t address, BusKind kind, CyclePhase phase) {
    console->cycle++;
    if (is_ppu_register(address)) ppu_catch_up(console, phase);
    uint16_t pc = kind >= BUS_DMA_READ ? console->oam_dma_pc : console->cpu.instruction_pc;
    return (BusAccess){kind, address, pc, 0, false, console->ppu.address, console->ppu.toggle};
}

static bool springs_trap(const Console *console, const BusAccess *access, int32_t page) {
    static const uint8_t traps[BUS_DMA_WRITE + 1] = {
        [BUS_READ] = TRAP_READ, [BUS_WRITE] = TRAP_WRITE, [BUS_PULL] = TRAP_PULL, [BUS_PUSH] = TRAP_PUSH};
    return console->observer.traps &&
           console->observer.traps[page + access->address % CPU_PAGE_BYTES] & traps[access->kind];
}

static void finish_cycle(Console *console, BusAccess *access, int32_t page) {
    const Observer *observer = &console->observer;
    access->is_register = page == NO_CELL;
    console->has_touched_register |= access->is_register;
    if (observer->access && (page == NO_CELL || observer->sees_every_access || springs_trap(console, access, page)))
        observer->access(observer->context, console, access);
    bus_end_cycle(console);
}

uint8_t bus_read_unhalted(Console *console, uint16_t address, uint16_t cpu_address, BusKind kind) {
    BusAccess access = begin_cycle(console, address, kind, PHASE_READ);
    int32_t page = console->read_pages[address >> CPU_PAGE_BITS];
    if (page != NO_CELL)
        console->data_bus = console->memory[page + (address & (CPU_PAGE_BYTES - 1))];
    else if (is_ppu_register(address))
        console->data_bus = ppu_read_register(console, address & 7);
    else if (address >= CARTRIDGE_START)
        console->data_bus = slot_read(console, address);
    access.value = console->data_bus;

    unsigned internal = is_internal_register(cpu_address) ? 0x4000u | (address & 0x1F) : 0;
    if (internal == APU_STATUS) {
        /* This value stays inside the 2A03: it never reaches the pins. */
        access.value = apu_read_status(console) | ((page == NO_CELL ? console->internal_bus : access.value) & 0x20);
    } else if ((internal | 1) == (PAD_STROBE | 1)) {
        access.value = console->data_bus = (console->data_bus & 0xE0) | read_pad(console, internal & 1);
    }
    if (kind != BUS_DMA_READ) console->internal_bus = access.value;
    finish_cycle(console, &access, page);
    return access.value;
}

uint8_t bus_read_slowly(Console *console, uint16_t address, BusKind kind) {
    if (console->oam_dma_wanted || console->apu.dmc.halt_at <= console->cycle + 1) dma_run(console, address);
    return bus_read_unhalted(console, address, address, kind);
}

static void note_loss(Console *console, uint8_t value) {
    int32_t prg_offset = console_prg_offset(console, console->cpu.instruction_pc);
    for (const LossStore *known = console->losses; known < console->losses + console->loss_count; known++)
        if (known->value == value && known->prg_offset == prg_offset) return;
    if (console->loss_count < COUNT_OF(console->losses))
        console->losses[console->loss_count++] = (LossStore){value, prg_offset, console_frames(console)};
}

static void write_internal_register(Console *console, uint16_t address, uint8_t value) {
    const Observer *observer = &console->observer;
    if (address == OAM_DMA) {
        console->oam_dma_wanted = true;
        console->oam_dma_page = value;
        console->oam_dma_pc = console->cpu.instruction_pc;
        console->next_event = 0;
    } else if (address == PAD_STROBE) {
        write_strobe(console, value & 1);
    } else if (address < PORT_TEXT) {
        apu_write_register(console, address & 0x1F, value);
    } else if (address == PORT_TEXT && observer->text) {
        observer->text(observer->context, value);
    } else if (address == PORT_LOSS) {
        note_loss(console, value);
    } else if (address == PORT_FAILING && !console->ignores_halt) {
        console->exit_status = value;
        if (console->stops_at_failure) console->state = CONSOLE_HALTED;
    } else if (address == PORT_HALT && !console->ignores_halt) {
        console->state = CONSOLE_HALTED;
        console->exit_status = value;
    }
}

void bus_write(Console *console, uint16_t address, uint8_t value, BusKind kind) {
    BusAccess access = begin_cycle(console, address, kind, PHASE_WRITE);
    access.value = console->data_bus = console->internal_bus = value;
    int32_t page = console->write_pages[address >> CPU_PAGE_BITS];
    if (page != NO_CELL)
        console->memory[page + (address & (CPU_PAGE_BYTES - 1))] = value;
    else if (is_ppu_register(address))
        ppu_write_register(console, address & 7, value);
    else if (is_internal_register(address))
        write_internal_register(console, address, value);
    else
        slot_write(console, address, value);
    finish_cycle(console, &access, page);
}
