package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/fxamacker/cbor/v2"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/battles"
	"github.com/evolve/evolve/internal/evidence"
	"github.com/evolve/evolve/sim"
)

// A task is a stretch, or else battles to play.
type task struct {
	Stretch *stretch
	Plays   []play
}

// An answer has the part that its task asked for.
type answer struct {
	Stretch stretchResult
	Plays   []playResult
}

// A play is some entries of a sample, for one warrior.
type play struct {
	Code    []byte
	Sample  evidence.Sample
	Entries []int32
	// Profile asks for the warrior's niche too.
	Profile bool
}

type playResult struct {
	Results packedResults
	Niche   int
}

// packedResults are results in few bytes: there are millions.
type packedResults []uint64

func pack(results []sim.Result) packedResults {
	packed := make(packedResults, len(results))
	for i, result := range results {
		packed[i] = uint64(uint16(result.Margin))<<35 | uint64(result.Work)<<3 | uint64(result.Outcome)<<1
		if result.Cut {
			packed[i] |= 1
		}
	}
	return packed
}

func (p packedResults) unpack() []sim.Result {
	results := make([]sim.Result, len(p))
	for i, bits := range p {
		results[i] = sim.Result{
			Outcome: sim.Outcome(bits >> 1 & 3), Cut: bits&1 != 0, Margin: int16(bits >> 35), Work: uint32(bits >> 3),
		}
	}
	return results
}

// A savedGenome is a design's genome, or else a plain warrior's code.
type savedGenome struct {
	Design, Code []byte
}

func saveGenome(warrior sim.Warrior) savedGenome {
	if design, ok := warrior.(genome.Design); ok {
		return savedGenome{Design: []byte(design.Genome())}
	}
	return savedGenome{Code: []byte(warrior.Code())}
}

func (s *Setup) restore(saved savedGenome) (sim.Warrior, error) {
	if saved.Design == nil {
		return s.Game.Decode(string(saved.Code))
	}
	designer, ok := s.Codec.(genome.Designer)
	if !ok {
		return nil, errors.New("a design was saved, but the codec makes none")
	}
	return designer.Restore(string(saved.Design))
}

var decoding, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32}.DecMode() // the options are valid

// A Worker answers the tasks of one setup. It is safe for concurrent use.
type Worker struct {
	setup     Setup
	list      *evidence.List
	operators []genome.Operator
	players   sync.Pool
}

// NewWorker makes a worker. It has no use for the plan's seeds.
func NewWorker(setup Setup) (*Worker, error) {
	if err := setup.check(); err != nil {
		return nil, err
	}
	w := &Worker{setup: setup, list: evidence.NewList(setup.Game, setup.Hill), operators: setup.Codec.Operators()}
	w.players.New = func() any { return w.list.NewPlayer() }
	return w, nil
}

// Do answers a task, on the goroutine that calls it.
func (w *Worker) Do(ctx context.Context, encoded []byte) ([]byte, error) {
	var t task
	err := decoding.Unmarshal(encoded, &t)
	if err != nil {
		return nil, fmt.Errorf("a task is damaged: %w", err)
	}
	player := w.players.Get().(*evidence.Player)
	defer w.players.Put(player)
	var a answer
	if t.Stretch != nil {
		a.Stretch, err = w.breed(ctx, player, t.Stretch)
		battles.Count(ctx, a.Stretch.Battles)
	} else {
		a.Plays, err = w.play(ctx, player, t.Plays)
	}
	if err != nil {
		return nil, err
	}
	return cbor.Marshal(a)
}

func (w *Worker) play(ctx context.Context, player *evidence.Player, plays []play) ([]playResult, error) {
	answers := make([]playResult, len(plays))
	for i, play := range plays {
		warrior, err := w.setup.Game.Decode(string(play.Code))
		if err != nil {
			return nil, err
		}
		results, err := player.Play(ctx, warrior, play.Sample, play.Entries, nil)
		if err != nil {
			return nil, err
		}
		answers[i].Results = pack(results)
		battles.Count(ctx, len(results))
		if play.Profile {
			answers[i].Niche = fitness.NicheOf(player.Profile(warrior))
		}
	}
	return answers, nil
}

// ask has tasks answered.
func ask(ctx context.Context, dispatch Dispatch, tasks []task) ([]answer, error) {
	if len(tasks) == 0 {
		return nil, nil
	}
	encoded := make([][]byte, len(tasks))
	for i, t := range tasks {
		var err error
		if encoded[i], err = cbor.Marshal(t); err != nil {
			return nil, err
		}
	}
	replies, err := dispatch.Do(ctx, encoded)
	if err != nil {
		return nil, err
	}
	answers := make([]answer, len(tasks))
	for i := range answers {
		if err := decoding.Unmarshal(replies[i], &answers[i]); err != nil {
			return nil, fmt.Errorf("a task's answer is damaged: %w", err)
		}
	}
	return answers, nil
}
