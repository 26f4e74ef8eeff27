package redcode

import (
	"fmt"
	"strings"
)

// newPlacer seeds a match's generator as pMARS does.
func newPlacer(rules Rules, lineUp []*Warrior, match Match) (*placer, error) {
	p := &placer{rules: rules, sides: len(lineUp), next: parkMiller, permute: match.Permute}
	if match.Position == "" {
		seed := int(int32(match.Clock))
		if match.Fixed {
			seed = checksum(lineUp)
		}
		p.seed = parkMiller(seed)
		return p, nil
	}

	// Any text is read as if its bytes were digits, in 32 bits that wrap.
	var position int32
	for _, digit := range []byte(match.Position) {
		position = 10*position + int32(digit) - '0'
	}
	isKey := strings.Trim(match.Position, "0123456789") != ""
	if isKey {
		position = max(position, -position)
		p.next = keyedGenerator(match.Position)
	}
	// With a key, a melee never uses the seed itself.
	if int(position) < rules.Distance && (!isKey || len(lineUp) == 2) {
		return nil, fmt.Errorf("the position %q comes to %d, and must be at least the distance, %d",
			match.Position, position, rules.Distance)
	}
	p.seed = int(position) - rules.Distance
	if match.Permute {
		if p.seed >= 1<<30 {
			return nil, fmt.Errorf("the position %q comes to %d, too large to permute from", match.Position, position)
		}
		p.seed *= 2
	}
	return p, nil
}

// checksum is the seed of `pmars -f`, so it numbers opcodes, modifiers and modes as pMARS does.
func checksum(lineUp []*Warrior) int {
	opcodes := [Opcodes]int32{
		MOV: 0, ADD: 1, SUB: 2, MUL: 3, DIV: 4, MOD: 5, JMZ: 6, JMN: 7, DJN: 8, CMP: 9,
		SLT: 10, SPL: 11, DAT: 12, JMP: 13, SEQ: 14, SNE: 15, NOP: 16, LDP: 17, STP: 18,
	}
	modifiers := [Modifiers]int32{ModA: 0, ModB: 1, ModAB: 2, ModBA: 3, ModF: 4, ModX: 5, ModI: 6}
	modes := [Modes]int32{
		Immediate: 0, Direct: 1, IndirectB: 2, PredecrementB: 3, PostincrementB: 4,
		IndirectA: 0x82, PredecrementA: 0x83, PostincrementA: 0x84,
	}
	var sum, count int32
	for _, warrior := range lineUp {
		for _, in := range warrior.instructions {
			operation := 8*opcodes[in.Op] + modifiers[in.Modifier]
			for _, part := range [...]int32{operation, modes[in.AMode], modes[in.BMode], int32(in.A), int32(in.B)} {
				sum += part ^ count
				count++
			}
		}
	}
	return int(sum)
}

// keyedGenerator is the generator that pMARS uses when -F is not a number: RC5 of
// 12 rounds on a counter, with the text folded into a key of 8 bytes.
func keyedGenerator(text string) func(int) int {
	// pMARS shifts both ways by the same amount, so this is not RC5's true rotation.
	rotate := func(x, by uint32) uint32 { return x<<(by%32) | x>>(by%32) }

	var key [2]uint32
	for i, char := range []byte(text) {
		key[i/4%2] ^= uint32(char) << (i % 4 * 8)
	}
	var table [26]uint32
	for i := range table {
		table[i] = 0xB7E15163 + uint32(i)*0x9E3779B9
	}
	var a, b uint32
	for i := range 3 * len(table) {
		a = rotate(table[i%len(table)]+a+b, 3)
		b = rotate(key[i%2]+a+b, a+b)
		table[i%len(table)], key[i%2] = a, b
	}

	var counter uint32
	return func(int) int {
		a, b := table[0], counter+table[1]
		for i := 2; i < len(table); i += 2 {
			a = rotate(a^b, b) + table[i]
			b = rotate(a^b, a) + table[i+1]
		}
		counter++
		return int(b &^ (1 << 31))
	}
}
