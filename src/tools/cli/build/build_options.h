/* The options of every command that compiles a source file. */
#pragma once

#include "compiler/driver/compile.h"
#include "tools/cli/command.h"
#include "tools/host/watch.h"

extern const Option build_options[];

/* A wrong option is reported as misuse and gives false. */
bool build_options_read(const Invocation *invocation, const char *source_path, CompileOptions *options);

typedef struct {
    Compiled compiled;
    Bytes rom;
    Watch files; /* Every file that it tried to read, even after errors. */
} Build;

typedef struct {
    bool keeps_ir;
    DebugRequest debug;
} BuildExtras;

/* Compiles into the invocation's arena. Returns an exit status. Errors are printed, and warnings left to be. */
int build_source(Invocation *invocation, const char *source_path, BuildExtras extras, Build *build);
/* With --werror, adds an error if there are warnings. */
void build_apply_werror(const Invocation *invocation);
