/* Values as text. */
#include <inttypes.h>
#include <utf8proc.h>

#include "examine/values/value.h"

enum { LONGEST_SUMMARY = 120 };

typedef struct {
    const Vantage *view;
    Text text;
    bool is_hex;
} Writer;

/* How many bytes the first character has, or 0 if it would not be seen. */
static size_t printable_size(const uint8_t *characters, size_t count) {
    utf8proc_int32_t code;
    utf8proc_ssize_t size = utf8proc_iterate(characters, (utf8proc_ssize_t)count, &code);
    if (size <= 0) return 0;
    utf8proc_category_t category = utf8proc_category(code);
    return code == ' ' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO) ? (size_t)size : 0;
}

/* 'Line'#10'two' */
static void write_characters(Writer *writer, const Value *value) {
    Bytes characters = value_characters(writer->view, value);
    bool is_quoted = false;
    if (!characters.size) text_printf(&writer->text, "''");
    for (size_t i = 0, size; i < characters.size; i += MAX(size, 1)) {
        size = printable_size(characters.data + i, characters.size - i);
        if ((size > 0) != is_quoted) text_printf(&writer->text, "'");
        is_quoted = size;
        if (characters.data[i] == '\'') text_printf(&writer->text, "'");
        if (size)
            text_append(&writer->text, characters.data + i, size);
        else
            text_printf(&writer->text, "#%d", characters.data[i]);
    }
    if (is_quoted) text_printf(&writer->text, "'");
}

/* With the fewest decimals that give the same 256ths back. */
static void write_fixed(Text *text, int64_t steps) {
    uint64_t magnitude = steps < 0 ? 0 - (uint64_t)steps : (uint64_t)steps, fraction = magnitude % FIXED_STEPS,
             scale = 10, decimals;
    int digits = 1;
    for (; decimals = (fraction * scale + FIXED_STEPS / 2) / FIXED_STEPS,
           decimals == scale || (decimals * FIXED_STEPS + scale / 2) / scale != fraction;
         scale *= 10)
        digits++;
    text_printf(text, "%s%" PRIu64 ".%0*" PRIu64, steps < 0 ? "-" : "", magnitude / FIXED_STEPS, digits, decimals);
}

static const char *member_name(const DebugMember *members, uint32_t count, int64_t number) {
    for (uint32_t i = 0; i < count; i++)
        if (members[i].value == number) return members[i].name;
    return NULL;
}

static void write_integer(Writer *writer, const DebugType *type, int64_t number) {
    if (!writer->is_hex && !type->is_hex)
        text_printf(&writer->text, "%" PRId64, number);
    else if (number < 0)
        text_printf(&writer->text, "-$%02" PRIX64, 0 - (uint64_t)number);
    else
        text_printf(&writer->text, "$%0*" PRIX64, type->size < 8 ? 2 * (int)type->size : 2, (uint64_t)number);
}

static void write_scalar(Writer *writer, const DebugType *type, int64_t number) {
    const DebugSymbols *symbols = writer->view->symbols;
    const char *name = NULL;
    if (type->kind == DEBUG_BOOLEAN && (uint64_t)number <= 1) name = number ? "TRUE" : "FALSE";
    if (type->kind == DEBUG_ENUM) name = member_name(type->members.items, type->members.count, number);
    if (type->kind == DEBUG_ROUTINE && symbols)
        name = member_name(symbols->routines.items, symbols->routines.count, number);
    if ((type->kind == DEBUG_POINTER || type->kind == DEBUG_ROUTINE) && !number) name = "nil";
    Value value = value_number(type, number);
    if (name)
        text_printf(&writer->text, "%s%s", type->kind == DEBUG_ROUTINE && number ? "@" : "", name);
    else if (type->kind == DEBUG_INTEGER)
        write_integer(writer, type, number);
    else if (type->kind == DEBUG_FIXED)
        write_fixed(&writer->text, number);
    else if (type->kind == DEBUG_REAL)
        text_printf(&writer->text, "%.15g", value_as_real(&value));
    else if (type->kind == DEBUG_CHAR)
        write_characters(writer, &value);
    else if (type->kind == DEBUG_POINTER)
        text_printf(&writer->text, "$%04X", (unsigned)number);
    else
        text_printf(&writer->text, "%s(%" PRId64 ")", type->name, number);
}

static bool has_member(const Writer *writer, const Value *set, uint32_t member) {
    return member / 8 < set->type->size && value_byte(writer->view, set, member / 8) >> member % 8 & 1;
}

static void write_set(Writer *writer, const Value *set) {
    const DebugType *element =
        set->type->element && type_is_debug_ordinal(set->type->element) ? set->type->element : set_type.element;
    const char *separator = "";
    text_printf(&writer->text, "[");
    for (uint32_t first = 0; first < 8 * set->type->size; first++) {
        if (!has_member(writer, set, first)) continue;
        uint32_t last = first;
        while (has_member(writer, set, last + 1)) last++;
        text_printf(&writer->text, "%s", separator);
        separator = ", ";
        write_scalar(writer, element, first);
        if (last < first + 2 || element->kind == DEBUG_ENUM) continue;
        text_printf(&writer->text, "..");
        write_scalar(writer, element, first = last);
    }
    text_printf(&writer->text, "]");
}

static void write_value(Writer *writer, const Value *value);

static void write_parts(Writer *writer, const Value *value) {
    const DebugType *type = value->type;
    bool is_record = type->kind == DEBUG_RECORD;
    int64_t low = type->kind == DEBUG_ARRAY ? type->low : 0,
            count = is_record ? type->fields.count : value->high - low + 1;
    text_printf(&writer->text, "(");
    for (int64_t i = 0; i < count; i++) {
        if (i) text_printf(&writer->text, is_record ? "; " : ", ");
        if (writer->text.length > LONGEST_SUMMARY) {
            text_printf(&writer->text, "...");
            break;
        }
        if (is_record) text_printf(&writer->text, "%s: ", type->fields.items[i].name);
        Value part = is_record ? value_field(writer->view, value, &type->fields.items[i])
                               : value_element(writer->view, value, low + i);
        write_value(writer, &part);
    }
    text_printf(&writer->text, ")");
}

static void write_value(Writer *writer, const Value *value) {
    if (value->error)
        text_printf(&writer->text, value->is_unavailable ? "<unavailable: %s>" : "<%s>", value->error);
    else if (type_is_debug_scalar(value->type))
        write_scalar(writer, value->type, value->number);
    else if (value->type->kind == DEBUG_STRING)
        write_characters(writer, value);
    else if (value->type->kind == DEBUG_SET)
        write_set(writer, value);
    else if (value->type->kind == DEBUG_UNTYPED)
        text_printf(&writer->text, "<unavailable: it has no type>");
    else
        write_parts(writer, value);
}

const char *value_text(const Vantage *view, const Value *value, bool is_hex) {
    Writer writer = {view, {.arena = view->arena}, is_hex};
    write_value(&writer, value);
    return text_string(&writer.text);
}

const char *value_printed(const Vantage *view, const Value *value) {
    if (value->error || (value->type->kind != DEBUG_STRING && value->type->kind != DEBUG_CHAR))
        return value_text(view, value, false);
    Bytes characters = value_characters(view, value);
    return string_printable(view->arena, (const char *)characters.data, characters.size);
}
