/* Syntax trees to the checked tree. */
#pragma once

#include "compiler/check/program.h"
#include "compiler/syntax/parse.h"

struct AssetOptions;
typedef struct Checker Checker;

/* Reads and checks a program or a unit, and all that it uses. NULL if it cannot even be parsed. Otherwise the
 * result is whole, but is fit to be lowered only if no error was reported. */
Checker *check_source(Syntax *syntax, const char *path, const struct AssetOptions *assets);
Program *checked_program(const Checker *checker);
/* A routine of lib/rtl/system.pas, checked now if it has not been. It must exist. */
Routine *check_system_routine(Checker *checker, const char *name);
