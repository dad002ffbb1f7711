/* Refuses a word, a line or an image that is too large for every window in which its call may show it. */
#include "compiler/nes/text/text.h"

enum { STANDARD_INSIDE = 26, MOST_ERRORS = 20 };

/* Inside the frame. */
typedef struct {
    uint32_t width, height, beside_portrait;
    bool may_be_none, may_have_text;
} Room;

typedef struct {
    Checker *checker;
    const Texts *texts;
    uint32_t *open_rooms; /* By text: the widest line of the calls that may or may not show it. */
    bool *is_checked;     /* By text, and within that by language: some call surely shows it. */
    Interner reported;
} Fitting;

static Room room_at(const Fitting *fitting, const NesCall *call) {
    const WindowStacks *stacks = &fitting->texts->stacks;
    Bitset tops = stacks->at_calls[call - fitting->checker->rules->calls.items];
    if (bitset_next(tops, 0) == BITSET_END) return (Room){WIDEST_INSIDE, SCREEN_ROWS - 2, WIDEST_INSIDE, false, true};
    Room room = {.may_have_text = stacks->selects};
    BITSET_FOR (top, tops) room.may_be_none |= !window_stacks_at(stacks, top)->depth;
    BITSET_FOR (top, tops)
        for (const OpenWindow *window = window_stacks_at(stacks, top); window->depth;
             window = window_stacks_at(stacks, stacks->selects || window->is_leaving ? window->below : 0)) {
            room.width = MAX(room.width, window->width - 2U);
            room.height = MAX(room.height, window->height - 2U);
            if (window->indent < window->width - 2)
                room.beside_portrait = MAX(room.beside_portrait, window->width - 2U - window->indent);
            room.may_have_text |= window->has_text || window->is_leaving;
            room.may_be_none |= window->is_leaving;
        }
    return room;
}

static void refuse(Fitting *fitting, const char *what, Stretch stretch, uint32_t room, Span call) {
    Checker *checker = fitting->checker;
    uint32_t known_count = interner_count(&fitting->reported);
    if (stretch.width <= room || known_count == MOST_ERRORS ||
        interner_add(&fitting->reported, &stretch.span) < known_count)
        return;
    Diag *diag =
        report(checker, DIAG_TEXT_DOES_NOT_FIT, stretch.span, "this %s has %u characters, and %s has room for %u", what,
               stretch.width, call.file ? "its window" : "the widest window", room);
    if (call.file &&
        !(call.file == stretch.span.file && call.start <= stretch.span.start && stretch.span.end <= call.end))
        diag_note(diag, call, "it is shown here");
    diag_remedy(diag, "%s",
                what[0] == 'w' ? "break it with a space or a hyphen, or make the window wider"
                               : "shorten it, or make the window wider");
}

static uint32_t least_of(const Expr *value) { return value ? (uint32_t)MAX(value->range.low, 0) : 0; }

static uint32_t line_room(const NesCall *call, Room room) {
    if (window_call_is(call->callee, "print")) return room.width - MIN(least_of(window_argument(call, 0)), room.width);
    if (window_call_is(call->callee, "choose"))
        return (room.may_be_none || room.may_have_text ? WIDEST_INSIDE : MAX(room.beside_portrait, 1U)) - 1;
    return room.may_be_none ? MAX(room.beside_portrait, (uint32_t)STANDARD_INSIDE) : room.beside_portrait;
}

static void check_rows(Fitting *fitting, const NesCall *call, uint32_t count, Room room) {
    uint32_t first = least_of(window_argument(call, 1));
    if (first + count <= room.height) return;
    diag_remedy(report(fitting->checker, DIAG_TEXT_DOES_NOT_FIT, call->site->expr->span,
                       "this reaches row %u, and the last inside the window's frame is %u", first + count - 1,
                       room.height - 1),
                "X and Y count from the top left inside the frame, not from that of the screen");
}

static void check_text(Fitting *fitting, const NesCall *call, Room room, unsigned languages) {
    uint32_t at = (uint32_t)window_text_parameter(call->callee), width = line_room(call, room), most_lines = 1;
    const Type *type = call->callee->type->members.items[at]->type;
    const Expr *value = window_argument(call, at);
    bool is_list = type->kind == TYPE_OPEN_ARRAY, prints = window_call_is(call->callee, "print");
    Passages passages =
        type_is_passage(is_list ? type->element : type) ? window_passages_of(fitting->checker, value) : (Passages){0};
    bool is_sure = !passages.is_open && (is_list || passages.numbers.count == 1);
    ARRAY_FOR (number, &passages.numbers) {
        if (!is_sure) fitting->open_rooms[*number] = MAX(fitting->open_rooms[*number], width);
        for (unsigned language = 0; is_sure && language < MOST_LANGUAGES; language++) {
            if (!(languages >> language & 1)) continue;
            Marks marks = fitting->texts->set.texts.items[*number].marks[language];
            fitting->is_checked[*number * MOST_LANGUAGES + language] = true;
            Lines lines = measure_lines(marks, NULL);
            most_lines = MAX(most_lines, lines.count);
            if (prints || window_call_is(call->callee, "choose"))
                refuse(fitting, prints ? "line" : "item", lines.longest, width, call->site->expr->span);
            else
                refuse(fitting, "word", measure_longest_word(marks), width, call->site->expr->span);
        }
    }
    if (prints) check_rows(fitting, call, most_lines, room);
}

