package loop

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/run/generator"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
)

// A Run is a stored run, and the right to write it.
type Run struct {
	*setup.Rules
	backend Backend
	store   *runs.Store
	writer  *runs.Writer

	// inputs follow the store as the hill changes.
	inputs     runs.Inputs
	hill       *fitness.Hill // without the sparring partners
	validation *fitness.Hill // nil without a validation set
	evolution  *search.Evolution
	dispatch   fitness.Dispatch
	runner     fitness.Runner // which sends its battles through dispatch
	counters   counters
	swap       *runs.Swap // to another hill, until a generation on it is stored

	generator     *generator.Process // nil without one
	notice        setup.Notice
	refusalsShown int
	firstDue      int // the generation of its first answer since it started
}

// counters are the loop's own part of a checkpoint.
type counters struct {
	Battles    int64 `json:"battles"`
	Candidates int64 `json:"candidates"`
	// Champion is a serial, and LeadsSince the generation in which it took the lead.
	Champion   int64 `json:"champion"`
	LeadsSince int   `json:"crowned"`
	// Measured is the last leader that was measured, and MeasuredAt the battles by then.
	Measured   int64 `json:"validated"`
	MeasuredAt int64 `json:"validated_at"`
	// Request is what the generator was asked and has yet to answer, and AnswerDue the generation
	// for that answer. It is 0 in a run that never had a generator.
	Request   string `json:"request,omitempty"`
	AnswerDue int    `json:"answer_due,omitempty"`
}

// Start stores a new run.
func Start(
	ctx context.Context, store *runs.Store, rules *setup.Rules, inputs runs.Inputs, label string, backend Backend,
) (*Run, error) {
	if err := rules.CheckOperators(ctx, inputs); err != nil {
		return nil, err
	}
	config, err := rules.Config.Resolved()
	if err != nil {
		return nil, err
	}
	run := runs.Run{Rules: rules.Preset.Name, Seed: *rules.Config.Search.Seed, Config: config, Label: label, Version: version()}
	writer, err := store.Create(ctx, run, inputs)
	if err != nil {
		return nil, err
	}
	return open(ctx, store, writer, rules, backend)
}

// Claim takes over a stored run, or fails with [runs.ErrBusy].
func Claim(ctx context.Context, store *runs.Store, runID int64, rules *setup.Rules, backend Backend) (*Run, error) {
	writer, err := store.Claim(ctx, runID)
	if err != nil {
		return nil, err
	}
	return open(ctx, store, writer, rules, backend)
}

func open(ctx context.Context, store *runs.Store, writer *runs.Writer, rules *setup.Rules, backend Backend) (*Run, error) {
	run := &Run{Rules: rules, backend: backend, store: store, writer: writer}
	if err := run.restore(ctx); err != nil {
		writer.Close()
		return nil, err
	}
	return run, nil
}

// Resume marks a claimed run as running, and stores its config with whatever stops it now has.
func (r *Run) Resume(ctx context.Context) error {
	if r.swap != nil { // its config is stored with it
		return r.writer.SetStatus(ctx, runs.Running)
	}
	config, err := r.Config.Resolved()
	if err != nil {
		return err
	}
	return r.writer.Resume(ctx, config)
}

// ID is the run's id in its store.
func (r *Run) ID() int64 { return r.writer.RunID() }

// HillSize is the size of the hill as it stands.
func (r *Run) HillSize() int { return len(r.hill.Opponents) }

// SetStatus records how the run stands, even once ctx is done.
func (r *Run) SetStatus(ctx context.Context, status runs.Status) error {
	return r.writer.SetStatus(ctx, status)
}

// Close lets another process take the run.
func (r *Run) Close() {
	if r.generator != nil {
		r.generator.Close()
	}
	r.writer.Close()
}

func (r *Run) judge() fitness.Judge { return fitness.Judge{Game: r.Game, Runner: r.runner} }

// restore sets the run to its last stored generation. A new run and a resumed
// one both begin here, so they cannot differ.
func (r *Run) restore(ctx context.Context) (err error) {
	if r.inputs, err = r.store.Inputs(ctx, r.ID()); err != nil {
		return err
	}
	if r.validation, err = r.Hill(r.inputs.Opponents, runs.Validation); err != nil {
		return err
	}
	plan, err := r.prepareHill(ctx)
	if err != nil {
		return err
	}
	checkpoint, err := r.store.Checkpoint(ctx, r.ID())
	if err != nil {
		return err
	}
	r.counters = counters{}
	if checkpoint.Search == nil {
		r.evolution, err = search.Begin(plan)
		return err
	}
	if err := json.Unmarshal([]byte(checkpoint.Counters), &r.counters); err != nil {
		return err
	}
	if r.evolution, err = search.Continue(plan, checkpoint.Search, r.counters.Battles); err != nil {
		return fmt.Errorf("run %d: %w", r.ID(), err)
	}
	return nil
}

// prepareHill sets up the hill of the run's inputs, and the backend for it.
func (r *Run) prepareHill(ctx context.Context) (plan search.Setup, err error) {
	if r.hill, err = r.Hill(r.inputs.Opponents, runs.OnHill, runs.Champion); err != nil {
		return plan, err
	}
	if plan, err = r.SearchFor(ctx, r.inputs); err != nil {
		return plan, err
	}
	encoded, err := r.EncodeSearch(r.inputs)
	if err != nil {
		return plan, err
	}
	r.dispatch, err = r.backend.dispatch(plan, encoded)
	r.runner = fitness.NewRemote(r.dispatch, plan.Hill, plan.WorkPerSecond)
	return plan, err
}
