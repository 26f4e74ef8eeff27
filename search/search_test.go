package search

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

// A trial is a search of the toy game.
type trial struct {
	*Search
	t     *testing.T
	judge fitness.Judge
	hill  *fitness.Hill
}

func newTrial(t *testing.T, adjust func(*Plan)) *trial {
	game := new(toy.Game)
	plan := Plan{
		Settings: Settings{
			Population: 12, Children: 30, Islands: 3, Founders: 12, Model: Steady, Selection: Tournament, TournamentSize: 2, Elitism: 1,
			MigrateEvery: 7, RestartAfter: 4, ArchiveShare: 0.2, Adapt: true, HallOfFame: 4,
		},
		Sampling: Sampling{Sample: 8, DeepenAfter: 40}, Seed: 1, Codec: game, Objective: fitness.Score,
	}
	adjust(&plan)
	hill := fitness.NewHill([]fitness.Opponent{
		{Warrior: toy.New(90), Weight: 1}, {Warrior: toy.New(130), Weight: 1}, {Warrior: toy.New(170), Weight: 1},
	}, fitness.Score)
	return &trial{New(plan), t, fitness.Judge{Game: game, Runner: fitness.NewPool(game, 1)}, hill}
}

func (r *trial) step() Generation {
	r.t.Helper()
	for entries := r.Ask(); len(entries) > 0; {
		verdicts, err := r.judge.Runner.Race(r.t.Context(), fitness.Heat{Hill: r.hill, Pace: r.hill.Pace(nil, 8, 1), NicheBars: r.NicheBars(), Entries: entries})
		if err != nil {
			r.t.Fatal(err)
		}
		entries = r.Tell(verdicts)
	}
	cards, err := r.judge.Cards(r.t.Context(), r.hill, r.Doubts())
	if err != nil {
		r.t.Fatal(err)
	}
	r.Settle(cards)
	return r.Close()
}

func (r *trial) save() []byte {
	r.t.Helper()
	state, err := r.Save()
	if err != nil {
		r.t.Fatal(err)
	}
	return state
}

// everyModel runs a test on each model with each selection.
func everyModel(t *testing.T, adjust func(*Plan), test func(*testing.T, func() *trial)) {
	for _, model := range []Model{Steady, Generational} {
		for _, selection := range []Selection{Tournament, Lexicase} {
			t.Run(string(model)+" "+string(selection), func(t *testing.T) {
				test(t, func() *trial {
					return newTrial(t, func(plan *Plan) {
						plan.Model, plan.Selection = model, selection
						adjust(plan)
					})
				})
			})
		}
	}
}

func unchanged(*Plan) {}

func exactly(plan *Plan) { plan.Sample = fitness.EveryStart }

func TestEveryModelImproves(t *testing.T) {
	everyModel(t, exactly, func(t *testing.T, start func() *trial) {
		r := start()
		first := r.step().Hall[0].Card.Score
		for range 30 {
			r.step()
		}
		if last := r.Hall()[0].Card.Score; last < first+40 {
			t.Errorf("went from %.1f to %.1f", first, last)
		}
	})
}

