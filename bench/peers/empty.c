#include "port.h"

int main(void) {
    mix(rnd());
    start_count();
    stop_count();
    mix(rnd());
    finish();
    return 0;
}
