#include "compiler/syntax/real.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"

/* Each series below has converged to the last bit well before this term. */
enum { TERMS = 24, LARGEST_EXPONENT = 400, MOST_DECIMALS = 15 };

/* A half of pi and ln 2, each in two parts. The first has few bits, so its product with a whole number is exact. */
static const double HALF_PI_HIGH = 0x1.921fb544p0, HALF_PI_LOW = 0x1.0b4611a626331p-34;
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;

static double whole_power(double base, uint32_t exponent) {
    double result = 1;
    for (; exponent; exponent /= 2, base *= base)
        if (exponent % 2) result *= base;
    return result;
}

double real_parse(const char *chars, size_t length) {
    const char *at = chars, *end = chars + length;
    uint64_t digits = 0;
    int64_t scale = 0, exponent = 0;
    for (bool has_point = false; at < end && tolower((unsigned char)*at) != 'e'; at++) {
        has_point |= *at == '.';
        if (!isdigit((unsigned char)*at)) continue;
        bool has_room = digits < UINT64_MAX / 10 - 1;
        if (has_room) digits = digits * 10 + (uint64_t)(*at - '0');
        scale += !has_room - has_point;
    }
    bool is_negative = at < end && at[1] == '-';
    for (; at < end; at++)
        if (isdigit((unsigned char)*at)) exponent = MIN(exponent * 10 + (*at - '0'), INT32_MAX);
    scale += is_negative ? -exponent : exponent;
    double factor = whole_power(10, (uint32_t)MIN(llabs(scale), LARGEST_EXPONENT));
    return !digits ? 0 : scale < 0 ? (double)digits / factor : (double)digits * factor;
}

const char *real_format(Arena *arena, double value, int decimals) {
    int exact = decimals < 0 ? 6 : MIN(decimals, (int)MOST_DECIMALS);
    double whole = floor(fabs(value)), unit = whole_power(10, (uint32_t)exact),
           part = floor((fabs(value) - whole) * unit + 0.5);
    Text text = {.arena = arena};
    text_printf(&text, "%s%.0f", value < 0 ? "-" : "", whole + (part >= unit));
    if (!decimals) return text_string(&text);
    uint64_t digits = part >= unit ? 0 : (uint64_t)part;
    for (; decimals < 0 && exact > 1 && digits % 10 == 0; exact--) digits /= 10;
    text_printf(&text, ".%0*" PRIu64, exact, digits);
    for (; exact < decimals; exact++) text_append(&text, "0", 1);
    return text_string(&text);
}

double real_round(double value) {
    double below = floor(value), part = value - below;
    return part > 0.5 || (part == 0.5 && fmod(below, 2) != 0) ? below + 1 : below;
}

/* The sine of `radians` plus so many quarter turns, by Taylor's series around the nearest quarter turn. */
static double turned_sine(double radians, int more_quarters) {
    if (!(fabs(radians) < 1e9)) return HUGE_VAL;
    double quarters = real_round(radians / (REAL_PI / 2)),
           x = radians - quarters * HALF_PI_HIGH - quarters * HALF_PI_LOW, sum = 1;
    int quadrant = ((int)fmod(quarters, 4) + 4 + more_quarters) % 4;
    for (int n = TERMS - quadrant % 2; n > 0; n -= 2) sum = 1 - sum * x * x / (n * (n + 1));
    if (quadrant % 2 == 0) sum *= x;
    return quadrant < 2 ? sum : -sum;
}

double real_sin(double radians) { return turned_sine(radians, 0); }
double real_cos(double radians) { return turned_sine(radians, 1); }

/* x + sign x^3/3 + x^5/5 + sign x^7/7 ...: the arctangent with a sign of -1, and the hyperbolic one with 1. */
static double odd_series(double x, double sign) {
    double sum = 0;
    for (int n = 2 * TERMS + 1; n > 0; n -= 2) sum = 1.0 / n + sign * x * x * sum;
    return x * sum;
}

double real_arctan(double slope) {
    if (slope < 0) return -real_arctan(-slope);
    if (slope > 1) return REAL_PI / 2 - real_arctan(1 / slope);
    return slope > 0.4142 ? REAL_PI / 4 + odd_series((slope - 1) / (slope + 1), -1) : odd_series(slope, -1);
}

double real_arctan2(double y, double x) {
    if (x == 0) return ((y > 0) - (y < 0)) * (REAL_PI / 2);
    return real_arctan(y / x) + (x > 0 ? 0 : y < 0 ? -REAL_PI : REAL_PI);
}

double real_exp(double exponent) {
    if (!(fabs(exponent) < 2 * LARGEST_EXPONENT)) return exponent < 0 ? 0 : HUGE_VAL;
    double doublings = real_round(exponent / LN2_HIGH), x = exponent - doublings * LN2_HIGH - doublings * LN2_LOW,
           sum = 1;
    for (int n = TERMS; n > 0; n--) sum = 1 + sum * x / n;
    return ldexp(sum, (int)doublings);
}

double real_ln(double value) {
    if (value <= 0) return HUGE_VAL;
    int doublings;
    double x = frexp(value, &doublings);
    if (x < 0.7071) {
        x *= 2;
        doublings--;
    }
    return doublings * LN2_HIGH + (2 * odd_series((x - 1) / (x + 1), 1) + doublings * LN2_LOW);
}

double real_log2(double value) {
    int doublings;
    double x = 2 * frexp(value, &doublings);
    return doublings - 1 + real_ln(x) / (LN2_HIGH + LN2_LOW);
}

double real_power(double base, double exponent) {
    if (exponent != floor(exponent) || fabs(exponent) > INT32_MAX)
        return base == 0 && exponent > 0 ? 0 : base <= 0 ? HUGE_VAL : real_exp(exponent * real_ln(base));
    double result = whole_power(base, (uint32_t)fabs(exponent));
    return exponent < 0 ? 1 / result : result;
}
