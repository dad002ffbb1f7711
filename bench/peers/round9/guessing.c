/* A five-letter guessing game: marks a guess against the secret, and counts the words that still fit as a hint. */
#include "../port.h"
#define WORDS 40
static const char words[WORDS][6] = {"SWORD", "STONE", "STORM", "GHOST", "TORCH", "TOWER", "CROWN", "CHEST",
                                     "MAGIC", "QUEST", "ARROW", "ARMOR", "SPELL", "SLIME", "SKULL", "FLAME",
                                     "FROST", "RIVER", "CLOUD", "HEART", "LASER", "ROBOT", "ORBIT", "COMET",
                                     "PILOT", "RADAR", "SCORE", "LEVEL", "BONUS", "START", "PAUSE", "RESET",
                                     "TIMER", "POWER", "SPEED", "TRACK", "MEDAL", "APPLE", "LEMON", "MELON"};
static u8 possible[WORDS], keys[26], taken[5], left;
static u16 marks;
/* Two bits a letter, the last letter lowest: 2 in its place, 1 elsewhere in the word, 0 absent. */
static u16 judge(const char *attempt, const char *answer) {
    u16 bits = 0;
    for (u8 i = 0; i < 5; ++i) taken[i] = attempt[i] == answer[i];
    for (u8 i = 0; i < 5; ++i) {
        char c = attempt[i];
        bits <<= 2;
        if (c == answer[i])
            bits |= 2;
        else
            for (u8 j = 0; j < 5; ++j)
                if (!taken[j] && answer[j] == c) {
                    taken[j] = 1;
                    bits |= 1;
                    break;
                }
    }
    return bits;
}
static void light_keys(const char *attempt, u16 bits) {
    for (s8 i = 4; i >= 0; --i) {
        u8 key = attempt[i] - 'A', mark = bits & 3;
        if (keys[key] <= mark) keys[key] = mark + 1;
        bits >>= 2;
    }
}
NOINLINE void submit(u8 guess, u8 secret) {
    const char *attempt = words[guess];
    marks = judge(attempt, words[secret]);
    light_keys(attempt, marks);
    left = 0;
    for (u8 w = 0; w < WORDS; ++w)
        if (possible[w]) {
            if (judge(attempt, words[w]) == marks)
                ++left;
            else
                possible[w] = 0;
        }
}
int main(void) {
    for (u8 game = 0; game < 8; ++game) {
        u8 secret = rnd() % WORDS, guess;
        memset(possible, 1, WORDS);
        memset(keys, 0, 26);
        do {
            guess = rnd() % WORDS;
            while (!possible[guess])
                if (++guess == WORDS) guess = 0;
            start_count();
            submit(guess, secret);
            stop_count();
            mix_word(marks);
            mix(left);
        } while (guess != secret);
        for (u8 k = 0; k < 26; ++k) mix(keys[k]);
    }
    finish();
    return 0;
}
