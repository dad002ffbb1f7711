/* Tiled's files as trees of XML elements whose nodes know their places. Only the first fault is reported: after it
 * `has_failed` is set, and reading an attribute gives a harmless value. */
#pragma once

#include "assets/art/formats/art_files.h"

typedef struct XmlNode XmlNode;
struct XmlNode {
    const char *name;
    Span span;                     /* Of its opening tag. */
    const char *const *attributes; /* Names and values in turn, then NULL. */
    Text text;
    XmlNode *parent, *first_child, *last_child, *next;
};

typedef struct {
    ArtFiles *files;
    bool has_failed;
} XmlReader;

enum { XML_MOST_DEPTH = 100 };

#define XML_CHILDREN(child, node) for (const XmlNode *child = (node)->first_child; child; child = child->next)

/* The file may be XML or JSON. NULL after a failure. `named_by` is the node of another file that refers to this one, or
 * NULL. */
const XmlNode *xml_read(XmlReader *reader, const char *path, const char *root_name, const XmlNode *named_by);
/* For xml.c and json.c. Adds an element after the parent's others. `parent` may be NULL. */
XmlNode *xml_add_node(Arena *arena, XmlNode *parent, const char *name, Span span);
/* Returns false. */
bool xml_refuse(XmlReader *reader, Span span, const char *remedy, const char *format, ...) PRINTF_LIKE(4, 5);
/* For a file that could not be read: adds to its diagnostic the node that names it. Returns false. */
bool xml_blame(XmlReader *reader, const XmlNode *node);

bool xml_is(const XmlNode *node, const char *name);
/* The first of that name, or NULL. */
const XmlNode *xml_child(const XmlNode *node, const char *name);
/* An attribute, or `otherwise` if it is absent. */
const char *xml_text(const XmlNode *node, const char *name, const char *otherwise);
double xml_number(XmlReader *reader, const XmlNode *node, const char *name, double otherwise);
/* Rounded. One that is absent is a fault if `otherwise` is out of the range. */
int64_t xml_integer(XmlReader *reader, const XmlNode *node, const char *name, int64_t least, int64_t most,
                    int64_t otherwise);
/* An attribute that is a path from the node's own file. */
const char *xml_path(XmlReader *reader, const XmlNode *node, const char *name);
