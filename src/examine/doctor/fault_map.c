#include "examine/doctor/fault_map.h"

#include "examine/raster_map.h"

enum { INK_ERROR = 0xFF5A50, INK_NOTE = 0xFFD040, MOST_MARKS = 9 };

Canvas fault_map_draw(Arena *arena, const Doctor *doctor, TvSystem tv_system, const Rgb *colors) {
    uint32_t frame;
    const uint16_t *picture = doctor_picture(doctor, &frame);
    const Finding *marked[MOST_MARKS];
    int count = 0, height = raster_map_height(tv_system);
    Findings findings = doctor_findings(arena, doctor);
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_NOTE; severity++)
        ARRAY_FOR (finding, &findings)
            if (finding->severity == severity && finding_frame(finding) == frame && count < MOST_MARKS)
                marked[count++] = finding;

    Canvas canvas = canvas_create(arena, RASTER_WIDTH + 64, height + 80 + count * 22);
    canvas_text(&canvas, 40, 14, 2, INK_TEXT, "Frame %u%s", frame, count ? "" : ": nothing found");
    RasterMap map = raster_map_draw(&canvas, 40, 56, tv_system, picture, colors, 0);
    for (int i = 0; i < count; i++) {
        const Rule *rule = &doctor_rules[marked[i]->rule];
        Beam beam = marked[i]->moment.beam;
        Rgb ink = marked[i]->severity == SEVERITY_ERROR ? INK_ERROR : INK_NOTE;
        int x = raster_map_x(&map, beam.dot), y = raster_map_y(&map, beam.scanline);
        canvas_tint(&canvas, map.x, y, RASTER_WIDTH, RASTER_SCALE, ink, 45);
        for (int ring = 6; ring <= 9; ring++)
            canvas_frame(&canvas, x - ring, y - ring, 2 * ring + 2, 2 * ring + 2,
                         ring == 6 || ring == 9 ? INK_PAPER : ink);
        canvas_fill(&canvas, x + 12, y - 8, 14, 18, INK_PAPER);
        canvas_text(&canvas, x + 14, y - 6, 2, ink, "%d", i + 1);
        canvas_text(&canvas, 40, map.y + height + 14 + i * 22, 2, ink, "%d %s: $%04X, line %u, dot %u", i + 1, rule->id,
                    marked[i]->culprit.pc, beam.scanline, beam.dot);
    }
    return canvas;
}
