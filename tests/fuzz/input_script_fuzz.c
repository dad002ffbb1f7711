// Input scripts. One that is read must come back the same from its own text.
// Seed: examples/*/input.txt
#include "fuzz.h"
#include "tools/scripts/input_script.h"

void fuzz_one(const Fuzz *fuzz) {
    InputScript script = {0}, again = {0};
    if (!input_script_parse(fuzz->diags, fuzz->path, fuzz->content, &script)) return;
    Text text = {.arena = fuzz->arena};
    input_script_format(&text, &script);
    bool is_read = input_script_parse(fuzz->diags, "again", text_bytes(&text), &again);
    assert(is_read);
    ARRAY_FOR (input, &script) {
        Input same = input_script_at(&again, input->frame);
        assert(same.pads[0] == input->pads[0] && same.pads[1] == input->pads[1] && same.resets == input->resets);
    }
}
