package vm42codec

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim/vm42"
	"github.com/evolve/evolve/sim/vm42/isa"
)

const (
	forkCycles = 800
	filler     = "\x77" // no opcode
)

// colonies are random ones, and those with the shortest parts, whose jumps are the longest.
func colonies(t *testing.T) (all []*design) {
	t.Helper()
	c, r := newCodec(t, isa.MaxCode), rand.New(rand.NewPCG(1, 1))
	var p plan
	for t, allowed := range traitRanges {
		p[t] = allowed.least
	}
	for parts := range 4 {
		p[strikes], p[diggers] = parts%2, parts/2
		all = append(all, c.fit(r, p).(*design))
	}
	for range 120 {
		all = append(all, randomDesign(t, r))
	}
	return all
}

// againstFiller plays a colony until a cycle, against a champion whose every byte shows a hit.
func againstFiller(t *testing.T, colony *design, until int) vm42.Report {
	t.Helper()
	// Its process walks to this jump, and dies there at the first check.
	stall := champion(t, "ld %0,r2|zjmp %0").Code()
	target, err := colony.game.Decode(strings.Repeat(filler, isa.MaxCode-len(stall)) + stall)
	if err != nil {
		t.Fatal(err)
	}
	match, err := colony.game.NewMatch([]vm42.Player{{Number: 1, Warrior: colony.Program()}, {Number: 2, Warrior: target}})
	if err != nil {
		t.Fatal(err)
	}
	report, err := match.Run(t.Context(), until)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func isBomb(memory []byte) bool {
	return bytes.Equal(memory[:wordSize], []byte{0, 0, 0, 0}) || bytes.Equal(memory[:wordSize], []byte{0xff, 0xff, 0xff, 0xff})
}

func TestAStrikeFallsBeforeAForkIsOver(t *testing.T) {
	for _, colony := range colonies(t) {
		if colony.plan[strikes] == 0 {
			continue
		}
		report := againstFiller(t, colony, forkCycles)
		const first = 200
		if hit := first - bytes.Count(report.Memory[opponentStart:][:first], []byte(filler)); hit != colony.plan[bombs]*wordSize {
			t.Errorf("%s hit %d bytes", colony.Genome(), hit)
		}
	}
}

func TestADigBombsAtEachFront(t *testing.T) {
	const laps, until = 3, 2600
	for _, colony := range colonies(t) {
		p := &colony.plan
		if p[diggers] == 0 {
			continue
		}
		labels := map[label]int{}
		p.assemble(labels)
		report := againstFiller(t, colony, until)
		for front := range p[fronts] {
			for lap := 1; lap < laps; lap++ {
				at := max(opponentStart, labels[label{"dig", 0}]+digSize) + p[digAim] + front*p[frontGap] + lap*p[digStride]
				if !isBomb(report.Memory[at:]) {
					t.Fatalf("%s left %x at %d", colony.Genome(), report.Memory[at:][:wordSize], at)
				}
			}
		}
	}
}

func TestAColonyLeavesItsOwnCodeAloneAndBreeds(t *testing.T) {
	const until = 14_000
	for _, colony := range colonies(t) {
		p, labels := &colony.plan, map[label]int{}
		want := p.assemble(labels)
		copy(want, make([]byte, wordSize))
		for i := range p[loops] * p[lives] {
			copy(want[labels[label{"signed", i}]+1:], "\xff\xff\xff\xff")
		}
		report := againstFiller(t, colony, until)
		if !bytes.HasPrefix(report.Memory[:], want) || report.Processes < int64(p[loops]<<p[levels]) {
			t.Errorf("%s has %d processes, and the code\n%x, not\n%x", colony.Genome(), report.Processes, report.Memory[:len(want)], want)
		}
	}
}
