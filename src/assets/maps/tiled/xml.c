#include "assets/maps/tiled/xml.h"

#include <expat.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "assets/art/formats/other_formats.h"
#include "assets/maps/tiled/json.h"
#include "base/path.h"

typedef struct {
    XmlReader *reader;
    XML_Parser parser;
    uint32_t file, depth;
    XmlNode *open;
} Builder;

bool xml_refuse(XmlReader *reader, Span span, const char *remedy, const char *format, ...) {
    if (reader->has_failed) return false;
    reader->has_failed = true;
    Arena *arena = reader->files->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(arena, format, arguments);
    va_end(arguments);
    diag_remedy(
        diag_add(reader->files->diags, DIAG_MAP_FILE, span, "%s", string_printable(arena, message, strlen(message))),
        "%s", remedy);
    return false;
}

bool xml_blame(XmlReader *reader, const XmlNode *node) {
    reader->has_failed = true;
    if (node) diag_note(ARRAY_LAST(&reader->files->diags->list), node->span, "it is named here");
    return false;
}

static Span current_span(const Builder *builder) {
    uint32_t length = sources_file(builder->reader->files->diags->sources, builder->file)->length;
    uint32_t start = MIN((uint32_t)MAX(XML_GetCurrentByteIndex(builder->parser), 0), length);
    return (Span){builder->file, start, MIN(start + (uint32_t)XML_GetCurrentByteCount(builder->parser), length)};
}

XmlNode *xml_add_node(Arena *arena, XmlNode *parent, const char *name, Span span) {
    static const char *const no_attributes[] = {NULL};
    XmlNode *node = ARENA_NEW(arena, XmlNode);
    *node =
        (XmlNode){.name = name, .span = span, .attributes = no_attributes, .text = {.arena = arena}, .parent = parent};
    if (!parent) return node;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = node;
    return parent->last_child = node;
}

static void open_node(void *context, const char *name, const char **attributes) {
    Builder *builder = context;
    Arena *arena = builder->reader->files->arena;
    size_t count = (size_t)XML_GetSpecifiedAttributeCount(builder->parser);
    XmlNode *node = xml_add_node(arena, builder->open, string_format(arena, "%s", name), current_span(builder));
    const char **copies = ARENA_ARRAY(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) copies[i] = string_format(arena, "%s", attributes[i]);
    node->attributes = copies;
    builder->open = node;
    if (++builder->depth <= XML_MOST_DEPTH) return;
    xml_refuse(builder->reader, node->span, "put fewer groups inside each other", "elements nest over %d deep here",
               XML_MOST_DEPTH);
    XML_StopParser(builder->parser, XML_FALSE);
}

static void close_node(void *context, const char *name) {
    (void)name;
    Builder *builder = context;
    builder->open = builder->open->parent;
    builder->depth--;
}

static void add_text(void *context, const char *chars, int length) {
    text_append(&((Builder *)context)->open->text, chars, (size_t)length);
}

static const XmlNode *parse_xml(XmlReader *reader, uint32_t file) {
    XmlNode *document = ARENA_NEW(reader->files->arena, XmlNode);
    Builder builder = {reader, XML_ParserCreate(NULL), file, 0, document};
    const SourceFile *text = sources_file(reader->files->diags->sources, file);
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, open_node, close_node);
    XML_SetCharacterDataHandler(builder.parser, add_text);
    if (XML_Parse(builder.parser, text->chars, (int)text->length, XML_TRUE) != XML_STATUS_OK)
        xml_refuse(reader, current_span(&builder), "save it again from Tiled", "this is not XML: %s",
                   XML_ErrorString(XML_GetErrorCode(builder.parser)));
    XML_ParserFree(builder.parser);
    return document->first_child;
}

const XmlNode *xml_read(XmlReader *reader, const char *path, const char *root_name, const XmlNode *named_by) {
    Bytes content;
    if (reader->has_failed || !(art_read(reader->files, path, &content) || xml_blame(reader, named_by))) return NULL;
    Sources *sources = reader->files->diags->sources;
    uint32_t file = sources_add(sources, path, content);
    const char *chars = sources_file(sources, file)->chars;
    char first = chars[strspn(chars, " \t\r\n")];
    bool is_json = first == '{' || first == '[';
    const OtherFormat *other = other_format(is_json || first == '<' || !first ? "" : path, content);
    if (other)
        xml_refuse(reader, (Span){file, 0, 0}, other->remedy, "this is %s, which nespas does not read", other->name);
    const XmlNode *root = other ? NULL : is_json ? tiled_json_read(reader, file, root_name) : parse_xml(reader, file);
    if (root && !reader->has_failed && !xml_is(root, root_name))
        xml_refuse(reader, root->span, "check that this is the file you meant", "expected a <%s>, but this is a <%s>",
                   root_name, root->name);
    return !reader->has_failed || xml_blame(reader, named_by) ? root : NULL;
}

bool xml_is(const XmlNode *node, const char *name) { return !strcmp(node->name, name); }

const XmlNode *xml_child(const XmlNode *node, const char *name) {
    XML_CHILDREN (child, node)
        if (xml_is(child, name)) return child;
    return NULL;
}

const char *xml_text(const XmlNode *node, const char *name, const char *otherwise) {
    for (const char *const *attribute = node->attributes; *attribute; attribute += 2)
        if (!strcmp(*attribute, name)) return attribute[1];
    return otherwise;
}

double xml_number(XmlReader *reader, const XmlNode *node, const char *name, double otherwise) {
    const char *text = xml_text(node, name, NULL);
    if (!text) return otherwise;
    char *end;
    double number = strtod(text, &end);
    if (end != text && !*end && isfinite(number)) return number;
    xml_refuse(reader, node->span, "correct it in Tiled", "'%s' is \"%.40s\", which is not a number", name, text);
    return otherwise;
}

int64_t xml_integer(XmlReader *reader, const XmlNode *node, const char *name, int64_t least, int64_t most,
                    int64_t otherwise) {
    double number = round(xml_number(reader, node, name, (double)otherwise));
    if (number >= (double)least && number <= (double)most) return (int64_t)number;
    if (xml_text(node, name, NULL))
        xml_refuse(reader, node->span, "correct it in Tiled", "'%s' is %.40s, but must be from %lld to %lld", name,
                   xml_text(node, name, ""), (long long)least, (long long)most);
    else
        xml_refuse(reader, node->span, "save the file again from Tiled", "this <%s> has no '%s'", node->name, name);
    return least;
}

const char *xml_path(XmlReader *reader, const XmlNode *node, const char *name) {
    const char *owner = sources_file(reader->files->diags->sources, node->span.file)->path;
    const char *text = xml_text(node, name, "");
    return *text ? art_find_named(reader->files, owner, text) : path_beside(reader->files->arena, owner, text);
}
