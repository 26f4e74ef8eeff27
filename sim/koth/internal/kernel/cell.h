// Cells, and the core that holds them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the koth kernel needs a little-endian processor: build with -tags purego"
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

enum { MAX_CORE_SIZE = 32768 };
enum { DAT, MOV, ADD, SUB, JMP, JMZ, CMP };
enum { IMMEDIATE, RELATIVE, INDIRECT };
enum { A, B };

// A kind is an opcode and its two modes, as in a warrior's code: 0ooo aabb.
#define KIND(opcode, a_mode, b_mode) ((opcode) << 4 | (a_mode) << 2 | (b_mode))
INLINE unsigned opcode_of(uint8_t kind) { return kind >> 4; }
INLINE unsigned mode_of(uint8_t kind, int operand) { return kind >> (operand == A ? 2 : 0) & 3; }

// Both fields share a word, so that one load or store moves them:
//
//   63             32 31              0
//   [    B field    ] [    A field    ]
typedef uint64_t Fields;
typedef uint32_t FieldPair __attribute__((vector_size(sizeof(Fields))));

INLINE uint32_t field(Fields fields, int operand) { return fields >> 32 * operand; }
INLINE Fields pack(uint32_t a, uint32_t b) { return (Fields)b << 32 | a; }
INLINE Fields plus(Fields x, Fields y) { return (Fields)((FieldPair)x + (FieldPair)y); }
INLINE Fields minus(Fields x, Fields y) { return (Fields)((FieldPair)x - (FieldPair)y); }
INLINE Fields times(Fields x, uint32_t n) { return pack(field(x, A) * n, field(x, B) * n); }

typedef struct {
    Fields fields;
    uint8_t kind;
} Cell;

INLINE bool same_cell(Cell x, Cell y) { return x.fields == y.fields && x.kind == y.kind; }

// Kinds lie apart from fields: a cell takes nine bytes of cache, not sixteen.
typedef struct {
    Fields fields[MAX_CORE_SIZE];
    uint8_t kinds[MAX_CORE_SIZE + 2]; // the interpreter marks the two past the end
    uint32_t mask; // the size, less one
} Core;

INLINE Cell get(const Core *core, size_t address) { return (Cell){core->fields[address], core->kinds[address]}; }

INLINE void put(Core *core, size_t address, Cell cell) {
    core->fields[address] = cell.fields;
    core->kinds[address] = cell.kind;
}

// Time counts turns. Side 0 has the even ones, and a cycle is two turns.
typedef struct {
    uint32_t pc[2], origin[2];
    uint32_t now;
} Sides;

// same_cycle says that two turns are the two of one cycle.
INLINE bool same_cycle(uint32_t x, uint32_t y) { return (x ^ y) == 1; }

// A set of sides has a bit for each.
enum { BOTH_SIDES = 3 };
INLINE bool has_side(unsigned set, int side) { return set >> side & 1; }

// A verdict is how a battle stands for side 0. The first three are sim.Outcome's.
typedef enum { LOSS, TIE, WIN, UNDECIDED } Verdict;

INLINE Verdict death_of(int side) { return side == 0 ? LOSS : WIN; }
INLINE uint32_t least(uint32_t x, uint32_t y) { return x < y ? x : y; }
