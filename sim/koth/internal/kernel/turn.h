// One turn on a core that has a journal.
#pragma once

#include "journal.h"

// A Turn is what an instruction is about to do.
typedef struct {
    uint32_t next; // pc
    bool writes;
    uint32_t target;
    Cell written;
} Turn;

INLINE uint32_t operand_address(Journal *journal, Cell instruction, int operand, uint32_t pc, uint32_t origin) {
    unsigned mode = mode_of(instruction.kind, operand);
    uint32_t address = ((mode == IMMEDIATE ? origin : pc) + field(instruction.fields, operand)) & journal->core.mask;
    if (mode != INDIRECT) return address;
    return (address + field(read_cell(journal, address).fields, operand)) & journal->core.mask;
}

// plan_turn works out an instruction other than DAT. It reads no cell that it
// does not need, since a read may have to catch up.
INLINE Turn plan_turn(Journal *journal, Cell instruction, uint32_t pc, uint32_t origin) {
    const uint32_t mask = journal->core.mask, next = (pc + 1) & mask;
    const unsigned opcode = opcode_of(instruction.kind);
    uint32_t a = operand_address(journal, instruction, A, pc, origin);
    if (opcode == JMP) return (Turn){.next = a};
    uint32_t b = operand_address(journal, instruction, B, pc, origin);
    if (opcode == MOV) return (Turn){next, true, b, read_cell(journal, a)};
    Cell target = read_cell(journal, b);
    if (opcode == JMZ) return (Turn){.next = target.fields == 0 ? a : next};
    Fields source = read_cell(journal, a).fields;
    if (opcode == CMP) return (Turn){.next = source == target.fields ? next : (next + 1) & mask};
    target.fields = opcode == ADD ? plus(target.fields, source) : minus(target.fields, source);
    return (Turn){next, true, b, target};
}