func TestARestoredSearchGoesOnAlike(t *testing.T) {
	everyModel(t, unchanged, func(t *testing.T, start func() *trial) {
		steady, restarted := start(), start()
		for generation := range 40 {
			steady.step()
			restarted.step()
			state := restarted.save()
			if !bytes.Equal(steady.save(), state) {
				t.Fatalf("they differ in generation %d", generation)
			}
			var err error
			if restarted.Search, err = Restore(restarted.plan, state, restarted.judge.Game.Decode); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestRestoreRefusesADamagedState(t *testing.T) {
	r := newTrial(t, unchanged)
	r.step()
	state := r.save()
	if _, err := Restore(r.plan, state[:len(state)/2], r.judge.Game.Decode); err == nil {
		t.Error("took half a state")
	}
	r.plan.Islands++
	if _, err := Restore(r.plan, state, r.judge.Game.Decode); err == nil {
		t.Error("took a state of other islands")
	}
}

func TestAnEliteIsNeverLost(t *testing.T) {
	everyModel(t, exactly, func(t *testing.T, start func() *trial) {
		r := start()
		best, niches := 0.0, map[int]float64{}
		for range 30 {
			var fittest []*Individual
			for _, island := range r.islands {
				fittest = append(fittest, slices.Clone(island[:min(len(island), 1)])...)
			}
			generation := r.step()
			for _, child := range generation.Born {
				best, niches[child.Niche] = max(best, child.Card.Score), max(niches[child.Niche], child.Card.Fitness)
			}
			if got := generation.Hall[0].Card.Score; got != best {
				t.Fatalf("generation %d: the champion has %.1f, the best ever %.1f", generation.Number, got, best)
			}
			for _, elite := range generation.Elites {
				if elite.Card.Fitness != niches[elite.Niche] {
					t.Fatalf("generation %d: niche %d lost its best", generation.Number, elite.Niche)
				}
			}
			for _, old := range fittest {
				if !slices.ContainsFunc(generation.Population, func(m *Individual) bool { return m.Card.Fitness >= old.Card.Fitness }) {
					t.Fatalf("generation %d: the islands lost a fitness of %.1f", generation.Number, old.Card.Fitness)
				}
			}
		}
	})
}

func TestNoClonesAndWholeAncestry(t *testing.T) {
	everyModel(t, unchanged, func(t *testing.T, start func() *trial) {
		r := start()
		born := map[int64]bool{}
		for range 60 {
			generation := r.step()
			for _, child := range generation.Born {
				if (len(child.Parents) == 0) != (generation.Number == 0) {
					t.Fatalf("generation %d has a child with %d parents", generation.Number, len(child.Parents))
				}
				for _, parent := range child.Parents {
					if !born[parent] {
						t.Fatalf("parent %d was never reported", parent)
					}
				}
				born[child.Serial] = true
			}
			codes := map[string]bool{}
			for _, individual := range r.living() {
				if codes[individual.Warrior.Code()] || !born[individual.Serial] {
					t.Fatalf("generation %d: warrior %d is a clone, or was never reported", generation.Number, individual.Serial)
				}
				codes[individual.Warrior.Code()] = true
			}
			if len(generation.Hall) != 4 || generation.Diversity <= 0 || generation.Diversity > 1 {
				t.Fatalf("generation %d: a hall of %d, diversity %v", generation.Number, len(generation.Hall), generation.Diversity)
			}
		}
	})
}

func TestIslandsStayApartBetweenMigrations(t *testing.T) {
	const migration = 12
	apart := func(plan *Plan) { plan.MigrateEvery, plan.RestartAfter = migration, 0 }
	everyModel(t, apart, func(t *testing.T, start func() *trial) {
		r := start()
		home := map[int64]int{}
		for range migration + 1 {
			generation := r.step()
			for _, child := range generation.Born {
				home[child.Serial] = child.Island
				for _, parent := range child.Parents {
					if home[parent] != child.Island {
						t.Fatalf("generation %d: a child of island %d has a parent from %d", generation.Number, child.Island, home[parent])
					}
				}
			}
			strangers := 0
			for i, island := range r.islands {
				for _, member := range island {
					if member.Island != i {
						strangers++
					}
				}
			}
			if (strangers > 0) != (generation.Number == migration) {
				t.Fatalf("generation %d has %d migrants", generation.Number, strangers)
			}
		}
	})
}

func TestSamplesDeepenAndTheHallKeepsUp(t *testing.T) {
	r := newTrial(t, func(plan *Plan) { plan.DeepenAfter = 10 })
	for range 40 {
		generation := r.step()
		for _, famous := range generation.Hall {
			if famous.Card.Sample < r.depth.Sample {
				t.Fatalf("generation %d: a sample of %d is in a hall of %d", generation.Number, famous.Card.Sample, r.depth.Sample)
			}
		}
	}
	if card := r.Hall()[0].Card; card.Sample < 32 {
		t.Errorf("the sample only grew to %d", card.Sample)
	}
}

func TestRatesFollowSuccess(t *testing.T) {
	for _, adapt := range []bool{true, false} {
		r := newTrial(t, func(plan *Plan) { plan.Sample, plan.Adapt = fitness.EveryStart, adapt })
		for range 25 {
			r.step()
		}
		change, spoil := r.step().Operators[0], r.step().Operators[1]
		if adapted := change.Rate > 2*spoil.Rate; adapted != adapt || spoil.Rate == 0 {
			t.Errorf("adapt is %v: the rates are %.2f and %.2f", adapt, change.Rate, spoil.Rate)
		}
	}
}

func TestSeedsJoinGenerationZero(t *testing.T) {
	strong := toy.New(bytes.Repeat([]byte{250}, 12)...)
	r := newTrial(t, func(plan *Plan) { plan.Seeds, plan.KeepRejects = []sim.Warrior{strong, strong}, true })
	generation := r.step()
	if champion := generation.Hall[0]; champion.Warrior != strong || champion.Operator != "seed" || generation.Hall[1].Operator == "seed" {
		t.Errorf("the hall is led by %+v and %+v", champion, generation.Hall[1])
	}
	if got := len(generation.Born) + len(generation.Rejects); got != generation.Candidates {
		t.Errorf("%d candidates, of which %d are accounted for", generation.Candidates, got)
	}
}

func TestLexicaseChoosesSpecialists(t *testing.T) {
	hill := fitness.NewHill([]fitness.Opponent{{Warrior: toy.New(1), Weight: 1}, {Warrior: toy.New(2), Weight: 1}}, fitness.Score)
	var members []*Individual
	for _, wins := range [][2]int{{100, 0}, {0, 100}, {55, 55}, {56, 54}, {54, 56}} {
		members = append(members, &Individual{Card: hill.Card([]fitness.Matchup{
			{Tally: fitness.Tally{Wins: wins[0], Losses: 100 - wins[0]}}, {Tally: fitness.Tally{Wins: wins[1], Losses: 100 - wins[1]}},
		})})
	}
	choose := lexicase(len(members), func(rank int) []fitness.Matchup { return members[rank].Card.Matchups }, fitness.Score)
	r, chosen := new(Plan).stream(0, 0), map[int]int{}
	for range 100 {
		chosen[choose(r)]++
	}
	if chosen[0] < 30 || chosen[1] < 30 || chosen[0]+chosen[1] != 100 {
		t.Errorf("chose %v", chosen)
	}
}

func TestNewMendsSettingsThatCheckRefuses(t *testing.T) {
	for name, spoil := range map[string]func(*Plan){
		"HallOfFame": func(plan *Plan) { plan.HallOfFame = 0 },
		"Islands":    func(plan *Plan) { plan.Settings, plan.Sampling = Settings{}, Sampling{} },
		"Population": func(plan *Plan) { plan.Population = 1 },
		"Elitism":    func(plan *Plan) { plan.Model, plan.Elitism = Generational, -1 },
	} {
		r := newTrial(t, func(plan *Plan) {
			if spoil(plan); plan.Check() == nil || !strings.Contains(plan.Check().Error(), name) {
				t.Errorf("%s: Check gives %v", name, plan.Check())
			}
		})
		if r.step(); len(r.step().Hall) == 0 {
			t.Errorf("%s: there is no champion", name)
		}
	}
}
