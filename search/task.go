package search

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/fxamacker/cbor/v2"
	lru "github.com/hashicorp/golang-lru/v2"

	"golang.org/x/sync/errgroup"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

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
	list      *fitness.List
	operators []genome.Operator
	players   sync.Pool
	// restored holds the latest designs, since each round sends most of them again.
	restored *lru.Cache[string, sim.Warrior]
	battles  *fitness.Worker
}

// NewWorker makes a worker. It has no use for the plan's seeds.
func NewWorker(setup Setup) (*Worker, error) {
	if err := setup.check(); err != nil {
		return nil, err
	}
	w := &Worker{setup: setup, list: fitness.NewList(setup.Game, setup.Hill), operators: setup.Codec.Operators()}
	w.battles = fitness.NewWorker(setup.Game, setup.Hill)
	w.restored, _ = lru.New[string, sim.Warrior](4096) // fails only for a size below 1
	w.players.New = func() any { return w.list.NewPlayer() }
	return w, nil
}

func (w *Worker) restore(saved savedGenome) (sim.Warrior, error) {
	if warrior, known := w.restored.Get(string(saved.Design)); known {
		return warrior, nil
	}
	warrior, err := w.setup.restore(saved)
	if err == nil && saved.Design != nil {
		w.restored.Add(string(saved.Design), warrior)
	}
	return warrior, err
}

// batchTag begins a task that is a batch. Any other is a [fitness.Remote]'s.
const batchTag = "batch"

// Do answers a task on the goroutine that calls it, and counts its battles.
func (w *Worker) Do(ctx context.Context, task []byte) (answer []byte, battles int, err error) {
	encoded, isBatch := bytes.CutPrefix(task, []byte(batchTag))
	if !isBatch {
		return w.battles.Do(ctx, task)
	}
	var b batch
	if err := decoding.Unmarshal(encoded, &b); err != nil {
		return nil, 0, fmt.Errorf("a task is damaged: %w", err)
	}
	player := w.players.Get().(*fitness.Player)
	defer w.players.Put(player)
	result, err := w.breed(ctx, player, &b)
	if err != nil {
		return nil, 0, err
	}
	answer, err = cbor.Marshal(result)
	return answer, result.Battles, err
}

// Local is the dispatch that has the worker answer on so many of this machine's cores.
func (w *Worker) Local(cores int) fitness.Dispatch { return localDispatch{w, max(cores, 1)} }

type localDispatch struct {
	worker *Worker
	cores  int
}

func (d localDispatch) Cores() int { return d.cores }

func (d localDispatch) Do(ctx context.Context, tasks [][]byte) ([][]byte, error) {
	answers := make([][]byte, len(tasks))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(d.cores)
	for i, task := range tasks {
		group.Go(func() (err error) {
			answers[i], _, err = d.worker.Do(ctx, task)
			return err
		})
	}
	return answers, group.Wait()
}

// ask has batches bred.
func ask(ctx context.Context, dispatch fitness.Dispatch, batches []*batch) ([]batchResult, error) {
	tasks := make([][]byte, len(batches))
	for i, b := range batches {
		encoded, err := cbor.Marshal(b)
		if err != nil {
			return nil, err
		}
		tasks[i] = append([]byte(batchTag), encoded...)
	}
	answers, err := dispatch.Do(ctx, tasks)
	if err != nil {
		return nil, err
	}
	results := make([]batchResult, len(answers))
	for i, answer := range answers {
		if err := decoding.Unmarshal(answer, &results[i]); err != nil {
			return nil, fmt.Errorf("a task's answer is damaged: %w", err)
		}
	}
	return results, nil
}
