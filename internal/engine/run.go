package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
)

// A Run is a stored run, and the right to write it.
type Run struct {
	*Rules
	breeder
	store  *runs.Store
	writer *runs.Writer

	validation *fitness.Hill // nil without a validation set
	fixedSeats int           // the opponents that never leave a moving hill
	counters   counters
}

// counters are the engine's own part of a checkpoint.
type counters struct {
	Battles    int64 `json:"battles"`
	Candidates int64 `json:"candidates"`
	// Champion is a serial, and Crowned the generation in which it took the title.
	Champion int64 `json:"champion"`
	Crowned  int   `json:"crowned"`
	// Validated is the last champion validated, and ValidatedAt the battles by then.
	Validated   int64 `json:"validated"`
	ValidatedAt int64 `json:"validated_at"`
}

// Inputs reads and checks all that a new run needs, and settles its seed. Nothing
// is stored yet.
func (r *Rules) Inputs(notice Notice) (runs.Inputs, error) {
	r.settleSeed()
	inputs, err := r.loadInputs(notice)
	if err == nil && len(r.Config.Hill.Warriors) == 0 {
		inputs.Opponents = append(r.standIns(), inputs.Opponents...)
	}
	return inputs, err
}

func (r *Rules) settleSeed() {
	if r.Config.Search.Seed == nil {
		r.Config.Search.Seed = new(rand.Int64N(1_000_000_000))
	}
}

// Start stores a new run.
func Start(ctx context.Context, store *runs.Store, rules *Rules, inputs runs.Inputs, runner fitness.Runner) (*Run, error) {
	config, err := rules.Config.Resolved()
	if err != nil {
		return nil, err
	}
	writer, err := store.Create(ctx, runs.Run{Rules: rules.Preset.Name, Seed: *rules.Config.Search.Seed, Config: config}, inputs)
	if err != nil {
		return nil, err
	}
	return open(ctx, store, writer, rules, runner)
}

// Claim takes over a stored run, or fails with [runs.ErrBusy].
func Claim(ctx context.Context, store *runs.Store, runID int64, rules *Rules, runner fitness.Runner) (*Run, error) {
	writer, err := store.Claim(ctx, runID)
	if err != nil {
		return nil, err
	}
	return open(ctx, store, writer, rules, runner)
}

func open(ctx context.Context, store *runs.Store, writer *runs.Writer, rules *Rules, runner fitness.Runner) (*Run, error) {
	run := &Run{
		Rules: rules, store: store, writer: writer,
		breeder: breeder{config: rules.Config, judge: fitness.Judge{Game: rules.Game, Runner: runner}},
	}
	if err := run.restore(ctx); err != nil {
		writer.Close()
		return nil, err
	}
	return run, nil
}

// Resume marks a claimed run as running. Stops that are not empty replace its own.
func (r *Run) Resume(ctx context.Context, stops configs.Stops) error {
	if stops != (configs.Stops{}) {
		r.Config.Search.Stops = stops
	}
	config, err := r.Config.Resolved()
	if err != nil {
		return err
	}
	return r.writer.Resume(ctx, config)
}

// ID is the run's id in its store.
func (r *Run) ID() int64 { return r.writer.RunID() }

// Opponents is the size of the hill as it stands.
func (r *Run) Opponents() int { return len(r.hill.Opponents) }

// SetStatus records how the run stands, even once ctx is done.
func (r *Run) SetStatus(ctx context.Context, status runs.Status) error {
	return r.writer.SetStatus(context.WithoutCancel(ctx), status)
}

// Close lets another process take the run.
func (r *Run) Close() { r.writer.Close() }

// restore sets the run to its last stored generation. A new run and a resumed
// one both begin here, so they cannot differ.
func (r *Run) restore(ctx context.Context) error {
	inputs, err := r.store.Inputs(ctx, r.ID())
	if err != nil {
		return err
	}
	hill, err := r.Hill(inputs.Opponents, runs.OnHill, runs.Champion)
	if err != nil {
		return err
	}
	partners, err := r.decode(inputs.Seeds, runs.Sparring)
	if err != nil {
		return err
	}
	r.seat(hill, partners)
	if r.validation, err = r.Hill(inputs.Opponents, runs.Validation); err != nil {
		return err
	}
	plan, err := r.plan(inputs)
	if err != nil {
		return err
	}
	checkpoint, err := r.store.Checkpoint(ctx, r.ID())
	if err != nil {
		return err
	}
	if checkpoint.Search == nil {
		r.search, r.counters = search.New(plan), counters{}
		return nil
	}
	if r.search, err = search.Restore(plan, checkpoint.Search, r.Game.Decode); err != nil {
		return fmt.Errorf("run %d: %w", r.ID(), err)
	}
	return json.Unmarshal([]byte(checkpoint.Counters), &r.counters)
}

func (r *Run) plan(inputs runs.Inputs) (search.Plan, error) {
	fixed, err := r.decode(inputs.Opponents, runs.OnHill)
	if err != nil {
		return search.Plan{}, err
	}
	fragments, err := r.decode(inputs.Seeds, runs.Fragment)
	if err != nil {
		return search.Plan{}, err
	}
	seeds, err := r.decode(inputs.Seeds, runs.Start)
	if err != nil {
		return search.Plan{}, err
	}
	r.fixedSeats = len(fixed)
	lore := genome.Lore{Fragments: warriorsOf(fragments)}
	if r.Config.Search.LearnPriors {
		lore.Priors = warriorsOf(fixed)
	}
	return planOf(r.Config, len(fixed), r.Preset.Codec(r.Game, lore), warriorsOf(seeds)), nil
}
