//go:build cgo && !purego

#include "rehearse.h"

#include "turn.h"

bool koth_rehearse(Journal *journal, uint32_t start, uint32_t origin, bool patient, Guess *guess) {
    Core *core = &journal->core;
    Cell before[MAX_PERIOD];
    const Cell first = read_cell(journal, start);
    Cell instruction = first;
    uint32_t pc = start, steps = 0, count = 0;
    uint64_t visited = 0; // addresses modulo 64, which is enough to notice a loop
    bool returned = false;
    while (!returned && steps < MAX_PERIOD && opcode_of(instruction.kind) != DAT) {
        uint64_t here = 1ull << pc % 64;
        if (visited & here && !patient) break;
        visited |= here;
        Turn turn = plan_turn(journal, instruction, pc, origin);
        if (turn.writes) {
            before[count] = read_cell(journal, turn.target);
            if (overdrawn(journal)) break;
            guess->writes[count++].address = turn.target;
            put(core, turn.target, turn.written);
        }
        steps++;
        pc = turn.next;
        instruction = read_cell(journal, pc);
        returned = pc == start || (instruction.kind == first.kind && instruction.fields == first.fields);
    }
    // A cell's first entry is the one that counts: it spans the whole lap.
    for (uint32_t i = 0; i < count; i++)
        guess->writes[i].growth = minus(core->fields[guess->writes[i].address], before[i].fields);
    for (uint32_t i = count; i-- > 0;) put(core, guess->writes[i].address, before[i]);
    guess->steps = steps, guess->stride = (pc - start) & core->mask, guess->count = count;
    journal->credit -= 10 + 5 * steps;
    return returned;
}
