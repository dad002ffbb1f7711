/* Warns of what main and the NMI share and opt_make_whole could not protect. */
#pragma once

#include "compiler/link/link.h"

void timing_report_races(const Image *image, Diags *diags);
