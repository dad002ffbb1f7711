/* The doctor's picture, with each finding that first happened in that frame marked and named. */
#pragma once

#include "examine/canvas.h"
#include "examine/doctor/doctor.h"

/* `colors` is indexed by the console's pixel values. */
Canvas fault_map_draw(Arena *arena, const Doctor *doctor, TvSystem tv_system, const Rgb *colors);
