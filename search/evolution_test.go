package search

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

// A toyRun is an evolution of the toy game, whose battles each cost 100.
type toyRun struct {
	*Evolution
	t     *testing.T
	game  *toy.Game
	asked int
}

func toyHill(opponents int) *fitness.Hill {
	var hill []fitness.Opponent
	for i := range opponents {
		hill = append(hill, fitness.Opponent{Warrior: toy.New(byte(i%255), byte(200-i%97), byte(i/255)), Weight: 1})
	}
	return fitness.NewHill(hill, fitness.Score)
}

func toySetup(adjust func(*Setup)) Setup {
	game := new(toy.Game)
	setup := Setup{
		Plan: Plan{
			Settings: Settings{
				Population: 9, Islands: 3, Founders: 6, Budget: 600, Model: Steady, Selection: Tournament, TournamentSize: 2, Elitism: 1,
				ArchiveShare: 0.2, Adapt: true, HallOfFame: 4,
			},
			Sampling: Sampling{FirstBattles: 40, DeepenAfter: 30}, Seed: 1, Codec: game, Objective: fitness.Score,
		},
		Game: game, Hill: toyHill(5), Racing: true, Opening: 8, Caution: 1, WorkPerSecond: 200_000,
	}
	adjust(&setup)
	return setup
}

func beginToy(t *testing.T, adjust func(*Setup)) *toyRun {
	t.Helper()
	setup := toySetup(adjust)
	evolution, err := Begin(setup)
	if err != nil {
		t.Fatal(err)
	}
	return &toyRun{Evolution: evolution, t: t, game: setup.Game.(*toy.Game)}
}

// Cores comes and goes, which must change nothing.
func (r *toyRun) Cores() int {
	r.asked++
	return r.asked % 9
}

// Send answers the last task first, and with a new worker, which must change nothing either.
func (r *toyRun) Send(ctx context.Context, tasks []fitness.Task) fitness.Wait {
	worker, err := NewWorker(r.setup)
	answers := make([][]byte, len(tasks))
	for i := len(tasks) - 1; i >= 0 && err == nil; i-- {
		answers[i], _, err = worker.Do(ctx, tasks[i])
	}
	return func() ([][]byte, error) { return answers, err }
}

func (r *toyRun) step() Generation {
	r.t.Helper()
	generation, err := r.Step(r.t.Context(), r)
	if err != nil {
		r.t.Fatal(err)
	}
	return generation
}

func (r *toyRun) save() []byte {
	r.t.Helper()
	state, err := r.Save()
	if err != nil {
		r.t.Fatal(err)
	}
	return state
}

// variants between them use every setting.
var variants = map[string]func(*Setup){
	"default":      func(*Setup) {},
	"generational": func(s *Setup) { s.Model, s.Selection, s.MigrateEvery = Generational, Lexicase, 3 },
	"one island":   func(s *Setup) { s.Population, s.Islands, s.RestartAfter = 1, 1, 6 },
	"large hill":   func(s *Setup) { s.Hill, s.RandomShare, s.RestartAfter = toyHill(300), 0.1, 2 },
	"narrowing":    func(s *Setup) { s.Population, s.Islands, s.Narrowing = 40, 2, true },
	"no racing":    func(s *Setup) { s.Hill, s.Racing, s.Children = toyHill(1), false, 20 },
	"series": func(s *Setup) {
		s.Hill = fitness.NewHill(append(toyHill(3).Opponents, fitness.Opponent{Warrior: toy.New(toy.SeriesByte, 0), Weight: 2}), fitness.Points)
	},
}

func everyVariant(t *testing.T, test func(*testing.T, func() *toyRun)) {
	for name, adjust := range variants {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, func() *toyRun {
				return beginToy(t, func(s *Setup) {
					adjust(s)
					s.KeepRejects = true
				})
			})
		})
	}
}

func strength(individual *Individual) (mean int) {
	for _, b := range []byte(individual.Warrior.Code()) {
		mean += int(b)
	}
	return mean / len(individual.Warrior.Code())
}

func TestAnEvolutionImproves(t *testing.T) {
	everyVariant(t, func(t *testing.T, begin func() *toyRun) {
		r := begin()
		first := strength(r.step().Hall[0])
		for range 24 {
			r.step()
		}
		if last := strength(r.Hall()[0]); last < first+20 {
			t.Errorf("its strength went from %d to %d", first, last)
		}
	})
}