static void check_number(Fitting *fitting, const NesCall *call, Room room) {
    refuse(fitting, "number", (Stretch){least_of(window_argument(call, 3)), call->site->expr->span},
           room.width - MIN(least_of(window_argument(call, 0)), room.width), call->site->expr->span);
    check_rows(fitting, call, 1, room);
}

static void check_image(Fitting *fitting, const NesCall *call, Room room) {
    bool is_portrait = window_call_is(call->callee, "portrait");
    ImageSizes sizes = window_image_sizes(fitting->checker, call);
    uint32_t width = (uint32_t)(sizes.width.low + 1) & ~1U, height = (uint32_t)(sizes.height.low + 1) & ~1U;
    width += is_portrait ? 4 : (least_of(window_argument(call, 0)) | 1) + 1;
    height += is_portrait ? 2 : (least_of(window_argument(call, 1)) | 1) + 1;
    if (width <= room.width && height <= room.height) return;
    diag_remedy(report(fitting->checker, DIAG_TEXT_DOES_NOT_FIT, call->site->expr->span,
                       "this needs a window of %u by %u tiles, and its window has %u by %u", width + 2, height + 2,
                       room.width + 2, room.height + 2),
                "make the window larger: an image has cells of its own, which are a tile away from the frame");
}

/* A print that lies wholly inside a window which is surely open was probably meant for the window. */
static void check_print_beneath(Fitting *fitting, const NesCall *call) {
    const WindowStacks *stacks = &fitting->texts->stacks;
    Bitset tops = stacks->at_calls[call - fitting->checker->rules->calls.items];
    const Expr *x = window_argument(call, 0), *y = window_argument(call, 1);
    if (!x || x->kind != EXPR_CONSTANT || y->kind != EXPR_CONSTANT || bitset_next(tops, 0) == BITSET_END) return;
    BITSET_FOR (top, tops) {
        const OpenWindow *window = window_stacks_at(stacks, top);
        if (!window->is_sure || window->is_leaving || x->value <= window->x ||
            x->value >= window->x + window->width - 1 || y->value <= window->y ||
            y->value >= window->y + window->height - 1)
            return;
    }
    const char *name = call->callee->name->text;
    diag_remedy(warn(fitting->checker, call->site->expr->switches, DIAG_PRINT_BENEATH_WINDOW, call->site->expr->span,
                     "nes.%s writes beneath the window that is open here, so this shows only when that closes", name),
                "to write in the window, call nes.window_%s, whose X and Y count from inside the frame", name);
}

static void check_window_call(Fitting *fitting, const NesCall *call, unsigned languages) {
    const Symbol *callee = call->callee;
    bool draws = window_call_is(callee, "image") || window_call_is(callee, "portrait");
    bool needs_window = draws || window_call_is(callee, "print") || window_call_is(callee, "digits");
    if (name_is_among(callee->name, "print print_number draw_image")) check_print_beneath(fitting, call);
    if (!needs_window && window_text_parameter(callee) != 0) return;
    Room room = room_at(fitting, call);
    if (needs_window && !room.width)
        diag_remedy(report(fitting->checker, DIAG_WINDOW_CALL, call->site->expr->span, "no window is open here"),
                    "call nes.open_window first");
    else if (draws)
        check_image(fitting, call, room);
    else if (window_call_is(callee, "digits"))
        check_number(fitting, call, room);
    else
        check_text(fitting, call, room, languages);
}

void text_check_fit(Checker *checker, const Bitset *languages) {
    const Texts *texts = nes_texts(checker);
    uint32_t count = texts->set.texts.count;
    Fitting fitting = {checker,
                       texts,
                       ARENA_ARRAY(checker->arena, uint32_t, count),
                       ARENA_ARRAY(checker->arena, bool, (size_t)count *MOST_LANGUAGES),
                       {.arena = checker->arena, .key_bytes = sizeof(Span)}};
    for (uint32_t i = 0; i < checker->rules->calls.count; i++)
        check_window_call(&fitting, &checker->rules->calls.items[i], (unsigned)languages[i].words[0]);
    for (uint32_t i = 0; i < count * MOST_LANGUAGES; i++)
        if (!fitting.is_checked[i] && fitting.open_rooms[i / MOST_LANGUAGES])
            refuse(&fitting, "word",
                   measure_longest_word(texts->set.texts.items[i / MOST_LANGUAGES].marks[i % MOST_LANGUAGES]),
                   fitting.open_rooms[i / MOST_LANGUAGES], (Span){0});
    ARRAY_FOR (group, &texts->set.groups)
        for (uint32_t language = 0; language < (*group)->file_count; language++)
            ARRAY_FOR (passage, &(*group)->files[language].passages)
                refuse(&fitting, "word", measure_longest_word(passage->marks), WIDEST_INSIDE, (Span){0});
}
