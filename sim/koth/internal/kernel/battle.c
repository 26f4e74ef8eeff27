//go:build cgo && !purego

// A battle leaps for as long as that pays, is interpreted for a stretch when it
// does not, and then tries again. Its twin goes along until their first clash.

#include "battle.h"

#include <string.h>

#include "interpret.h"
#include "leap.h"

// All in turns of the interpreter, and found by timing.
enum {
    OPENING_CREDIT = 500,
    RETRY_CREDIT = 400,
    STRETCH = 4096,
};

// A Twin is the battle at the same offset with the other side moving first.
typedef struct {
    Sides checkpoint; // its last one, in the order of the battle that it followed
    enum {
        LEFT_AT_START,
        LEFT_IN_JOURNAL, // it goes on from the journal's shared landing
        LEFT_IN_SPARE,
    } core;
} Twin;

static void copy_core(Core *to, const Core *from) {
    memcpy(to->fields, from->fields, (from->mask + 1) * sizeof *to->fields);
    memcpy(to->kinds, from->kinds, (from->mask + 1) * sizeof *to->kinds);
}

// leave_twin keeps what the twin needs to go on alone.
static void leave_twin(Arena *arena, Twin *twin, Sides checkpoint, bool battle_is_over) {
    if (battle_is_over) {
        *twin = (Twin){checkpoint, LEFT_IN_JOURNAL};
    } else if (checkpoint.now > 0) {
        *twin = (Twin){checkpoint, LEFT_IN_SPARE};
        copy_core(&arena->spare, &arena->journal.core);
        koth_revert(&arena->journal, &arena->spare);
    }
}

// An Ending is a verdict for the side that moves first, and the cycles begun by then.
typedef struct {
    Verdict verdict;
    uint32_t cycles;
} Ending;

INLINE Ending ending(const Arena *arena, Verdict verdict, Sides sides) {
    return (Ending){verdict, verdict == TIE ? arena->end / 2 : sides.now / 2 + 1};
}

INLINE void report(Place *place, int first, Ending ending) {
    place->outcomes[first] = first == 0 ? ending.verdict : WIN - ending.verdict;
    place->cycles[first] = ending.cycles;
}

// fight plays a battle to its end. Its twin, if any, ends alike unless they have clashed.
// The checkpoint is how the sides stood when the journal was last empty.
static Ending fight(Arena *arena, Sides checkpoint, Sides sides, Twin *twin) {
    Journal *journal = &arena->journal;
    bool together = twin != NULL;
    journal->clashed = !together;
    for (; sides.now < arena->end; checkpoint = sides) {
        journal->shared = (Landing){.sides = checkpoint, .change_count = 1}; // as in an empty journal
        journal->credit = checkpoint.now == 0 ? OPENING_CREDIT : RETRY_CREDIT;
        Verdict verdict = koth_leap(journal, arena->orbits, &sides, arena->end);
        const bool over = verdict != UNDECIDED && !overdrawn(journal);
        if (together && journal->clashed) leave_twin(arena, twin, checkpoint, over);
        if (over) return ending(arena, verdict, sides);

        const uint32_t until = least(sides.now + STRETCH, arena->end);
        if (overdrawn(journal) || !koth_carry_out(journal)) {
            koth_undo(journal);
            sides = checkpoint;
        }
        journal->pristine = false;
        together = !journal->clashed;
        verdict = sides.now < until ? koth_interpret(&journal->core, &sides, until, together) : UNDECIDED;
        if (verdict != UNDECIDED) return ending(arena, verdict, sides);
        journal->clashed |= sides.now < until;
    }
    return ending(arena, TIE, sides);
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

// place_b makes the core pristine again, with b at an offset.
static void place_b(Journal *journal, const uint8_t *a, const uint8_t *b, uint32_t offset) {
    Core *core = &journal->core;
    koth_undo(journal);
    if (journal->pristine) {
        erase(core, journal->loaded[1]);
    } else {
        erase(core, (Span){0, core->mask + 1});
        load(core, journal->loaded[0], a);
    }
    journal->loaded[1].origin = offset;
    load(core, journal->loaded[1], b);
    journal->pristine = true;
}

INLINE Sides swapped(Sides sides) { return (Sides){{sides.pc[1], sides.pc[0]}, {sides.origin[1], sides.origin[0]}, sides.now}; }

// play_both plays a place with a moving first, and then whatever differs with b moving first.
static void play_both(Arena *arena, const uint8_t *a, const uint8_t *b, Sides sides, Place *place) {
    Journal *journal = &arena->journal;
    Twin twin = {sides, LEFT_AT_START};
    report(place, 0, fight(arena, sides, sides, &twin));
    place->outcomes[1] = place->outcomes[0];
    place->cycles[1] = place->cycles[0];
    if (!journal->clashed) return;
    switch (twin.core) {
    case LEFT_AT_START: place_b(journal, a, b, place->offset); break;
    case LEFT_IN_JOURNAL:
        koth_rewind_to_twin(journal);
        sides = journal->shared.sides;
        break;
    case LEFT_IN_SPARE:
        koth_undo(journal);
        copy_core(&journal->core, &arena->spare);
        sides = twin.checkpoint;
        break;
    }
    report(place, 1, fight(arena, swapped(twin.checkpoint), swapped(sides), NULL));
}

void koth_play(Arena *arena, const uint8_t *a, uint32_t a_lines, const uint8_t *b, uint32_t b_lines,
               Place *places, uint32_t count) {
    Journal *journal = &arena->journal;
    arena->spare.mask = journal->core.mask;
    journal->loaded[0] = (Span){0, a_lines};
    journal->loaded[1] = (Span){a_lines, b_lines};
    journal->pristine = true;
    load(&journal->core, journal->loaded[0], a);
    for (Place *place = places; place < places + count; place++) {
        place_b(journal, a, b, place->offset);
        const Sides sides = {.pc = {0, place->offset}, .origin = {0, place->offset}};
        if (place->firsts == BOTH_SIDES) {
            play_both(arena, a, b, sides, place);
        } else if (has_side(place->firsts, 0)) {
            report(place, 0, fight(arena, sides, sides, NULL));
        } else {
            report(place, 1, fight(arena, swapped(sides), swapped(sides), NULL));
        }
    }
    koth_undo(journal);
    erase(&journal->core, journal->pristine ? journal->loaded[0] : (Span){0, journal->core.mask + 1});
    erase(&journal->core, journal->loaded[1]);
}
