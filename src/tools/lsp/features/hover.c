/* What the name or the number under the cursor is, and what it costs. */
#include <inttypes.h>
#include <string.h>

#include "tools/lsp/features/colors.h"
#include "tools/lsp/features/costs.h"
#include "tools/lsp/features/describe.h"
#include "tools/lsp/features/markup.h"
#include "tools/lsp/features/meaning.h"
#include "tools/lsp/request.h"

static void add_symbol(Markup *markup, const Request *request, const Symbol *symbol) {
    const Analysis *analysis = request->analysis;
    if (symbol->is_result && !name_is(request_word(request)->token->name, "result")) symbol = symbol->owner->symbol;
    markup_code(markup, describe_declaration(analysis, symbol));
    markup_paragraph(markup, describe_purpose(analysis, symbol));
    const char *costs = costs_describe(analysis, request->project->costs, symbol);
    bool is_old = !request->project->has_fresh_costs && strcmp(costs, costs_describe(analysis, NULL, symbol)) != 0;
    markup_paragraph(markup, string_format(request->arena, "%s%s", is_old ? "As last built: " : "", costs));
}

static void add_number(Markup *markup, uint32_t number) {
    char bits[33];
    int count = number > UINT16_MAX ? 32 : number > UINT8_MAX ? 16 : 8;
    for (int i = 0; i < count; i++) bits[i] = (char)('0' + (number >> (count - 1 - i) & 1));
    markup_code(markup, string_format(markup->text.arena, "%" PRIu32 " = $%0*" PRIX32 " = %%%.*s", number, count / 4,
                                      number, count, bits));
}

static void add_color(Markup *markup, const Request *request, Span span) {
    Swatches swatches = colors_find(request->analysis, request->file);
    ARRAY_FOR (swatch, &swatches)
        if (swatch->span.start <= span.start && span.end == swatch->span.end)
            markup_paragraph(markup, string_format(request->arena, "Colour $%02X: %s.", swatch->color,
                                                   color_name(request->arena, swatch->color)));
}

json_t *answer_hover(Request *request) {
    const Word *word = request_word(request);
    if (!word) return NULL;
    Markup markup = {{.arena = request->arena}, request->abilities.hover_markdown};
    const Symbol *symbol = word_meaning(request->analysis, word);
    if (symbol)
        add_symbol(&markup, request, symbol);
    else if (word_is(word, TOKEN_NUMBER))
        add_number(&markup, (uint32_t)word->token->number);
    else
        return NULL;
    add_color(&markup, request, word->token->span);
    return json_pack("{s:o, s:o}", "contents", markup_finish(&markup), "range",
                     analysis_range(request->analysis, word->token->span));
}
