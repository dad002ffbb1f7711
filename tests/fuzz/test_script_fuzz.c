// Game tests.
#include "fuzz.h"
#include "tools/scripts/test_script.h"

void fuzz_one(const Fuzz *fuzz) {
    TestScript script = {0};
    bool is_read = test_script_parse(fuzz->diags, fuzz->path, fuzz->content, &script);
    assert(is_read == !fuzz->diags->error_count);
    assert(!is_read || script.game.count);
}
