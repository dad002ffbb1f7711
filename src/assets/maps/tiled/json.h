/* Tiled's JSON files, as the elements that its XML files would have, so that one reader serves both. */
#pragma once

#include "assets/maps/tiled/xml.h"

/* `expected` names the root: "map", "tileset", "template", "project" or "objecttypes". The file's own "type" may give
 * it another name. NULL after a failure. */
const XmlNode *tiled_json_read(XmlReader *reader, uint32_t file, const char *expected);
