package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/runs"
)

// A runPage shows a run and one of its warriors.
type runPage struct {
	head
	engine.Account
	Fitness, Diversity chart
	Validated          bool
	Results            results
	Ancestry           ancestry
	Hall               []runs.Warrior
	Archive            archive
}

func loadRunPage(ctx context.Context, store *runs.Store, runID, warriorID int64, sampler *sampler) (page runPage, err error) {
	const chartPoints, mostFamous = 400, 20
	if page.Account, err = engine.ReadAccount(ctx, store, runID, warriorID, chartPoints); err != nil {
		return page, err
	}
	page.Title, page.Changing = fmt.Sprintf("Run %d", page.ID), page.Status == runs.Running
	if page.ChampionID == 0 {
		return page, nil
	}
	validations, err := store.Validations(ctx, page.ID, chartPoints/4)
	if err != nil {
		return page, err
	}
	page.Validated = len(validations) > 0
	page.Fitness, page.Diversity = fitnessChart(page.History, validations), diversityChart(page.History)

	if page.Results, err = loadResults(ctx, store, page.Account, sampler); err != nil {
		return page, err
	}
	page.Changing = page.Changing || page.Results.Sampling
	steps, err := store.Lineage(ctx, page.Subject.ID)
	if err != nil {
		return page, err
	}
	page.Ancestry = newAncestry(steps)
	if page.Hall, err = store.Hall(ctx, page.ID); err != nil {
		return page, err
	}
	page.Hall = page.Hall[:min(len(page.Hall), mostFamous)]
	elites, err := store.Elites(ctx, page.ID)
	page.Archive = newArchive(elites)
	return page, err
}

// Heading names the page's warrior by its standing.
func (p runPage) Heading() string {
	switch {
	case p.Subject.ID != p.ChampionID:
		return fmt.Sprintf("Warrior %d", p.Subject.ID)
	case p.Crowned:
		return "Champion"
	}
	return "Provisional champion"
}

// Gap is how far the champion's validation score lies above its score on the hill.
func (p runPage) Gap() float64 { return *p.Validation - p.Champion.Score }

// TopSuccess is the success that fills an operator's bar.
func (p runPage) TopSuccess() float64 { return cmp.Or(p.Operators[0].ImprovedPercent, 1) }

// An ancestry is the steps of a lineage that are worth a reader's time.
type ancestry struct {
	// Steps are newest first, and Length counts those left out too.
	Steps  []runs.Step
	Length int
}

// newAncestry keeps the first warrior, the latest steps and the largest gains.
func newAncestry(steps []runs.Step) ancestry {
	const latest, largest = 6, 9
	chosen := slices.Clone(steps)
	if len(chosen) > 1+largest+latest {
		middle := chosen[1 : len(chosen)-latest]
		slices.SortFunc(middle, func(a, b runs.Step) int { return cmp.Or(cmp.Compare(b.Gain(), a.Gain()), cmp.Compare(b.ID, a.ID)) })
		chosen = slices.Delete(chosen, 1+largest, len(chosen)-latest)
	}
	slices.SortFunc(chosen, func(a, b runs.Step) int { return cmp.Compare(b.ID, a.ID) })
	return ancestry{Steps: chosen, Length: len(steps)}
}

func diffClass(line string) string {
	switch line[0] {
	case '+':
		return "added"
	case '-':
		return "removed"
	case ' ':
		return "kept"
	}
	return "hunk"
}

// An archive is the MAP-Elites grid, laid out as a square for each step of length.
type archive struct {
	// Squares go by length, then by reach from the top down, then by processes.
	Squares       [fitness.NicheSide][fitness.NicheSide][fitness.NicheSide]niche
	Filled, Total int
}

type niche struct {
	*runs.Elite
	// Heat ranks its score among the elites', from 0 to 5.
	Heat int
}

func newArchive(elites []runs.Elite) archive {
	const heats = 6
	a := archive{Filled: len(elites), Total: fitness.Niches}
	slices.SortFunc(elites, func(a, b runs.Elite) int { return cmp.Compare(a.Score, b.Score) })
	for i, elite := range elites {
		low, high := elites[0].Score, elites[len(elites)-1].Score
		heat := heats - 1 - int((high-elite.Score)/cmp.Or(high-low, 1)*(heats-0.01))
		a.Squares[elite.Length][fitness.NicheSide-1-elite.Reach][elite.Processes] = niche{&elites[i], heat}
	}
	return a
}
