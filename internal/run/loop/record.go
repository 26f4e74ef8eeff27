package loop

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// addRows turns a generation into the rows of its record.
func addRows(record *runs.Record, game sim.Game, g search.Generation) {
	record.Point = runs.Point{Generation: g.Number, Statistics: statistics(g.Hall), Diversity: g.Diversity}
	record.Candidates, record.Battles, record.Living = g.Candidates, g.Battles, g.Living
	for _, child := range g.Born {
		record.Born = append(record.Born, birth(game, child))
	}
	for _, individual := range g.Rescored {
		record.Rescored = append(record.Rescored, runs.Rated{Serial: individual.Serial, Rating: individual.Rating})
	}
	for _, reject := range g.Rejects {
		record.Rejects = append(record.Rejects, runs.Reject{
			Origin: reject.Operator, Source: game.Print(genome.Program(reject.Warrior), sim.Header{}),
			Fate: reject.Fate.String(), Parents: reject.Parents, Battles: reject.Battles, Rating: reject.Rating,
		})
	}
	for _, famous := range g.Hall {
		record.Hall = append(record.Hall, famous.Serial)
	}
	for _, elite := range g.Elites {
		record.Elites = append(record.Elites, runs.NicheHolder{Serial: elite.Serial, Niche: elite.Niche})
	}
	for _, outcome := range g.Operators {
		record.Operators = append(record.Operators, runs.OperatorCount(outcome))
	}
}

func birth(game sim.Game, child *search.Individual) runs.Birth {
	program := genome.Program(child.Warrior)
	born := runs.Birth{
		Rated: runs.Rated{Serial: child.Serial, Rating: child.Rating}, Island: child.Island, Origin: child.Operator,
		Parents: child.Parents, Source: game.Print(program, sim.Header{}), Code: program.Code(),
		Opcodes: game.Opcodes(program),
	}
	if design, ok := child.Warrior.(genome.Design); ok {
		born.Genome = design.Genome()
	}
	if composite, ok := child.Warrior.(genome.Composite); ok {
		born.Parts = composite.Parts()
	}
	return born
}

// statistics are those of the hall of fame, all of which is rated on one sample.
func statistics(hall []*search.Individual) runs.Statistics {
	scores := make([]float64, len(hall))
	for i, famous := range hall {
		scores[i] = famous.Rating.Score
	}
	statistics := runs.Statistics{Best: slices.Max(scores), Mean: stat.Mean(scores, nil), SampleBattles: hall[0].Rating.Battles}
	if len(scores) > 1 {
		statistics.StdDev = stat.PopStdDev(scores, nil)
	}
	return statistics
}
