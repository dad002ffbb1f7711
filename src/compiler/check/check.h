/* Syntax trees to the checked tree. */
#pragma once

#include "compiler/check/extension.h"
#include "compiler/syntax/parse.h"

/* Reads and checks a program or a unit, and all that it uses. NULL if it cannot even be parsed. Otherwise the
 * result is whole, but is fit to be lowered only if no error was reported. `options` goes to the Extension. */
Checker *check_source(Syntax *syntax, const char *path, const Extension *extension, const void *options);
Program *checked_program(const Checker *checker);
