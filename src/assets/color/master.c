#include "assets/color/master.h"

#include <math.h>
#include <string.h>

enum { PHASE_COUNT = 12, HUE_LOW = 13, PAL_HUE_DEGREES = -15 };

/* Volts into 75 ohms for each row: plain, then dimmed by emphasis. */
static const double low_volts[4][2] = {{0.228, 0.192}, {0.312, 0.256}, {0.552, 0.448}, {0.880, 0.712}};
static const double high_volts[4][2] = {{0.616, 0.500}, {0.840, 0.676}, {1.100, 0.896}, {1.100, 0.896}};
static const double black_volts = 0.312, white_volts = 1.100;

/* The 2C03's colour ROM: an octal digit for each gun. */
static const uint16_t rgb_ppu_digits[4][16] = {
    {0333, 0014, 0006, 0326, 0403, 0503, 0510, 0420, 0320, 0120, 0031, 0040, 0022},
    {0555, 0036, 0027, 0407, 0507, 0704, 0700, 0630, 0430, 0140, 0040, 0053, 0044},
    {0777, 0357, 0447, 0637, 0707, 0737, 0740, 0750, 0660, 0360, 0070, 0276, 0077},
    {0777, 0567, 0657, 0757, 0747, 0755, 0764, 0772, 0773, 0572, 0473, 0276, 0467},
};

static bool wave_is_high(unsigned wave, unsigned phase) { return (wave + phase) % PHASE_COUNT < PHASE_COUNT / 2; }

static double signal_volts(unsigned entry, unsigned phase) {
    unsigned hue = entry & 15, row = entry >> 4 & 3, emphasis = entry >> 6;
    if (hue > HUE_LOW) return black_volts;
    bool is_dimmed = (emphasis & 1 && wave_is_high(12, phase)) || (emphasis & 2 && wave_is_high(4, phase)) ||
                     (emphasis & 4 && wave_is_high(8, phase));
    bool is_high = hue == 0 || (hue < HUE_LOW && wave_is_high(hue, phase));
    return is_high ? high_volts[row][is_dimmed] : low_volts[row][is_dimmed];
}

static unsigned to_byte(double level) { return (unsigned)(255 * MIN(1, MAX(0, level)) + 0.5); }

/* What the television multiplies each phase of a row's signal by. */
typedef struct {
    double cosine[PHASE_COUNT], sine[PHASE_COUNT];
} Carrier;

static Carrier carrier_of_row(int row, Television television) {
    const double radians_per_degree = acos(-1) / 180;
    double turn = television.hue_degrees + television.skew_degrees * (row - 1);
    Carrier carrier;
    for (unsigned phase = 0; phase < PHASE_COUNT; phase++) {
        double angle = (15 - 30.0 * phase + turn) * radians_per_degree;
        carrier.cosine[phase] = cos(angle);
        carrier.sine[phase] = sin(angle);
    }
    return carrier;
}

static Rgb decode_composite(unsigned entry, const Carrier *carrier, double saturation) {
    const double level_per_volt = 1 / (white_volts - black_volts) / PHASE_COUNT;
    double y = 0, u = 0, v = 0;
    for (unsigned phase = 0; phase < PHASE_COUNT; phase++) {
        double level = (signal_volts(entry, phase) - black_volts) * level_per_volt;
        y += level;
        u += 2 * saturation * level * carrier->cosine[phase];
        v += 2 * saturation * level * carrier->sine[phase];
    }
    double red = y + v / 0.877283, blue = y + u / 0.492111;
    return rgb_make(to_byte(red), to_byte((y - 0.299 * red - 0.114 * blue) / 0.587), to_byte(blue));
}

static Rgb rgb_ppu_color(unsigned entry) {
    unsigned digits = rgb_ppu_digits[entry >> 4 & 3][entry & 15];
    Rgb rgb = 0;
    for (unsigned gun = 0; gun < 3; gun++) {
        unsigned digit = entry >> (6 + gun) & 1 ? 7 : digits >> (6 - 3 * gun) & 7;
        rgb = rgb << 8 | to_byte(digit / 7.0);
    }
    return rgb;
}

MasterPalette master_palette_tuned(PpuChip chip, Television television) {
    if (chip == PPU_2C07) television.hue_degrees += PAL_HUE_DEGREES;
    Carrier carriers[4];
    for (int row = 0; row < 4; row++) carriers[row] = carrier_of_row(row, television);
    MasterPalette master;
    for (unsigned entry = 0; entry < MASTER_COLOR_COUNT; entry++)
        master.colors[entry] = chip == PPU_2C03
                                   ? rgb_ppu_color(entry)
                                   : decode_composite(entry, &carriers[entry >> 4 & 3], television.saturation);
    return master;
}

MasterPalette master_palette(PpuChip chip) { return master_palette_tuned(chip, (Television){.saturation = 1}); }

static void add_emphasis(MasterPalette *master) {
    MasterPalette model = master_palette(PPU_2C02);
    for (unsigned entry = NES_COLOR_COUNT; entry < MASTER_COLOR_COUNT; entry++) {
        unsigned plain = entry % NES_COLOR_COUNT;
        Rgb rgb = 0;
        for (int shift = 16; shift >= 0; shift -= 8) {
            int change = (uint8_t)(model.colors[entry] >> shift) - (uint8_t)(model.colors[plain] >> shift);
            rgb = rgb << 8 | to_byte(((uint8_t)(master->colors[plain] >> shift) + change) / 255.0);
        }
        master->colors[entry] = rgb;
    }
}

/* Paint programs use the extension for other formats. */
static const char *foreign_format(Bytes content) {
    static const char *const formats[][2] = {{"JASC-PAL", "a paint program's JASC text palette"},
                                             {"\xEF\xBB\xBFJASC-PAL", "a paint program's JASC text palette"},
                                             {"GIMP Palette", "a GIMP text palette"},
                                             {"RIFF", "a Microsoft RIFF palette"},
                                             {"\x89PNG", "a PNG picture"}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        size_t length = strlen(formats[i][0]);
        if (content.size >= length && !memcmp(content.data, formats[i][0], length)) return formats[i][1];
    }
    return NULL;
}

bool master_palette_parse(Diags *diags, const char *path, Bytes content, MasterPalette *master) {
    const char *foreign = foreign_format(content);
    if (foreign || (content.size != NES_COLOR_COUNT * 3 && content.size != MASTER_COLOR_COUNT * 3)) {
        Diag *diag = foreign
                         ? diag_add_file(diags, DIAG_PALETTE_FILE, path, "this is %s, not a master palette", foreign)
                         : diag_add_file(diags, DIAG_PALETTE_FILE, path,
                                         "a master palette has 192 or 1536 bytes, but this has %zu", content.size);
        diag_remedy(diag, "use an emulator's raw .pal file, or make one with 'nespas color palette -o nes.pal'");
        return false;
    }
    for (size_t i = 0; i < content.size / 3; i++)
        master->colors[i] = rgb_make(content.data[i * 3], content.data[i * 3 + 1], content.data[i * 3 + 2]);
    if (content.size == NES_COLOR_COUNT * 3) add_emphasis(master);
    return true;
}

Rgb master_pixel_color(const MasterPalette *master, bool is_pal, unsigned value) {
    /* The PAL PPU swaps the red and green emphasis bits. */
    bool swaps = is_pal && (value >> 6 ^ value >> 7) & 1;
    return master->colors[swaps ? value ^ 0xC0 : value];
}
