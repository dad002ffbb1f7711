/* A text adventure: splits a typed command into words, looks them up, obeys it and writes the reply. */
#include "../port.h"
#define CARRIED 0
#define WORDS 20
enum { UNKNOWN, NOISE, VERB, THING, WAY };
enum { NONE, GO, TAKE, DROP, LOOK, LIST };
static const char *const text[WORDS] = {"LAMP",  "KEY",   "ROPE", "LADDER", "COIN",   "NORTH", "EAST",
                                        "SOUTH", "WEST",  "GO",   "WALK",   "TAKE",   "GET",   "DROP",
                                        "LOOK",  "ITEMS", "THE",  "TO",     "AROUND", "PLEASE"};
static const u8 kind[WORDS] = {THING, THING, THING, THING, THING, WAY,  WAY,   WAY,   WAY,   VERB,
                               VERB,  VERB,  VERB,  VERB,  VERB,  VERB, NOISE, NOISE, NOISE, NOISE};
static const u8 meaning[WORDS] = {1, 2, 3, 4, 5, 1, 2, 3, 4, 1, 1, 2, 2, 3, 4, 5, 0, 0, 0, 0};
static const char *const room_name[4] = {"HALL", "LIBRARY", "KITCHEN", "GREENHOUSE"};
static const u8 exits[16] = {2, 3, 0, 0, 0, 4, 1, 0, 4, 0, 0, 1, 0, 0, 3, 2};
static const char *const typed[16] = {"go north",      "Walk to the east", "south",          "go  west, please",
                                      "take the lamp", "get key",          "TAKE ROPE",      "please get the ladder",
                                      "take coin!",    "drop the lamp",    "drop key",       "look around",
                                      "items",         "eat the lamp",     "take marmalade", "go"};
static char line[25], word[9], reply[100];
static u8 place[5], reply_length, action, here, noun, heading;
static void say(const char *s) {
    u8 n = reply_length;
    for (u8 i = 0; s[i]; ++i) reply[n++] = s[i];
    reply_length = n;
}
static INLINE bool is_letter(char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); }
static u8 next_word(u8 at) {
    u8 n = 0;
    while (line[at] && !is_letter(line[at])) ++at;
    while (is_letter(line[at])) {
        if (n < 8) word[n++] = line[at] & 0xDF;
        ++at;
    }
    word[n] = 0;
    return at;
}
static u8 look_up(void) {
    for (u8 n = 0; n < WORDS; ++n) {
        const char *s = text[n];
        for (u8 i = 0; s[i] == word[i]; ++i)
            if (!word[i]) return n;
    }
    return 255;
}
static bool understand(void) {
    action = NONE;
    noun = 0;
    heading = 0;
    u8 at = next_word(0);
    while (word[0]) {
        u8 n = look_up();
        if (n == 255) {
            say("I DO NOT KNOW \"");
            say(word);
            say("\".");
            return false;
        }
        switch (kind[n]) {
        case VERB: action = meaning[n]; break;
        case THING: noun = meaning[n]; break;
        case WAY: heading = meaning[n]; break;
        }
        at = next_word(at);
    }
    if (action == NONE && heading) action = GO;
    return true;
}
static void list_things(u8 where) {
    u8 n, left = 0;
    for (n = 0; n < 5; ++n)
        if (place[n] == where) ++left;
    if (!left) say("NOTHING.");
    for (n = 0; n < 5; ++n)
        if (place[n] == where) {
            say("A ");
            say(text[n]);
            --left;
            if (left == 0)
                say(".");
            else if (left == 1)
                say(" AND ");
            else
                say(", ");
        }
}
static void describe(void) {
    say("YOU ARE IN THE ");
    say(room_name[here - 1]);
    say(". YOU SEE ");
    list_things(here);
}
static void shift(u8 from, u8 into, const char *done) {
    if (!noun)
        say("WHAT?");
    else if (place[noun - 1] != from) {
        say("THERE IS NO ");
        say(text[noun - 1]);
        say(".");
    } else {
        place[noun - 1] = into;
        say(text[noun - 1]);
        say(" ");
        say(done);
        say(".");
    }
}
static void obey(void) {
    switch (action) {
    case GO:
        if (!heading)
            say("WHICH WAY?");
        else {
            u8 next = exits[(u8)(here * 4 + heading - 5)];
            if (!next)
                say("A WALL IS IN THE WAY.");
            else {
                here = next;
                describe();
            }
        }
        break;
    case TAKE: shift(here, CARRIED, "TAKEN"); break;
    case DROP: shift(CARRIED, here, "DROPPED"); break;
    case LOOK: describe(); break;
    case LIST:
        say("YOU HAVE ");
        list_things(CARRIED);
        break;
    default: say("PARDON?");
    }
}
NOINLINE void command(void) {
    reply_length = 0;
    if (understand()) obey();
}
int main(void) {
    u8 i;
    for (i = 0; i < 5; ++i) place[i] = 1 + (rnd() & 3);
    here = 1;
    for (u8 turn = 0; turn < 70; ++turn) {
        strcpy(line, typed[rnd() & 15]);
        start_count();
        command();
        stop_count();
        for (i = 0; i < reply_length; ++i) mix(reply[i]);
    }
    finish();
    return 0;
}
