/* The CPU's 64 KiB, under the present banks, as bytes and as instructions. */
#include <stdlib.h>
#include <string.h>

#include "base/base64.h"
#include "console/probe.h"
#include "examine/symbols.h"
#include "hardware/opcodes.h"
#include "tools/cli/dap/adapter_state.h"

enum { ADDRESSES = 0x10000, MOST_INSTRUCTIONS = 0x10000 };

json_t *reference_json(uint32_t address) { return json_sprintf("0x%04X", address); }

bool read_reference(const json_t *arguments, const char *key, int64_t *address) {
    const char *text = string_at(arguments, key);
    if (!text) return false;
    char *end;
    long long number = *text == '$' ? strtoll(text + 1, &end, 16) : strtoll(text, &end, strpbrk(text, "xX") ? 16 : 10);
    if (*end || end == text || number < INT32_MIN || number > INT32_MAX) return false;
    *address = number + integer_at(arguments, "offset", 0);
    return true;
}

static bool is_memory(const Probe *probe, int64_t address) {
    return address >= 0 && address < ADDRESSES && probe_cell(probe, (unsigned)address) != NO_CELL;
}

/* Reading a register would disturb it, so the answer ends there and says how many bytes to pass over. */
json_t *request_read_memory(Adapter *adapter, json_t *arguments) {
    int64_t start, count = MAX(integer_at(arguments, "count", 0), 0), readable = 0, unreadable = 0;
    if (!read_reference(arguments, "memoryReference", &start) || start < 0)
        return adapter_refuse(adapter, "'memoryReference' is not an address");
    Probe probe = probe_attach(adapter->target->console);
    Text bytes = {.arena = &adapter->scratch}, encoded = {.arena = &adapter->scratch};
    for (; readable < count && is_memory(&probe, start + readable); readable++)
        text_append(&bytes, &probe.cells[probe_cell(&probe, (unsigned)(start + readable))], 1);
    while (readable + unreadable < count && !is_memory(&probe, start + readable + unreadable))
        unreadable = start + readable + unreadable >= ADDRESSES ? count - readable : unreadable + 1;
    Text lines = {.arena = &adapter->scratch};
    if (bytes.length) base64_append(&lines, text_bytes(&bytes));
    for (size_t i = 0; i < lines.length; i++)
        if (lines.chars[i] != '\n') text_append(&encoded, &lines.chars[i], 1);
    return json_pack("{so ss sI}", "address", reference_json((uint32_t)start), "data", text_string(&encoded),
                     "unreadableBytes", (json_int_t)unreadable);
}

json_t *request_write_memory(Adapter *adapter, json_t *arguments) {
    int64_t start;
    const char *data = string_at(arguments, "data");
    Bytes bytes;
    if (!read_reference(arguments, "memoryReference", &start) || start < 0 || start >= ADDRESSES)
        return adapter_refuse(adapter, "'memoryReference' is not an address");
    if (!data || !base64_decode(&adapter->scratch, data, &bytes))
        return adapter_refuse(adapter, "'data' is not base64");
    const char *refusal = debugger_write_memory(adapter->target->debugger, (uint32_t)start, bytes);
    if (refusal) return adapter_refuse(adapter, "%s", refusal);
    if (adapter->takes_invalidation) adapter_notify(adapter, "invalidated", json_pack("{s[s]}", "areas", "variables"));
    return json_pack("{sI}", "bytesWritten", (json_int_t)bytes.size);
}

/* Instructions vary in length, so those before an address are found by a sweep from the start of memory. It falls into
 * step at each instruction that is known: the one asked for, and all that the compiler made. */
static Ids find_starts(Adapter *adapter, int64_t wanted) {
    const Target *target = adapter->target;
    Ids starts = {0};
    for (uint32_t at = 0, size; at < ADDRESSES; at += size) {
        ARRAY_PUSH(&adapter->scratch, &starts, at);
        size = isa_size(isa_opcodes[console_peek(target->console, (uint16_t)at)].mode);
        for (uint32_t inside = at + 1; inside < at + size; inside++)
            if (inside == wanted || inside == ADDRESSES ||
                symbols_instruction(target->game.debug, console_prg_offset(target->console, (uint16_t)inside)))
                size = 1;
    }
    return starts;
}

static void add_source(Adapter *adapter, json_t *object, uint16_t address) {
    const DebugInfo *debug = adapter->target->game.debug;
    int32_t offset = console_prg_offset(adapter->target->console, address);
    const DebugRoutine *routine = symbols_routine(debug, offset);
    const Origin *origin = symbols_user_origin(debug, offset);
    if (routine && routine->prg_offset == (uint32_t)offset)
        json_object_set_new(object, "symbol", adapter_text(adapter, routine->name));
    if (!origin) return;
    json_object_set_new(object, "location", source_json(adapter, origin->span.file));
    add_position(adapter, object, origin->span);
}

static json_t *instruction_json(Adapter *adapter, uint32_t address, uint32_t size) {
    const Console *console = adapter->target->console;
    Probe probe = probe_attach(console);
    if (!is_memory(&probe, address))
        return json_pack("{so ss ss}", "address", reference_json(address), "instruction", "??", "presentationHint",
                         "invalid");
    uint8_t bytes[3];
    Text digits = {.arena = &adapter->scratch};
    for (uint32_t i = 0; i < 3; i++) {
        bytes[i] = console_peek(console, (uint16_t)(address + i));
        if (i < size) text_printf(&digits, "%s%02X", i ? " " : "", bytes[i]);
    }
    char text[32];
    if (size == isa_size(isa_opcodes[bytes[0]].mode))
        isa_disassemble(text, sizeof text, bytes, (uint16_t)address);
    else
        snprintf(text, sizeof text, ".byte $%02X", bytes[0]);
    json_t *object = json_pack("{so ss ss}", "address", reference_json(address), "instructionBytes", digits.chars,
                               "instruction", text);
    add_source(adapter, object, (uint16_t)address);
    return object;
}

/* The protocol wants exactly as many as were asked for, so those outside memory are marked invalid. */
json_t *request_disassemble(Adapter *adapter, json_t *arguments) {
    int64_t wanted, count = integer_at(arguments, "instructionCount", -1);
    if (!read_reference(arguments, "memoryReference", &wanted))
        return adapter_refuse(adapter, "'memoryReference' is not an address");
    if (count < 0 || count > MOST_INSTRUCTIONS)
        return adapter_refuse(adapter, "'instructionCount' must be from 0 to 65536");
    Ids starts = find_starts(adapter, wanted);
    int64_t first = wanted < 0 ? wanted : wanted >= ADDRESSES ? starts.count + wanted - ADDRESSES : 0;
    while (first >= 0 && first < starts.count && starts.items[first] < wanted) first++;
    first += integer_at(arguments, "instructionOffset", 0);
    json_t *list = json_array();
    for (int64_t i = first; i < first + count; i++) {
        if (i >= 0 && i < starts.count)
            json_array_append_new(
                list, instruction_json(adapter, starts.items[i],
                                       (i + 1 < starts.count ? starts.items[i + 1] : ADDRESSES) - starts.items[i]));
        else
            json_array_append_new(
                list, json_pack("{so ss ss}", "address",
                                i < 0 ? json_string("-1") : reference_json((uint32_t)(ADDRESSES + i - starts.count)),
                                "instruction", "??", "presentationHint", "invalid"));
    }
    return json_pack("{so}", "instructions", list);
}
