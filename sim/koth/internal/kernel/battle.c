//go:build cgo && !purego

// A battle leaps for as long as that pays, is interpreted for a stretch when it
// does not, and then tries again.

#include "battle.h"

#include <string.h>

#include "interpret.h"
#include "leap.h"

// All in turns of the interpreter, and found by timing.
enum {
    OPENING_CREDIT = 1000,
    RETRY_CREDIT = 200,
    FIRST_STRETCH = 2048,
    LONGEST_STRETCH = 4096,
};

static Verdict fight(Arena *arena, Sides sides) {
    Journal *journal = &arena->journal;
    journal->credit = OPENING_CREDIT;
    for (uint32_t stretch = FIRST_STRETCH; sides.now < arena->end; stretch = LONGEST_STRETCH) {
        const Sides checkpoint = sides;
        Verdict verdict = koth_leap(journal, arena->orbits, &sides, arena->end);
        if (verdict != UNDECIDED && !overdrawn(journal)) return verdict;

        const uint32_t until = least(sides.now + stretch, arena->end);
        if (overdrawn(journal) || !koth_carry_out(journal)) {
            koth_undo(journal);
            sides = checkpoint;
        }
        journal->pristine = false;
        verdict = sides.now < until ? koth_interpret(&journal->core, &sides, until) : UNDECIDED;
        if (verdict != UNDECIDED) return verdict;
        journal->credit = RETRY_CREDIT;
    }
    return TIE;
}

static void load(Core *core, Span span, const uint8_t *code) {
    for (uint32_t line = 0; line < span.lines; line++, code += BYTES_PER_LINE) {
        Cell cell = {.kind = code[0]};
        memcpy(&cell.fields, code + 1, sizeof cell.fields);
        put(core, span.origin + line, cell);
    }
}

static void erase(Core *core, Span span) {
    memset(core->fields + span.origin, 0, span.lines * sizeof *core->fields);
    memset(core->kinds + span.origin, 0, span.lines * sizeof *core->kinds);
}

void koth_play(Arena *arena, const uint8_t *a, uint32_t a_lines, const uint8_t *b, uint32_t b_lines,
               Start *starts, uint32_t count) {
    Journal *journal = &arena->journal;
    Core *core = &journal->core;
    Span *loaded = journal->loaded;
    koth_undo(journal); // which sets up a zeroed one
    loaded[0] = (Span){0, a_lines};
    load(core, loaded[0], a);
    for (Start *start = starts; start < starts + count; start++) {
        loaded[1] = (Span){start->offset, b_lines};
        load(core, loaded[1], b);
        journal->pristine = true;
        Sides sides = {0};
        const int b_side = !start->first;
        sides.pc[b_side] = sides.origin[b_side] = start->offset;

        const Verdict verdict = fight(arena, sides);
        start->outcome = start->first ? WIN - verdict : verdict;

        koth_undo(journal);
        if (journal->pristine) {
            erase(core, loaded[1]);
        } else {
            erase(core, (Span){0, core->mask + 1});
            load(core, loaded[0], a);
        }
    }
    erase(core, loaded[0]);
}
