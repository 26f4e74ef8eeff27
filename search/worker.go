package search

import (
	"context"
	"errors"
	"fmt"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A Worker answers the tasks of one setup. It is safe for concurrent use.
type Worker struct {
	setup     Setup
	list      *fitness.List
	operators []genome.Operator
	players   sync.Pool
	battles   *fitness.Worker

	// What tasks share is unpacked once.
	briefs   unpacker[*brief]
	elites   unpacker[[]savedGenome]
	parents  unpacker[*parent]
	programs unpacker[sim.Warrior]
	// designs holds the latest, since they come again with each new sample.
	designs *lru.Cache[string, sim.Warrior]
}

// NewWorker makes a worker. It has no use for the plan's seeds.
func NewWorker(setup Setup) (*Worker, error) {
	const few, many = 128, 2048
	if err := setup.check(); err != nil {
		return nil, err
	}
	w := &Worker{setup: setup, list: fitness.NewList(setup.Game, setup.Hill), operators: setup.Codec.Operators()}
	w.battles = fitness.NewWorker(setup.Game, setup.Hill)
	w.players.New = func() any { return w.list.NewPlayer() }
	w.briefs, w.elites = newUnpacker(few, decode[*brief]), newUnpacker(few, decode[[]savedGenome])
	w.parents = newUnpacker(many, w.unpackParent)
	w.programs = newUnpacker(few, func(code []byte) (sim.Warrior, error) { return setup.Game.Decode(string(code)) })
	w.designs, _ = lru.New[string, sim.Warrior](many) // fails only for a size below 1
	return w, nil
}

// Local is the dispatch that has the worker answer on so many of this machine's cores.
func (w *Worker) Local(cores int) fitness.Dispatch { return fitness.Local(w.Do, cores) }

// Do is its [fitness.TaskFunc].
func (w *Worker) Do(ctx context.Context, task fitness.Task) (answer []byte, battles int, err error) {
	if len(task.Data) == 0 || task.Data[0] != batchTag && task.Data[0] != legTag {
		return w.battles.Do(ctx, task)
	}
	player := w.players.Get().(*fitness.Player)
	defer w.players.Put(player)
	if task.Data[0] == legTag {
		return w.playLeg(ctx, player, task)
	}
	b, err := w.newBreeder(player, task)
	if err != nil {
		return nil, 0, damaged(err)
	}
	if err := b.breed(ctx); err != nil {
		return nil, 0, err
	}
	return encode(&b.batchResult), b.Battles, nil
}

func damaged(err error) error { return fmt.Errorf("a task is damaged: %w", err) }

var errTooFewShared = errors.New("it shares too little")

func (w *Worker) playLeg(ctx context.Context, player *fitness.Player, task fitness.Task) (answer []byte, battles int, err error) {
	if len(task.Shared) == 0 {
		return nil, 0, damaged(errTooFewShared)
	}
	t, err := decode[legTask](task.Data[1:])
	if err != nil {
		return nil, 0, damaged(err)
	}
	program, err := w.programs.unpack(task.Shared[0])
	if err != nil {
		return nil, 0, damaged(err)
	}
	baseline := w.list.Blank(t.Sample)
	if len(task.Shared) > 1 {
		parent, err := w.parents.unpack(task.Shared[1])
		if err != nil {
			return nil, 0, damaged(err)
		}
		baseline = parent.baseline()
	}
	progress, err := t.Leg.Play(ctx, player, baseline, program)
	if err != nil {
		return nil, 0, err
	}
	return encode(progress), len(progress.Outcomes), nil
}

// A parent is a member as workers know it.
type parent struct {
	warrior  sim.Warrior
	evidence *fitness.Evidence
	merit    merit
	baseline func() *fitness.Baseline
	// live is the [sim.Profile]'s, from the first time that it has a child.
	profiled sync.Once
	live     uint64
}

func (w *Worker) newParent(warrior sim.Warrior, shape uint64, evidence *fitness.Evidence) *parent {
	return &parent{
		warrior: warrior, evidence: evidence, merit: merit{Shape: shape, Fitness: evidence.Rating.Fitness},
		baseline: sync.OnceValue(func() *fitness.Baseline { return w.list.NewBaseline(evidence, genome.Program(warrior)) }),
	}
}

func (w *Worker) unpackParent(data []byte) (*parent, error) {
	shared, err := decode[sharedMember](data)
	if err != nil {
		return nil, err
	} else if shared.Evidence == nil {
		return nil, errors.New("a parent has no evidence")
	}
	warrior, err := w.restore(shared.Genome)
	if err != nil {
		return nil, err
	}
	return w.newParent(warrior, w.setup.shapeOf(warrior), shared.Evidence), nil
}

func (w *Worker) restore(saved savedGenome) (sim.Warrior, error) {
	if warrior, known := w.designs.Get(string(saved.Design)); known {
		return warrior, nil
	}
	warrior, err := w.setup.restore(saved)
	if err == nil && saved.Design != nil {
		w.designs.Add(string(saved.Design), warrior)
	}
	return warrior, err
}

func decode[T any](data []byte) (value T, err error) {
	err = decoding.Unmarshal(data, &value)
	return value, err
}

// An unpacker remembers what it has made of the latest shared bytes.
type unpacker[T any] struct {
	known *lru.Cache[fitness.Digest, T]
	make  func(data []byte) (T, error)
}

func newUnpacker[T any](size int, make func(data []byte) (T, error)) unpacker[T] {
	known, _ := lru.New[fitness.Digest, T](size) // fails only for a size below 1
	return unpacker[T]{known, make}
}

func (u unpacker[T]) unpack(shared *fitness.Shared) (T, error) {
	if value, known := u.known.Get(shared.Digest); known {
		return value, nil
	}
	value, err := u.make(shared.Data)
	if err == nil {
		u.known.Add(shared.Digest, value)
	}
	return value, err
}
