/* The real machine, for the language server. */
#pragma once

#include "tools/cli/command.h"
#include "tools/lsp/host.h"

const LspHost *lsp_host_create(Arena *arena);
