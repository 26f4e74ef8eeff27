package parts_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/codectest"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/sim"
)

// numbered repeats a line, in which %[1]d counts from 1 and %[2]d from 0.
func numbered(count int, line string) string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf(line+"%[3]s", i+1, i, "")
	}
	return strings.Join(lines, "\n")
}

// Without a bound on the work, each of these takes from minutes to years.
func TestAPartThatWouldHangIsRefused(t *testing.T) {
	t.Parallel()
	const engine, imp, tooLong = ";role engine", "mov 0, 1", "too long to work out"
	doubling := "e0 equ 1\n" + numbered(59, "e%[1]d equ e%[2]d+e%[2]d")
	nested := []sim.Source{file(engine, numbered(90, ";use s%[1]d level1"), imp), file(";role level6")}
	for level := 1; level < 6; level++ {
		nested = append(nested, file(fmt.Sprint(";role level", level), numbered(90, ";use s%[1]d level"+fmt.Sprint(level+1))))
	}
	for name, c := range map[string]struct {
		says    string
		sources []sim.Source
	}{
		"steps": {"no value of step", []sim.Source{
			file(engine, "step equ 1724 ; 1..CORESIZE-1", ";assert steps(step,1,1) > CORESIZE", "mov 0, step"),
		}},
		"doubling in an assert":  {"assert fails", []sim.Source{file(engine, doubling, ";assert e59 < 0", imp)}},
		"doubling in an operand": {tooLong, []sim.Source{file(engine, doubling, "mov 0, e59")}},
		"a long assert": {tooLong, []sim.Source{
			file(engine, "n equ 1 ; 1..60000", ";assert 0 > n"+strings.Repeat("+1000000000", 2000), "mov 0, n"),
		}},
		"a long FOR":     {tooLong, []sim.Source{file(engine, "for 99999", numbered(500, "for 1000000000-1000000000\nrof"), "rof", imp)}},
		"parts in parts": {tooLong, nested},
		"many slots":     {"limit of 100 slots", []sim.Source{file(engine, numbered(101, ";use s%[1]d none"), imp)}},
		"many roles":     {"limit of 100 roles", []sim.Source{file(numbered(101, ";role r%[1]d"), imp)}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := parts.New(newGame(t, "94nop"), c.sources, genome.Examples{})
			if fault, ok := errors.AsType[*sim.Error](err); !ok || fault.Line == 0 || !strings.Contains(fault.Message, c.says) {
				t.Errorf("got %.200v, want a line and %q", err, c.says)
			}
		})
	}
}

func TestAnAssertReadsAChainOfDoublingConstants(t *testing.T) {
	t.Parallel()
	source := file(";role engine", "e0 equ 0 ; 1..7", numbered(59, "e%[1]d equ e%[2]d+e%[2]d"),
		fmt.Sprint(";assert e59 == ", 5<<59), "mov 0, e0")
	if got := instructions(newCodec(t, newGame(t, "94nop"), source).Random(codectest.Stream(1)))[0].B; got != 5 {
		t.Errorf("e0 is %d, want 5", got)
	}
}

// A countdown is cancelled once it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestLoadingStopsAtAnyPartOnceItIsCancelled(t *testing.T) {
	t.Parallel()
	imp := file(";role engine", "mov 0, 1")
	library := parts.Library{Sources: []sim.Source{imp, imp, imp}}
	const stages = 3 // reading a part, holding it to the rules, and trying it in designs
	for left := range stages * len(library.Sources) {
		_, err := parts.Load(&countdown{t.Context(), left}, newGame(t, "tiny"), library, genome.Examples{})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled after %d steps, it gave %v", left, err)
		}
	}
}

func TestOneDesignIsRestoredWithoutLoading(t *testing.T) {
	t.Parallel()
	game := newGame(t, "tiny")
	for _, design := range breed(newCodec(t, game, parts.Builtin()...), 2) {
		restored, err := parts.Restore(game, parts.Builtin(), design.Genome())
		if err != nil || restored.Code() != design.Code() {
			t.Fatalf("%v\n%s", err, design.Source(sim.Header{}))
		}
	}
}
