package loop

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
)

// Search breeds and stores generations until a stop is reached or ctx is done.
func (r *Run) Search(ctx context.Context, onProgress func(report.Progress)) error {
	pacer := newPacer(r.Config.Search.Stops, r.evolution, r.counters)
	bounded, cancel := pacer.bound(ctx)
	defer cancel()
	onProgress(pacer.progress(r.evolution, r.counters))
	if r.swap != nil {
		// No stop may leave the run between two hills.
		record, err := r.breed(ctx)
		if err == nil {
			err = r.writer.Append(ctx, record)
		}
		if err != nil {
			return err
		}
		r.swap = nil
		onProgress(pacer.progress(r.evolution, r.counters))
	}
	for {
		reached, err := pacer.reached(bounded, r.judge(), r.hill, r.evolution, r.counters)
		var record runs.Record
		if err == nil && !reached {
			record, err = r.breed(bounded)
		}
		switch {
		case err != nil && ctx.Err() == nil && errors.Is(bounded.Err(), context.DeadlineExceeded):
			return r.restore(ctx) // forget the half-made generation
		case err != nil || reached:
			return err
		}
		if err := r.writer.Append(ctx, record); err != nil {
			return err
		}
		onProgress(pacer.progress(r.evolution, r.counters))
	}
}

// breed plays one generation.
func (r *Run) breed(ctx context.Context) (record runs.Record, err error) {
	began := time.Now()
	record.Swap = r.swap
	if record.Exchange, err = r.consult(ctx); err != nil {
		return record, err
	}
	if record.Partners, record.Move, err = r.changeHill(ctx); err != nil {
		return record, err
	}
	generation, err := r.evolution.Step(ctx, r.dispatch)
	if err != nil {
		return record, err
	}
	r.addRows(&record, generation)
	countRefused(&record)
	r.counters.add(generation)
	record.Interventions = r.interventions()
	if err := r.measure(ctx, &record, generation.Hall[0]); err != nil {
		return record, err
	}
	record.Places.Hill = r.hill.Place(generation.Hall[0].Rating)
	if record.Checkpoint.Search, err = r.evolution.Save(); err != nil {
		return record, err
	}
	counters, err := json.Marshal(r.counters)
	record.Checkpoint.Counters, record.Took = string(counters), time.Since(began)
	return record, err
}

// changeHill seats the sparring partners before the first generation on a hill, and later a champion if one is due.
func (r *Run) changeHill(ctx context.Context) (partners []runs.Entrant, move *runs.Move, err error) {
	if r.evolution.Next() == 0 || r.swap != nil {
		partners, err = r.makePartners(ctx)
	} else {
		partners, move = r.ownPartner(), r.joinChampion()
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