func TestAContinuedEvolutionGoesOnAlike(t *testing.T) {
	everyVariant(t, func(t *testing.T, begin func() *toyRun) {
		unbroken, broken := begin(), begin()
		for generation := range 12 {
			if generation == 8 {
				moved := fitness.NewHill(append(toyHill(2).Opponents, unbroken.setup.Hill.Opponents[0]), fitness.Score)
				unbroken.MoveHill(moved)
				broken.MoveHill(moved)
			}
			a, b := unbroken.step(), broken.step()
			if _, err := broken.Playoff(t.Context(), broken, 2000); err != nil {
				t.Fatal(err)
			}
			state := broken.save()
			if !bytes.Equal(unbroken.save(), state) || !slices.Equal(serials(a.Rescored), serials(b.Rescored)) {
				t.Fatalf("they differ in generation %d", generation)
			}
			var err error
			if broken.Evolution, err = Continue(broken.setup, state, 0); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestEveryCandidateIsAccountedFor(t *testing.T) {
	everyVariant(t, func(t *testing.T, begin func() *toyRun) {
		r, born := begin(), map[int64]bool{}
		for range 12 {
			generation := r.step()
			if got := len(generation.Born) + len(generation.Rejects); got != generation.Candidates {
				t.Fatalf("generation %d: %d candidates, of which %d are listed", generation.Number, generation.Candidates, got)
			}
			for _, child := range generation.Born {
				if (len(child.Parents) == 0) != (child.Operator == fromRandom) || slices.ContainsFunc(child.Parents, func(p int64) bool { return !born[p] }) {
					t.Fatalf("warrior %d, from %s, has the parents %v", child.Serial, child.Operator, child.Parents)
				}
				born[child.Serial] = true
			}
			for _, individual := range r.living() {
				if !born[individual.Serial] {
					t.Fatalf("generation %d: a living warrior was never reported", generation.Number)
				}
			}
		}
	})
}

func TestWarriorsAreComparedOnEqualEvidence(t *testing.T) {
	r := beginToy(t, func(s *Setup) { s.MigrateEvery, s.Population, s.Budget = 1, 30, 4000 })
	samples := map[fitness.Sample]bool{}
	for range 30 {
		hall := r.step().Hall
		for _, island := range r.islands() {
			for _, member := range island.members {
				if member.evidence.Sample != island.Sample {
					t.Fatalf("an island on %v holds evidence of %v", island.Sample, member.evidence.Sample)
				}
			}
		}
		if samples[r.hall.Sample] = true; slices.ContainsFunc(hall, func(i *Individual) bool { return i.sample != r.hall.Sample }) {
			t.Fatal("the hall of fame is rated on several samples")
		}
	}
	if len(samples) < 3 || r.hall.Sample.Size < 2*r.firstBattles() {
		t.Errorf("the hall of fame had %d samples, and ends on %v", len(samples), r.hall.Sample)
	}
}

func TestIslandsThatGoUpMerge(t *testing.T) {
	r := beginToy(t, func(s *Setup) { s.Population, s.ArchiveShare = 24, 0 })
	for range 30 {
		r.step()
		for _, island := range r.levels[r.top()].active {
			if slices.ContainsFunc(island.members, func(m *member) bool { return m.Island != island.ID }) {
				return
			}
		}
	}
	t.Error("no island holds a warrior that was born on another")
}

// With four times the work, an island must take more steps as well as finer ones.
func TestStepsGrowWithTheWork(t *testing.T) {
	r := beginToy(t, func(s *Setup) { s.Hill = toyHill(300) })
	small, large := r.sampleFor(r.hall, 1_000_000).Size, r.sampleFor(r.hall, 4_000_000).Size
	if large < small*3/2 || large > small*7/2 {
		t.Errorf("the sample grows from %d to %d", small, large)
	}
}

func TestEachLevelPassesOnAboutHalfOfItsIslands(t *testing.T) {
	r := beginToy(t, func(s *Setup) { s.Population, s.Islands = 16, 8 })
	for range 90 {
		r.step()
	}
	if r.top() < 4 {
		t.Fatalf("only level %d is open", r.top())
	}
	for number := 1; number < r.top(); number++ {
		if below, here := r.levels[number-1].finished, r.levels[number].finished; below < here*3/2 || below > here*4 {
			t.Errorf("%d islands finished level %d, and %d the one below", here, number, below)
		}
	}
}

func TestNarrowingKeepsToItsLevelsWithEverSmallerIslands(t *testing.T) {
	r, largest := beginToy(t, func(s *Setup) { s.Population, s.Budget, s.Narrowing = 3*24, 3000, true }), map[int]int{}
	for range 90 {
		r.step()
		for number, level := range r.levels {
			for _, island := range slices.Concat(level.active, level.waiting) {
				largest[number] = max(largest[number], len(island.members), island.Size)
			}
		}
	}
	if want := map[int]int{0: 24, 1: 6, 2: 4}; !maps.Equal(largest, want) || r.levels[2].finished < 3 {
		t.Errorf("the levels' largest islands have %v members, and %d finished the last", largest, r.levels[2].finished)
	}
}

func TestACandidateCostsTheSameOnAnyHill(t *testing.T) {
	cost := func(opponents int) float64 {
		r := beginToy(t, func(s *Setup) { s.Hill = toyHill(opponents) })
		for range 20 {
			r.step()
		}
		return float64(r.game.Played.Load()) / float64(r.totals.Candidates)
	}
	if small, large := cost(10), cost(5000); large > 1.5*small {
		t.Errorf("%.0f battles with 10 opponents, and %.0f with 5,000", small, large)
	}
}

func TestWithoutFoundersAllDescendFromTheBestSeed(t *testing.T) {
	weak, strong := toy.New(bytes.Repeat([]byte{5}, 12)...), toy.New(bytes.Repeat([]byte{200}, 12)...)
	r := beginToy(t, func(s *Setup) { s.Seeds, s.Founders = []sim.Warrior{weak, strong, strong}, 0 })
	origins := map[string]int{}
	for range 10 {
		for _, child := range r.step().Born {
			origins[child.Operator]++
		}
	}
	if origins[fromSeed] != 2 || origins[fromRandom] != 0 || r.seed.Warrior != strong {
		t.Errorf("the origins are %v, and the best seed %x", origins, r.seed.Warrior.Code())
	}
}

func TestProposalsAreRacedLikeAnyChild(t *testing.T) {
	r := beginToy(t, func(*Setup) {})
	parent, strong := r.step().Hall[0].Serial, toy.New(bytes.Repeat([]byte{254}, 12)...)
	r.Propose(Proposal{strong, "outside", []int64{parent}}, Proposal{toy.New(bytes.Repeat([]byte{1}, 12)...), "outside", nil})
	generation := r.step()
	outcome := generation.Operators[len(generation.Operators)-1]
	if outcome.Name != "outside" || outcome.Candidates != 2 || outcome.Survivors != 1 {
		t.Errorf("the outcome is %+v", outcome)
	}
	if !slices.ContainsFunc(generation.Born, func(i *Individual) bool { return i.Warrior == strong && i.Parents[0] == parent }) {
		t.Error("the strong proposal was not born")
	}
}

func TestBadSetupsAndStatesAreErrors(t *testing.T) {
	for want, spoil := range map[string]func(*Setup){
		"HallOfFame": func(s *Setup) { s.HallOfFame = 0 },
		"Codec":      func(s *Setup) { s.Codec = nil },
		"Game":       func(s *Setup) { s.Game = nil },
		"opponent":   func(s *Setup) { s.Hill = nil },
		"weight":     func(s *Setup) { s.Hill.Opponents[1].Weight = 0 },
		"Share":      func(s *Setup) { s.RandomShare = 2 },
	} {
		if _, err := Begin(toySetup(spoil)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
	r := beginToy(t, func(*Setup) {})
	r.step()
	if _, err := Continue(r.setup, r.save()[:100], 0); err == nil {
		t.Error("took half a state")
	}
}

func TestRatesFollowSuccess(t *testing.T) {
	for _, adapt := range []bool{true, false} {
		r := beginToy(t, func(s *Setup) { s.Adapt = adapt })
		for range 25 {
			r.step()
		}
		change, spoil := r.step().Operators[0], r.step().Operators[1]
		if adapted := change.Rate > 2*spoil.Rate; adapted != adapt || spoil.Rate == 0 {
			t.Errorf("adapt is %v: the rates are %.2f and %.2f", adapt, change.Rate, spoil.Rate)
		}
	}
}
