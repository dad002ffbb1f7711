#include "../port.h"
typedef struct node {
    struct node *next;
    s16 key;
    u8 life, tag;
} node;
static node pool[48], *spare, *head;
static s16 keys[6];
static u8 lives[6];
static u16 total;
static void add(s16 key, u8 life, u8 tag) {
    node *n = spare, *before = 0;
    register node *p;
    if (!n) return;
    spare = n->next;
    n->key = key;
    n->life = life;
    n->tag = tag;
    for (p = head; p && p->key < key; p = p->next) before = p;
    n->next = p;
    if (!before)
        head = n;
    else
        before->next = n;
}
static void age(void) {
    register node **link = &head;
    register node *p;
    while ((p = *link) != 0)
        if (--p->life == 0) {
            *link = p->next;
            p->next = spare;
            spare = p;
        } else
            link = &p->next;
}
static node *reverse(register node *p) {
    node *done = 0, *rest;
    while (p) {
        rest = p->next;
        p->next = done;
        done = p;
        p = rest;
    }
    return done;
}
static node *find(register node *p, u8 tag) {
    while (p && p->tag != tag) p = p->next;
    return p;
}
NOINLINE void step(u8 tag) {
    u8 i;
    register node *p;
    for (i = 0; i < 6; ++i) add(keys[i], lives[i], tag + i);
    age();
    head = reverse(head);
    for (p = find(head, tag - 3); p; p = p->next) total += p->key;
    head = reverse(head);
}
NOINLINE void release(node *p) {
    p->next = spare;
    spare = p;
} /* inline, Oscar64 gets it wrong */
int main(void) {
    u8 n, pass;
    for (n = 0; n < 48; ++n) release(pool + n);
    for (pass = 1; pass <= 24; ++pass) {
        for (n = 0; n < 6; ++n) {
            keys[n] = rnd_word();
            lives[n] = (rnd() & 7) + 3;
        }
        start_count();
        step(pass * 6);
        stop_count();
        mix_word(total);
    }
    finish();
    return 0;
}
