package fitness

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/fxamacker/cbor/v2"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/evolve/evolve/sim"
)

// A Worker answers the tasks of a [Remote]. It is safe for concurrent use.
type Worker struct {
	game   sim.Game
	hill   *Hill
	arenas sync.Pool
	// Arenas keep what they prepare under a warrior's pointer, so a code keeps its pointer.
	decoded *lru.Cache[string, sim.Warrior]
}

// NewWorker makes a worker for the remotes of that hill.
func NewWorker(game sim.Game, hill *Hill) *Worker {
	w := &Worker{game: game, hill: hill}
	w.arenas.New = func() any { return game.NewArena() }
	w.decoded, _ = lru.New[string, sim.Warrior](4096) // fails only for a size below 1
	return w
}

// Do is its [TaskFunc].
func (w *Worker) Do(ctx context.Context, task Task) (answer []byte, battles int, err error) {
	matches, err := w.decode(task.Data)
	if err != nil {
		return nil, 0, fmt.Errorf("a task is damaged: %w", err)
	}
	arena := w.arenas.Get().(sim.Arena)
	defer w.arenas.Put(arena)
	results := make([]sim.Result, countBattles(matches))
	for _, match := range matches {
		if err := arena.Play(ctx, match.A, match.B, match.Starts, results[battles:][:len(match.Starts)]); err != nil {
			return nil, 0, err
		}
		battles += len(match.Starts)
	}
	return packResults(results), battles, nil
}

var decoding, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32}.DecMode() // the options are valid

// decode refuses whatever an arena could not play.
func (w *Worker) decode(encoded []byte) ([]Match, error) {
	var task battleTask
	if err := decoding.Unmarshal(encoded, &task); err != nil {
		return nil, err
	}
	matches := make([]Match, len(task.Matches))
	for i, match := range task.Matches {
		a, errA := w.warrior(task, match.A)
		b, errB := w.warrior(task, match.B)
		if err := cmp.Or(errA, errB); err != nil {
			return nil, err
		}
		starts := w.game.Starts(a, b)
		if slices.ContainsFunc(match.Starts, func(start int) bool { return start < 0 || start >= starts }) {
			return nil, fmt.Errorf("a start is not among its pair's %d", starts)
		}
		matches[i] = Match{a, b, match.Starts}
	}
	return matches, nil
}

func (w *Worker) warrior(task battleTask, number int) (sim.Warrior, error) {
	switch {
	case number >= len(w.hill.Opponents) || ^number >= len(task.Codes):
		return nil, errors.New("it names a warrior that is not there")
	case number >= 0:
		return w.hill.Opponents[number].Warrior, nil
	}
	code := string(task.Codes[^number])
	if warrior, known := w.decoded.Get(code); known {
		return warrior, nil
	}
	warrior, err := w.game.Decode(code)
	if err == nil {
		w.decoded.Add(code, warrior)
	}
	return warrior, err
}

// packResults writes each result as a varint of these bits, from the lowest on:
// Cut (1), Outcome (2), Work (32) and Margin (16).
func packResults(results []sim.Result) (packed []byte) {
	for _, result := range results {
		bits := uint64(uint16(result.Margin))<<35 | uint64(result.Work)<<3 | uint64(result.Outcome)<<1
		if result.Cut {
			bits |= 1
		}
		packed = binary.AppendUvarint(packed, bits)
	}
	return packed
}

// unpackResults reverses packResults, and refuses what no game could have answered.
func unpackResults(packed []byte) (results []sim.Result, err error) {
	for len(packed) > 0 {
		bits, size := binary.Uvarint(packed)
		r := sim.Result{Outcome: sim.Outcome(bits >> 1 & 3), Cut: bits&1 != 0, Margin: int16(bits >> 35), Work: uint32(bits >> 3)}
		_, awarded := r.Award()
		if size <= 0 || r.Outcome > sim.Win || r.Margin < -sim.MaxMargin || r.Margin > sim.MaxMargin && !awarded {
			return nil, errors.New("a battle has an impossible result")
		}
		results, packed = append(results, r), packed[size:]
	}
	return results, nil
}
