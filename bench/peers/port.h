/* The meter's ports, and what differs between cc65 and Oscar64. */
#include <string.h>

typedef unsigned char u8;
typedef signed char s8;
typedef unsigned int u16;
typedef int s16;

#ifdef __CC65__
#define STRIPED
#define INLINE
#define NOINLINE
#define assume(x)
#else
#define STRIPED __striped
#define INLINE inline
#define NOINLINE __noinline
#define assume(x) __assume(x)
#define register
#pragma stacksize(128)
#pragma heapsize(0)
#pragma data(boot)
__export void *const vectors[3] = {(void *)0xff80, (void *)0xff80, (void *)0xff80};
#pragma data(data)
#endif

#define PORT(addr) (*(volatile u8 *)(addr))
#define HI(w) ((u8)((u16)(w) >> 8))
#define start_count() (PORT(0x4019) = 1)
#define stop_count() (PORT(0x4019) = 2)

static u16 checksum;

NOINLINE u8 rnd(void) { return PORT(0x401A); }
NOINLINE void mix(u8 value) { checksum = checksum * 33 + HI(checksum) + value; }
NOINLINE void mix_word(u16 value) {
    mix((u8)value);
    mix(HI(value));
}

NOINLINE u16 rnd_word(void) {
    u8 first = rnd();
    return (u16)rnd() << 8 | first;
}

void finish(void) {
    PORT(0x4018) = HI(checksum);
    PORT(0x4018) = (u8)checksum;
    PORT(0x4019) = 3;
}
