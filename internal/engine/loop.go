package engine

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
)

// Search breeds and stores generations until a stop is reached or ctx is done.
func (r *Run) Search(ctx context.Context, report func(Progress)) error {
	pacer := newPacer(r.Config.Search.Stops, r.search.Next(), r.counters)
	for !pacer.reached(r.search, r.counters) {
		bounded, cancel := pacer.bound(ctx, r.search.Next())
		record, err := r.breed(bounded)
		timeIsUp := errors.Is(bounded.Err(), context.DeadlineExceeded) && ctx.Err() == nil
		cancel()
		if err != nil && timeIsUp {
			return r.restore(ctx) // forget the half-made generation
		} else if err != nil {
			return err
		}
		if err := r.writer.Append(context.WithoutCancel(ctx), r.Game, record); err != nil {
			return err
		}
		report(pacer.progress(record.Generation, r.counters))
	}
	return nil
}

// breed plays one generation.
func (r *Run) breed(ctx context.Context) (record runs.Record, err error) {
	began := time.Now()
	sparred := 0
	if r.search.Next() == 0 {
		if record.Partners, sparred, err = r.recruit(ctx); err != nil {
			return record, err
		}
	}
	if err = r.race(ctx); err != nil {
		return record, err
	}
	record.Move = r.moveHill()
	if record.Generation, err = r.settle(ctx); err != nil {
		return record, err
	}
	record.Battles += sparred
	r.counters.add(record.Generation)
	if record.Validation, err = r.validate(ctx, record.Hall[0]); err != nil {
		return record, err
	}
	if record.Checkpoint.Search, err = r.search.Save(); err != nil {
		return record, err
	}
	counters, err := json.Marshal(r.counters)
	record.Checkpoint.Counters, record.Took = string(counters), time.Since(began)
	return record, err
}

// validate scores a new champion on the validation set, as often as a small
// share of the run's battles allows. Nothing that it finds reaches the search.
func (r *Run) validate(ctx context.Context, champion *search.Individual) (*fitness.Card, error) {
	const battlesBetween = 30 // times the cost of one validation
	if r.validation == nil || champion.Serial == r.counters.Validated {
		return nil, nil
	}
	cost := int64(champion.Card.Battles) * int64(len(r.validation.Opponents)) / int64(r.Opponents())
	if r.counters.Validated != 0 && r.counters.Battles-r.counters.ValidatedAt < battlesBetween*cost {
		return nil, nil
	}
	cards, err := r.judge.Cards(ctx, r.validation, []fitness.Request{{Warrior: champion.Warrior, Sample: champion.Card.Sample}})
	if err != nil {
		return nil, err
	}
	r.counters.Validated, r.counters.ValidatedAt = champion.Serial, r.counters.Battles
	return cards[0], nil
}
