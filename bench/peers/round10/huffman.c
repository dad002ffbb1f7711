/* Unpacks Huffman-coded messages bit by bit, and gives each sentence its capital letter. */
#include "../port.h"
static const u8 of_length[8] = {0, 1, 1, 4, 6, 8, 6, 4};
static const char symbols[] = " etaoinshrdlucmfwyp.gbvk,xjqz!";
static u8 bytes[128], source, bits, bits_left, line[80], length;
static INLINE u8 next_bit(void) {
    if (!bits_left) {
        bits = bytes[source++];
        bits_left = 8;
    }
    --bits_left;
    u8 bit = bits & 1;
    bits >>= 1;
    return bit;
}
static INLINE u8 next_char(void) {
    u8 code = 0, skipped = 0;
    for (u8 size = 0;; ++size) {
        code = code * 2 + next_bit();
        if (code < of_length[size]) break;
        code -= of_length[size];
        skipped += of_length[size];
    }
    return symbols[(u8)(skipped + code)];
}
NOINLINE void expand(void) {
    bool opening = true;
    source = 0;
    bits_left = 0;
    length = 0;
    while (length < 80) {
        u8 c = next_char();
        if (c == '.' || c == '!')
            opening = true;
        else if (opening && c >= 'a' && c <= 'z') {
            c -= 32;
            opening = false;
        }
        line[length++] = c;
    }
}
int main(void) {
    for (u8 message = 0; message < 16; ++message) {
        for (u8 i = 0; i < 128; ++i) bytes[i] = rnd();
        start_count();
        expand();
        stop_count();
        for (u8 i = 0; i < length; ++i) mix(line[i]);
    }
    finish();
    return 0;
}
