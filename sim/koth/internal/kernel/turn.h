// One turn on a core that has a journal.
#pragma once

#include "footprint.h"
#include "journal.h"

// A Turn is what an instruction is about to do.
typedef struct {
    uint32_t next; // pc
    Operand a, b;
    bool writes; // to b
    Cell written;
} Turn;

INLINE Operand find_operand(Journal *journal, Cell instruction, int operand, uint32_t pc, uint32_t origin) {
    unsigned mode = mode_of(instruction.kind, operand);
    uint32_t address = ((mode == IMMEDIATE ? origin : pc) + field(instruction.fields, operand)) & journal->core.mask;
    if (mode != INDIRECT) return (Operand){address, address};
    return (Operand){address, (address + field(read_cell(journal, address).fields, operand)) & journal->core.mask};
}

// plan_turn works out an instruction other than DAT. It reads no cell that it
// does not need, since a read may have to catch up.
INLINE Turn plan_turn(Journal *journal, Cell instruction, uint32_t pc, uint32_t origin) {
    const uint32_t mask = journal->core.mask, next = (pc + 1) & mask;
    const unsigned opcode = opcode_of(instruction.kind);
    const Operand a = find_operand(journal, instruction, A, pc, origin);
    if (opcode == JMP) return (Turn){.next = a.address, .a = a};
    const Operand b = find_operand(journal, instruction, B, pc, origin);
    if (opcode == MOV) return (Turn){next, a, b, true, read_cell(journal, a.address)};
    Cell target = read_cell(journal, b.address);
    if (opcode == JMZ) return (Turn){.next = target.fields == 0 ? a.address : next, .a = a, .b = b};
    Fields source = read_cell(journal, a.address).fields;
    if (opcode == CMP) return (Turn){.next = source == target.fields ? next : (next + 1) & mask, .a = a, .b = b};
    target.fields = opcode == ADD ? plus(target.fields, source) : minus(target.fields, source);
    return (Turn){next, a, b, true, target};
}
