#include "../port.h"
enum {
    opNop,
    opPush,
    opPushW,
    opDup,
    opDrop,
    opSwap,
    opOver,
    opAdd,
    opSub,
    opAnd,
    opOr,
    opXor,
    opShl,
    opShr,
    opNeg,
    opEq,
    opLt,
    opNot,
    opLoad,
    opStore,
    opInc,
    opDec,
    opJump,
    opJz,
    opJnz,
    opCall,
    opRet,
    opWait,
    opSetFlag,
    opClrFlag,
    opTestFlag,
    opSelect,
    opMoveBy,
    opFace,
    opGetX,
    opGetY,
    opSay,
    opSound,
    opCamera,
    opRandom
};
static const u8 script[700] = {
    1,   0,   31,  1,   6,   19,  0,   39,  1,   3,   9,   3,   33,  25,  37,  0,   21,  0,   18,  0,   24,  7,   0,
    36,  5,   72,  69,  76,  76,  79,  28,  9,   27,  2,   22,  0,   0,   3,   1,   1,   9,   23,  55,  0,   1,   2,
    9,   1,   1,   8,   1,   0,   5,   32,  26,  1,   1,   8,   14,  1,   0,   32,  27,  1,   26,  1,   1,   31,  30,
    9,   17,  24,  85,  0,   29,  9,   37,  3,   34,  35,  7,   12,  38,  20,  1,   34,  2,   200, 0,   16,  23,  103,
    0,   1,   3,   1,   1,   32,  27,  1,   22,  68,  0,   2,   106, 255, 1,   0,   32,  36,  3,   66,  89,  69,  22,
    68,  0,   1,   0,   19,  2,   1,   1,   19,  3,   1,   8,   19,  4,   18,  2,   18,  3,   6,   7,   19,  2,   19,
    3,   21,  4,   18,  4,   24,  129, 0,   18,  2,   39,  11,  13,  18,  1,   10,  19,  5,   0,   27,  1,   22,  117,
    0,   1,   2,   31,  39,  1,   7,   9,   3,   1,   3,   15,  23,  180, 0,   37,  7,   28,  33,  3,   1,   5,   16,
    24,  198, 0,   4,   29,  33,  18,  5,   38,  27,  1,   22,  162, 0,   1,   3,   9,   25,  37,  0,   30,  33,  23,
    162, 0,   36,  4,   79,  85,  67,  72,  27,  1,   22,  162, 0,   68,  32,  130, 60,  253, 230, 241, 194, 107, 48,
    249, 14,  199, 221, 1,   228, 136, 117, 52,  162, 15,  11,  13,  4,   195, 110, 216, 14,  113, 224, 253, 119, 176,
    118, 112, 235, 148, 11,  213, 51,  95,  151, 61,  170, 216, 97,  155, 145, 255, 201, 17,  245, 124, 206, 212, 88,
    187, 191, 44,  224, 55,  83,  201, 189, 250, 15,  240, 22,  157, 201, 87,  86,  116, 6,   102, 118, 207, 176, 180,
    235, 137, 2,   196, 66,  105, 218, 28,  246, 186, 102, 211, 248, 182, 212, 177, 0,   169, 234, 14,  117, 90,  92,
    46,  130, 16,  36,  42,  8,   231, 7,   143, 127, 137, 56,  94,  176, 148, 35,  85,  81,  130, 86,  139, 150, 232,
    164, 254, 242, 58,  12,  159, 197, 175, 215, 96,  132, 55,  129, 107, 221, 10,  115, 9,   203, 74,  18,  82,  228,
    218, 112, 230, 114, 15,  202, 164, 218, 30,  152, 64,  108, 24,  156, 36,  39,  158, 152, 81,  213, 129, 66,  4,
    19,  111, 235, 87,  19,  193, 102, 177, 50,  105, 221, 99,  252, 53,  199, 151, 255, 8,   166, 205, 144, 9,   80,
    102, 167, 69,  173, 219, 109, 136, 49,  194, 176, 248, 120, 33,  20,  43,  68,  86,  85,  109, 137, 170, 130, 188,
    173, 174, 58,  149, 120, 250, 69,  53,  164, 20,  208, 37,  194, 75,  64,  174, 58,  193, 39,  114, 41,  136, 186,
    151, 58,  234, 141, 55,  23,  151, 6,   7,   46,  211, 58,  20,  96,  122, 215, 82,  59,  230, 85,  123, 81,  52,
    222, 193, 150, 129, 244, 161, 51,  106, 162, 20,  13,  5,   151, 163, 230, 200, 160, 204, 32,  32,  162, 233, 57,
    128, 110, 240, 182, 132, 93,  106, 157, 101, 126, 184, 41,  143, 45,  229, 46,  173, 116, 199, 157, 21,  167, 95,
    162, 155, 125, 171, 51,  47,  125, 112, 10,  124, 205, 37,  137, 36,  38,  11,  5,   148, 183, 252, 240, 78,  51,
    167, 39,  88,  91,  76,  72,  163, 156, 54,  150, 64,  105, 72,  16,  161, 105, 91,  153, 221, 80,  24,  126, 129,
    32,  228, 220, 128, 224, 232, 5,   202, 173, 87,  132, 248, 12,  213, 9,   31,  181, 70,  64,  70,  132, 141, 203,
    205, 88,  45,  119, 248, 3,   90,  162, 224, 115, 122, 160, 253, 245, 115, 211, 172, 140, 112, 24,  36,  188, 81,
    104, 159, 152, 153, 190, 84,  237, 43,  63,  193, 90,  79,  128, 218, 111, 26,  253, 201, 178, 196, 84,  20,  46,
    130, 51,  136, 42,  71,  41,  227, 123, 195, 221, 203, 84,  166, 224, 64,  249, 108, 61,  220, 209, 60,  151, 142,
    127, 193, 2,   97,  224, 10,  15,  124, 133, 105, 88,  145, 75,  102, 139, 159, 128, 228, 86,  182, 251, 215, 62,
    106, 196, 104, 145, 55,  12,  60,  6,   151, 69};
