package loop

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// Search breeds and stores generations until a stop is reached or ctx is done. The next is bred while
// the last is stored, and onProgress is called on this goroutine once that has been.
func (r *Run) Search(ctx context.Context, onProgress func(report.Progress)) error {
	pacer := newPacer(r.Config.Search.Stops, r.evolution, r.counters)
	bounded, cancel := pacer.bound(ctx)
	defer cancel()
	onProgress(pacer.progress(r.evolution, r.counters))
	if r.swap != nil {
		// No stop may leave the run between two hills.
		swapping, end := context.WithCancel(ctx)
		_, err := r.breedAndStore(swapping)
		if end(); err != nil {
			return err
		}
		r.swap = nil
		onProgress(pacer.progress(r.evolution, r.counters))
	}
	unstored := make(chan *bred, 1)
	var storing sync.WaitGroup
	var breedingErr, err error
	go func() {
		defer close(unstored)
		breedingErr = r.breedToStop(bounded, pacer, unstored, &storing)
	}()
	for b := range unstored {
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = b.complete(bounded)
		}
		if err == nil {
			err = r.writer.Append(ctx, b.record)
		}
		if err == nil {
			onProgress(b.progress)
		} else {
			cancel()
		}
		storing.Done()
	}
	err = cmp.Or(err, breedingErr)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil && errors.Is(bounded.Err(), context.DeadlineExceeded) {
		return r.restore(ctx) // forget the half-made generation
	}
	return err
}

// breedToStop hands on each generation, and counts it as storing.
func (r *Run) breedToStop(ctx context.Context, pacer *pacer, unstored chan<- *bred, storing *sync.WaitGroup) error {
	for {
		if r.generator != nil {
			storing.Wait() // it is told of stored warriors
		}
		if reached, err := pacer.reached(ctx, r.judge(), r.hill, r.evolution, r.counters); err != nil || reached {
			return err
		}
		b, err := r.breed(ctx)
		if err != nil {
			return err
		}
		b.progress = pacer.progress(r.evolution, r.counters)
		storing.Add(1)
		unstored <- b
	}
}

func (r *Run) breedAndStore(ctx context.Context) (runs.Record, error) {
	b, err := r.breed(ctx)
	if err == nil {
		err = b.complete(ctx)
	}
	if err != nil {
		return runs.Record{}, err
	}
	return b.record, r.writer.Append(ctx, b.record)
}

// A bred is a generation on its way to the store. It has all that it needs of the run, which goes on meanwhile.
type bred struct {
	game        sim.Game
	generation  search.Generation
	record      runs.Record
	measurement measurement
	progress    report.Progress
}

// breed plays one generation.
func (r *Run) breed(ctx context.Context) (b *bred, err error) {
	began := time.Now()
	b = &bred{game: r.Game, record: runs.Record{Swap: r.swap}}
	record := &b.record
	if record.Exchange, err = r.consult(ctx); err != nil {
		return nil, err
	}
	if record.Partners, record.Move, err = r.changeHill(ctx); err != nil {
		return nil, err
	}
	if b.generation, err = r.evolution.Step(ctx, r.dispatch); err != nil {
		return nil, err
	}
	r.counters.add(b.generation)
	// A reject, or a generator's late answer, may name a parent that has died.
	if !r.Config.Storage.KeepExtinct && !r.Config.Storage.KeepRejects && r.generator == nil {
		record.Dropped = b.generation.Died
	}
	leader := b.generation.Hall[0]
	record.Interventions, record.Places.Hill, b.measurement = r.interventions(), r.hill.Place(leader.Rating), r.planMeasurement(leader)
	if record.Checkpoint.Search, err = r.evolution.Save(); err != nil {
		return nil, err
	}
	counters, err := json.Marshal(r.counters)
	record.Checkpoint.Counters, record.Took = string(counters), time.Since(began)
	return b, err
}

// complete adds to the record what takes time, and need not hold up the search.
func (b *bred) complete(ctx context.Context) error {
	addRows(&b.record, b.game, b.generation)
	countRefused(&b.record)
	return b.measurement.take(ctx, &b.record)
}

// changeHill seats the sparring partners before the first generation on a hill, and later those that are due.
func (r *Run) changeHill(ctx context.Context) (partners []runs.Entrant, move *runs.Move, err error) {
	if r.evolution.Next() == 0 || r.swap != nil {
		partners, err = r.makePartners(ctx)
	} else {
		partners, err = r.harderPartners(ctx)
		move = r.joinChampion()
	}
	r.inputs.Seeds = append(r.inputs.Seeds, partners...)
	if err != nil || partners == nil && move == nil && r.swap == nil {
		return nil, nil, err
	}
	plan, err := r.prepareHill(ctx)
	if err == nil {
		r.evolution.MoveHill(plan.Hill)
	}
	return partners, move, err
}
