/* The real machine, for the language server. */
#pragma once

#include "cli/command.h"
#include "lsp/host.h"

const LspHost *lsp_host_create(Arena *arena);