static const u16 entry[4] = {0, 65, 117, 162};
static const u8 bit[8] = {1, 2, 4, 8, 16, 32, 64, 128};
static STRIPED u16 t_pc[4];
static STRIPED u16 t_link[4];
static u8 t_delay[4], t_actor[4], facing[8], flags[32], text[64];
static STRIPED s16 ax[8];
static STRIPED s16 ay[8];
static STRIPED s16 stack[32];
static STRIPED s16 vars[16];
static u16 seed;
static s16 camera_x;
static u8 saved_sp, text_at, last_sound;
#define FETCH() (*pc++)
#define FETCH_WORD(w) (w = pc[0] | (u16)pc[1] << 8, pc += 2)
#define PUSH(v)                                                                                                        \
    do {                                                                                                               \
        s16 v_ = (v);                                                                                                  \
        stack[sp] = v_;                                                                                                \
        ++sp;                                                                                                          \
    } while (0)
#define POP() (stack[--sp])
static u8 next_random(void) {
    if (seed & 1)
        seed = (seed >> 1) ^ 0xB400;
    else
        seed >>= 1;
    return (u8)seed;
}
static void run(u8 t) {
    register const u8 *pc = script + t_pc[t];
    u8 sp = saved_sp, i;
    s16 a, b;
    u16 w;
    for (;;) {
        switch (FETCH()) {
        case opNop: break;
        case opPush: PUSH(FETCH()); break;
        case opPushW:
            FETCH_WORD(w);
            PUSH(w);
            break;
        case opDup: PUSH(stack[sp - 1]); break;
        case opDrop: --sp; break;
        case opSwap:
            b = POP();
            a = POP();
            PUSH(b);
            PUSH(a);
            break;
        case opOver: PUSH(stack[sp - 2]); break;
        case opAdd:
            b = POP();
            a = POP();
            PUSH(a + b);
            break;
        case opSub:
            b = POP();
            a = POP();
            PUSH(a - b);
            break;
        case opAnd:
            b = POP();
            a = POP();
            PUSH(a & b);
            break;
        case opOr:
            b = POP();
            a = POP();
            PUSH(a | b);
            break;
        case opXor:
            b = POP();
            a = POP();
            PUSH(a ^ b);
            break;
        case opShl:
            a = POP();
            PUSH(a << 1);
            break;
        case opShr:
            a = POP();
            PUSH((u16)a >> 1);
            break;
        case opNeg:
            a = POP();
            PUSH(-a);
            break;
        case opEq:
            b = POP();
            a = POP();
            PUSH(a == b);
            break;
        case opLt:
            b = POP();
            a = POP();
            PUSH(a < b);
            break;
        case opNot:
            a = POP();
            PUSH(a == 0);
            break;
        case opLoad:
            i = FETCH();
            PUSH(vars[i]);
            break;
        case opStore:
            i = FETCH();
            vars[i] = POP();
            break;
        case opInc:
            i = FETCH();
            ++vars[i];
            break;
        case opDec:
            i = FETCH();
            --vars[i];
            break;
        case opJump:
            FETCH_WORD(w);
            pc = script + w;
            break;
        case opJz:
            FETCH_WORD(w);
            if (POP() == 0) pc = script + w;
            break;
        case opJnz:
            FETCH_WORD(w);
            if (POP() != 0) pc = script + w;
            break;
        case opCall:
            FETCH_WORD(w);
            t_link[t] = pc - script;
            pc = script + w;
            break;
        case opRet: pc = script + t_link[t]; break;
        case opWait:
            t_delay[t] = FETCH();
            t_pc[t] = pc - script;
            saved_sp = sp;
            return;
        case opSetFlag:
            i = FETCH();
            flags[i >> 3] |= bit[i & 7];
            break;
        case opClrFlag:
            i = FETCH();
            flags[i >> 3] &= ~bit[i & 7];
            break;
        case opTestFlag:
            i = FETCH();
            PUSH((flags[i >> 3] & bit[i & 7]) != 0);
            break;
        case opSelect: t_actor[t] = (u8)POP(); break;
        case opMoveBy:
            i = t_actor[t];
            a = POP();
            ay[i] += a;
            a = POP();
            ax[i] += a;
            break;
        case opFace: facing[t_actor[t]] = (u8)POP(); break;
        case opGetX: PUSH(ax[t_actor[t]]); break;
        case opGetY: PUSH(ay[t_actor[t]]); break;
        case opSay:
            for (i = FETCH(); i; --i) {
                text[text_at] = FETCH();
                text_at = (text_at + 1) & 63;
            }
            break;
        case opSound: last_sound = FETCH(); break;
        case opCamera: camera_x = POP(); break;
        case opRandom: PUSH(next_random()); break;
        }
    }
}
NOINLINE void tick(void) {
    u8 i;
    for (i = 0; i < 4; ++i)
        if (--t_delay[i] == 0) run(i);
}
int main(void) {
    u8 n, frame;
    seed = rnd_word() | 1;
    for (n = 0; n < 4; ++n) {
        t_pc[n] = entry[n];
        t_delay[n] = (rnd() & 1) + 1;
        ax[n] = rnd();
        ay[n] = rnd();
    }
    for (frame = 0; frame < 40; ++frame) {
        start_count();
        tick();
        stop_count();
        for (n = 0; n < 4; ++n) {
            mix_word(ax[n]);
            mix_word(ay[n]);
            mix(facing[n]);
        }
        mix_word(camera_x);
        mix(last_sound);
    }
    for (n = 0; n < 64; ++n) mix(text[n]);
    finish();
    return 0;
}
