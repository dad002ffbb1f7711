#include "../port.h"

static u8 composite[1024];
static u16 limit, primes;

NOINLINE void find_primes(void) {
    register u16 i, k;
    memset(composite, 0, 1024);
    primes = 0;
    for (i = 2; i < limit; ++i)
        if (!composite[i]) {
            ++primes;
            for (k = i + i; k < limit; k += i) composite[k] = 1;
        }
}

int main(void) {
    u16 n;
    u8 pass;
    for (pass = 0; pass < 2; ++pass) {
        limit = 1024 - rnd();
        start_count();
        find_primes();
        stop_count();
        mix_word(primes);
        for (n = 0; n < 1024; ++n) mix(composite[n]);
    }
    finish();
    return 0;
}
