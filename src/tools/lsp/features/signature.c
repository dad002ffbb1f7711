/* The heading of the call that is being typed. */
#include "tools/lsp/features/describe.h"
#include "tools/lsp/features/markup.h"
#include "tools/lsp/features/meaning.h"
#include "tools/lsp/request.h"

static json_t *parameter_label(const Request *request, const char *heading, Extent extent) {
    if (request->abilities.label_offsets)
        return json_pack("[i, i]", (int)utf16_length(heading, extent.start), (int)utf16_length(heading, extent.end));
    return json_text(*request->arena,
                     string_format(request->arena, "%.*s", (int)(extent.end - extent.start), heading + extent.start));
}

static json_t *signature_of(const Request *request, const Symbol *symbol, const Heading *heading) {
    Markup purpose = {{.arena = request->arena}, request->abilities.signature_markdown};
    markup_paragraph(&purpose, describe_purpose(request->analysis, symbol));
    json_t *parameters = json_array();
    ARRAY_FOR (extent, &heading->parameters)
        json_array_append_new(parameters,
                              json_pack("{s:o}", "label", parameter_label(request, heading->text, *extent)));
    return json_pack("{s:o, s:o*, s:o}", "label", json_text(*request->arena, heading->text), "documentation",
                     markup_finish(&purpose), "parameters", parameters);
}

static bool is_callable(const Symbol *symbol) {
    return symbol->kind == SYMBOL_ROUTINE || symbol->kind == SYMBOL_INTRINSIC ||
           (symbol->kind != SYMBOL_TYPE && symbol->type && symbol->type->kind == TYPE_ROUTINE);
}

json_t *answer_signature(Request *request) {
    const Analysis *analysis = request->analysis;
    const Word *word = request->offset ? analysis_word_before(analysis, request->file, request->offset - 1) : NULL;
    if (!word || !word->token->span.file) return NULL;
    /* A cast is not a call, so the search goes on outside it. */
    OpenCall call = word_open_call(word);
    const Symbol *callee = call.callee ? word_meaning(analysis, call.callee) : NULL;
    if (callee && callee->kind == SYMBOL_TYPE) {
        call = word_open_call(call.callee);
        callee = call.callee ? word_meaning(analysis, call.callee) : NULL;
    }
    if (!callee || !is_callable(callee) || call.callee->is_declaration) return NULL;

    json_t *signatures = json_array();
    int active = -1;
    uint32_t argument = call.argument;
    for (const Symbol *each = callee->kind == SYMBOL_ROUTINE ? query_first_overload(callee) : callee; each;
         each = each->next_overload) {
        Heading heading = describe_heading(analysis, each);
        if (heading.repeats_last) argument = MIN(argument, heading.parameters.count - 1);
        if (argument < heading.parameters.count && (active < 0 || each == callee))
            active = (int)json_array_size(signatures);
        json_array_append_new(signatures, signature_of(request, each, &heading));
    }
    return json_pack("{s:o, s:i, s:i}", "signatures", signatures, "activeSignature", MAX(active, 0), "activeParameter",
                     (int)argument);
}
